package io.gyre.graph.format;

import io.gyre.graph.Dataset;
import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import io.gyre.graph.NodeIds;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Compressed sparse rows as two headerless files of little-endian 32-bit integers, as MaxK-GNN stores them. */
final class IndptrFormat implements Format {
    /** The path without the ending of either file. Stems may hold dots. */
    static String stem(Path path) {
        return path.toString().replaceFirst("\\.(indptr|indices)(\\.gz)?$", "");
    }

    @Override
    public boolean recognises(Path path) {
        return Files.exists(path)
                ? !Files.isDirectory(path) && !stem(path).equals(path.toString())
                : Files.exists(file(path, ".indptr")) || Files.exists(file(path, ".indices"));
    }

    @Override
    public Stream<Path> companions(Path path) {
        return Stream.of(file(path, ".indptr"), file(path, ".indices"));
    }

    @Override
    public Dataset read(Path path, Request request) {
        request.refuseTableOptions(path, "a pair of .indptr and .indices files");
        Path offsetFile = file(path, ".indptr");
        Path sourceFile = file(path, ".indices");
        int[] offsets = RawIntegers.read(offsetFile);
        int[] sources = RawIntegers.read(sourceFile);
        if (offsets.length < 2) {
            throw new InputException(offsetFile + ": holds no nodes (check that it was written completely)");
        }
        Graph graph;
        try {
            graph = Graph.ofRows(offsets, sources);
            graph = request.options().directed() ? graph : graph.undirected();
        } catch (InputException e) {
            throw new InputException(
                    offsetFile + " with " + InputFiles.nameOf(sourceFile) + ": " + e.getMessage()
                            + " (both must be whole, belong together and hold little-endian 32-bit integers)",
                    e);
        }
        return request.structure(
                InputFiles.nameOf(path.getFileSystem().getPath(stem(path))), graph, NodeIds.numbered(), List.of());
    }

    private static Path file(Path path, String ending) {
        Path plain = path.getFileSystem().getPath(stem(path) + ending);
        Path gzipped = path.getFileSystem().getPath(plain + ".gz");
        return Files.exists(plain) || !Files.exists(gzipped) ? plain : gzipped;
    }
}
