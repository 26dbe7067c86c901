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
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Writes a file whole or not at all: after any failure, what was there before is untouched. */
public final class OutputFile {
    private static final String PARTIAL = "partial";

    private OutputFile() {}

    /** The bytes of a file. The stream is buffered, and may be closed or left open. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Creates missing folders, writes beside the target, and moves the finished file into place. */
    public static void write(Path target, Content content) {
        writeAll(List.of(target), List.of(content));
    }

    /** The same for files that belong together: none is moved until all are written. */
    public static void writeAll(List<Path> targets, List<Content> contents) {
        List<Scratch> scratches = new ArrayList<>();
        Path current = targets.getFirst();
        try {
            for (int i = 0; i < targets.size(); i++) {
                current = targets.get(i);
                scratches.add(
                        Scratch.in(Objects.requireNonNull(destination(current).getParent())));
                fill(scratches.get(i).folder().resolve(PARTIAL), contents.get(i));
            }
            for (int i = 0; i < targets.size(); i++) {
                current = targets.get(i);
                Files.move(
                        scratches.get(i).folder().resolve(PARTIAL),
                        destination(current),
                        StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException e) {
            throw InputException.unwritable(current, e);
        } catch (UncheckedIOException e) {
            throw InputException.unwritable(current, new IOException(e.getMessage(), e));
        } finally {
            scratches.forEach(Scratch::close);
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

    private static void fill(Path partial, Content content) throws IOException {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(partial, CREATE_NEW), 1 << 16)) {
            content.writeTo(out);
        }
        try (FileChannel written = FileChannel.open(partial, WRITE)) {
            written.force(true);
        }
    }
}
