package io.gyre.graph.output;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import io.gyre.graph.InputException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** Writes a file whole or not at all: after any failure, what was there before is untouched. */
public final class OutputFile {
    private OutputFile() {}

    /** The bytes of a file. The stream is buffered, and may be closed or left open. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Creates missing folders, writes beside the target, and moves the finished file into place. */
    public static void write(Path target, Content content) {
        try {
            replace(destination(target), content);
        } catch (IOException e) {
            throw InputException.unwritable(target, e);
        } catch (UncheckedIOException e) {
            throw InputException.unwritable(target, new IOException(e.getMessage(), e));
        }
    }

    /** A move would replace a link, a device or a pipe itself, so links are followed and the others refused. */
    private static Path destination(Path target) throws IOException {
        if (!Files.exists(target)) {
            return target.toAbsolutePath();
        }
        if (!Files.isRegularFile(target)) {
            throw new IOException(
                    "it is " + (Files.isDirectory(target) ? "a folder" : "a device or a pipe") + " (name a file)");
        }
        return target.toRealPath();
    }

    private static void replace(Path file, Content content) throws IOException {
        // Files.createTempFile would leave the result readable by its owner alone.
        Path partial = file.resolveSibling(".gyre-" + UUID.randomUUID() + ".tmp");
        Files.createDirectories(partial.getParent());
        try {
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(partial, CREATE_NEW), 1 << 16)) {
                content.writeTo(out);
            }
            try (FileChannel written = FileChannel.open(partial, WRITE)) {
                written.force(true);
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }
}
