package io.gyre.graph.output;

import io.gyre.graph.Dataset;
import io.gyre.graph.InputException;
import io.gyre.graph.stored.GraphFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The forms in which a data set can be written. Each is written whole or not at all, and replaces what is there. */
public enum Conversion {
    /** One {@link GraphFile}. */
    GYRE,
    /** A folder with {@code edges.csv} and {@code nodes.csv}; and {@code labels.csv}, for multiple labels. */
    TABLES,
    /** The edges alone, as {@code NAME.indptr} and {@code NAME.indices}. */
    INDPTR;

    /** The files that {@link #write} may write. */
    public List<Path> files(Path out) {
        String stem = out.toString().replaceFirst("\\.(indptr|indices)$", "");
        return switch (this) {
            case GYRE -> List.of(out);
            case TABLES ->
                Stream.of("edges.csv", "nodes.csv", "labels.csv")
                        .map(out::resolve)
                        .toList();
            case INDPTR ->
                Stream.of(".indptr", ".indices")
                        .map(ending -> out.getFileSystem().getPath(stem + ending))
                        .toList();
        };
    }

    public void write(Dataset data, Path out) {
        List<Path> files = files(out);
        switch (this) {
            case GYRE -> GraphFile.write(out, data);
            case TABLES -> {
                List<OutputFile.Content> tables = TableWriter.of(data);
                OutputFile.writeAll(files.subList(0, tables.size()), tables);
            }
            case INDPTR -> {
                if (data.graph().weights() != null) {
                    throw new InputException(
                            ".indptr and .indices hold no weights (leave out --weighted, or convert to another form)");
                }
                OutputFile.writeAll(
                        files,
                        List.of(
                                integers(data.graph().offsets()),
                                integers(data.graph().sources())));
            }
        }
    }

    /** Little-endian, without a header. */
    public static OutputFile.Content integers(int[] values) {
        return out -> {
            ByteBuffer block = ByteBuffer.allocate(1 << 18).order(ByteOrder.LITTLE_ENDIAN);
            for (int done = 0, count; done < values.length; done += count) {
                count = Math.min(block.capacity() / Integer.BYTES, values.length - done);
                block.asIntBuffer().put(values, done, count);
                out.write(block.array(), 0, count * Integer.BYTES);
            }
        };
    }
}
