package io.gyre.graph.format;

import io.gyre.graph.Dataset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** A data set in one {@code .npz} file, whose layout is told by the names of its members. */
final class NpzFormat implements Format {
    @Override
    public boolean recognises(Path path) {
        return Files.isRegularFile(path)
                && InputFiles.nameOf(path).toLowerCase(Locale.ROOT).endsWith(".npz");
    }

    @Override
    public boolean mayNumberSplits() {
        return true;
    }

    @Override
    public Dataset read(Path file, Request request) {
        request.refuseTableOptions(file, "an .npz file");
        return Npz.read(file, npz -> {
            if (HeterophilousLayout.recognises(npz)) {
                return HeterophilousLayout.read(file, npz, request);
            }
            throw npz.error("that is no known layout (save edges and node_features, and for training node_labels)");
        });
    }
}
