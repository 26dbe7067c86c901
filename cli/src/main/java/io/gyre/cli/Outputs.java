package io.gyre.cli;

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

    /** A file that may be replaced: so neither an input, nor one of the data files in an input folder. */
    static void checkFile(Path file, Stream<Path> inputs) {
        if (Files.isDirectory(file)) {
            throw new InputException(file + ": is a folder (give --out the name of a file)");
        }
        checkFolder(file.toAbsolutePath().resolveSibling("."));
        if (Files.exists(file) && inputs.filter(Files::exists).anyMatch(input -> isPartOf(file, input))) {
            throw new InputException(file + ": is one of the inputs (choose another --out)");
        }
    }

    private static boolean isPartOf(Path file, Path input) {
        try {
            Path within = input.toRealPath().relativize(file.toRealPath());
            return within.toString().isEmpty()
                    || (!within.startsWith("..") && within.getNameCount() == 1 && isAlone(file))
                    || within.getName(0)
                            .toString()
                            .matches(
                                    "(?i)raw|split|(feat(ure)?s\\.npy|(edges|nodes)(\\.[ct]sv)?|.*\\.(parquet|npz|content|cites|edge|mask))(\\.gz)?");
        } catch (IOException e) {
            throw InputException.unreadable(input, e);
        }
    }

    /** The only file of a folder is what that folder stands for. */
    private static boolean isAlone(Path file) throws IOException {
        try (Stream<Path> entries = Files.list(file.toAbsolutePath().resolveSibling("."))) {
            return entries.count() == 1;
        }
    }
}
