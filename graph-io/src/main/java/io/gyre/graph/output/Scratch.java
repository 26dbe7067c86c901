package io.gyre.graph.output;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A hidden folder for unfinished files. It goes when it is closed, or when the JVM is told to stop. */
public final class Scratch implements AutoCloseable {
    private static final String PREFIX = ".gyre-";

    private final Path folder;
    private final Thread cleaner;

    private Scratch(Path folder, Runnable first) {
        this.folder = folder;
        cleaner = new Thread(() -> {
            first.run();
            delete(folder);
        });
    }

    /** Creates the parent too, if it is missing. */
    public static Scratch in(Path parent) throws IOException {
        return in(parent, () -> {});
    }

    /** The same, with something that must end before a JVM that is stopping deletes the folder. */
    public static Scratch in(Path parent, Runnable first) throws IOException {
        Files.createDirectories(parent);
        Scratch scratch = new Scratch(Files.createTempDirectory(parent, PREFIX), first);
        try {
            Runtime.getRuntime().addShutdownHook(scratch.cleaner);
        } catch (IllegalStateException _) {
            // A program may save from a shutdown hook of its own.
        }
        return scratch;
    }

    /** Deletes those that killed processes have left in a folder, which no other may be writing to. */
    public static void sweep(Path parent) {
        try (Stream<Path> entries = Files.list(parent)) {
            entries.filter(entry -> String.valueOf(entry.getFileName()).matches(Pattern.quote(PREFIX) + "\\d+"))
                    .forEach(Scratch::delete);
        } catch (IOException | UncheckedIOException _) {
            // There is no such folder yet.
        }
    }

    public Path folder() {
        return folder;
    }

    @Override
    public void close() {
        delete(folder);
        try {
            Runtime.getRuntime().removeShutdownHook(cleaner);
        } catch (IllegalStateException _) {
            // The JVM is stopping.
        }
    }

    /** A file that cannot be deleted is litter, and no reason to fail or to hide another failure. */
    private static void delete(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder()).forEach(file -> {
                var _ = file.toFile().delete();
            });
        } catch (IOException | UncheckedIOException _) {
            // It is gone already.
        }
    }
}
