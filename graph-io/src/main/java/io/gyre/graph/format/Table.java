package io.gyre.graph.format;

import java.nio.file.Path;
import java.util.function.Function;

/** Something that holds rows: separated text, Parquet, or what a program has collected. */
interface Table {
    /** For messages. */
    String name();

    <T> T read(Function<Rows, T> body);

    static Table nodesAt(Path path) {
        return at(path, false);
    }

    static Table edgesAt(Path path) {
        return at(path, true);
    }

    private static Table at(Path path, boolean edges) {
        return new Table() {
            @Override
            public String name() {
                return InputFiles.nameOf(path);
            }

            @Override
            public <T> T read(Function<Rows, T> body) {
                return ParquetParts.recognises(path)
                        ? ParquetRows.read(path, body)
                        : edges ? TextRows.readEdges(path, body::apply) : TextRows.read(path, body::apply);
            }
        };
    }
}
