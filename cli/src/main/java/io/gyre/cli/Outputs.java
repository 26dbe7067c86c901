package io.gyre.cli;

import io.gyre.graph.Datasets;
import io.gyre.graph.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Refuses an output path before the work that would fill it. */
final class Outputs {
    private Outputs() {}

    /** A folder that exists or can be made. */
    static void checkFolder(Path folder) {
        Path existing = folder.toAbsolutePath();
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
            throw new InputException(existing + ": is not a folder that can be written to (choose another --out)");
        }
    }

    static void checkAbsent(Stream<Path> files) {
        files.filter(Files::exists).findFirst().ifPresent(file -> {
            throw new InputException(file + ": exists already (choose another --out, or add --overwrite)");
        });
    }

    /** A file that may be replaced: so none that the inputs are read from. */
    static void checkFile(Path file, Stream<Path> inputs) {
        if (Files.isDirectory(file)) {
            throw new InputException(file + ": is a folder (give --out the name of a file)");
        }
        checkFolder(file.toAbsolutePath().resolveSibling("."));
        if (Files.exists(file)
                && inputs.flatMap(input -> Datasets.files(input).stream()).anyMatch(input -> isPartOf(file, input))) {
            throw new InputException(file + ": is one of the inputs (choose another --out)");
        }
    }

    private static boolean isPartOf(Path file, Path input) {
        try {
            return file.toRealPath().startsWith(input.toRealPath());
        } catch (IOException e) {
            throw InputException.unreadable(input, e);
        }
    }
}
