package io.gyre.graph.format;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import io.gyre.graph.Labels;
import io.gyre.graph.NodeIds;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Compressed sparse rows as two headerless files of little-endian 32-bit integers, as MaxK-GNN stores them. */
final class IndptrFormat implements Format {
    private static final ValueLayout.OfInt INTEGER = ValueLayout.JAVA_INT.withOrder(ByteOrder.LITTLE_ENDIAN);

    /** The path without the ending of either file. Stems may hold dots. */
    static String stem(Path path) {
        return path.toString().replaceFirst("\\.(indptr|indices)$", "");
    }

    @Override
    public boolean recognises(Path path) {
        return Files.exists(path)
                ? !Files.isDirectory(path) && !stem(path).equals(path.toString())
                : Files.exists(file(path, ".indptr")) || Files.exists(file(path, ".indices"));
    }

    @Override
    public Dataset read(Path path, Request request) {
        request.refuseTableOptions(path, "a pair of .indptr and .indices files");
        Path offsetFile = file(path, ".indptr");
        Path sourceFile = file(path, ".indices");
        int[] offsets = integers(offsetFile);
        int[] sources = integers(sourceFile);
        if (offsets.length < 2) {
            throw new InputException(offsetFile + ": holds no nodes (check that it was written completely)");
        }
        Graph graph;
        try {
            graph = Graph.ofRows(offsets, sources);
            if (!request.options().directed() && !graph.symmetric()) {
                graph = undirected(graph);
            }
        } catch (InputException e) {
            throw new InputException(
                    offsetFile + " with " + InputFiles.nameOf(sourceFile) + ": " + e.getMessage()
                            + " (both must be whole, belong together and hold little-endian 32-bit integers)",
                    e);
        }
        return new Dataset(
                InputFiles.nameOf(file(path, "")),
                graph,
                NodeIds.numbered(),
                Features.none(graph.nodes()),
                new Labels.None(),
                Optional.empty(),
                List.of(),
                request.options(),
                List.of());
    }

    private static Path file(Path path, String ending) {
        return path.getFileSystem().getPath(stem(path) + ending);
    }

    private static int[] integers(Path file) {
        try (FileChannel channel = FileChannel.open(file);
                Arena arena = Arena.ofConfined()) {
            long bytes = channel.size();
            if (bytes % Integer.BYTES != 0) {
                throw new InputException(file + ": its " + bytes
                        + " bytes are not a whole number of 32-bit integers (check that it was written completely)");
            }
            if (bytes / Integer.BYTES > Integer.MAX_VALUE - 8) {
                throw new InputException(file + ": holds " + bytes / Integer.BYTES
                        + " integers, but the limit is just under 2^31 (use a subgraph)");
            }
            return channel.map(FileChannel.MapMode.READ_ONLY, 0, bytes, arena).toArray(INTEGER);
        } catch (IOException e) {
            throw InputException.unreadable(file, e);
        }
    }

    private static Graph undirected(Graph directed) {
        Graph.Builder graph = Graph.builder(directed.nodes());
        for (int node = 0; node < directed.nodes(); node++) {
            for (int entry = directed.offsets()[node]; entry < directed.offsets()[node + 1]; entry++) {
                graph.add(directed.sources()[entry], node);
            }
        }
        return graph.build();
    }
}
