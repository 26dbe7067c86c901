package io.gyre.graph.format;

import io.gyre.graph.InputException;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Finds and opens input files, gzipped or not. */
final class InputFiles {
    private static final int BUFFER_BYTES = 1 << 16;

    private InputFiles() {}

    /** The file's bytes, unpacked if they start as gzip does. */
    static InputStream open(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new IOException("it is a folder (name a file)");
        }
        InputStream bytes = new BufferedInputStream(Files.newInputStream(file), BUFFER_BYTES);
        try {
            bytes.mark(2);
            int magic = bytes.read() | (bytes.read() << 8);
            bytes.reset();
            return magic == GZIPInputStream.GZIP_MAGIC ? new GZIPInputStream(bytes, BUFFER_BYTES) : bytes;
        } catch (IOException e) {
            bytes.close();
            throw e;
        }
    }

    static InputException failure(Path file, IOException cause) {
        return failure(file, file + ": the gzip data", cause);
    }

    /** The subject starts the message when the cause is damage. */
    static InputException failure(Path file, String subject, IOException cause) {
        return cause instanceof EOFException || cause instanceof ZipException
                ? new InputException(subject + " is cut short or damaged (copy or download the file again)", cause)
                : InputException.unreadable(file, cause);
    }

    /** A folder's entries in order, without hidden ones; nothing where there is no such folder. */
    static List<Path> list(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> !nameOf(entry).startsWith("."))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw InputException.unreadable(folder, e);
        } catch (UncheckedIOException e) {
            throw InputException.unreadable(folder, new IOException(e.getMessage(), e));
        }
    }

    /** The folder's one entry with any of these lower-case names, in any case and with or without {@code .gz}. */
    static Optional<Path> find(Path folder, String... names) {
        List<Path> found = list(folder).stream()
                .filter(entry -> Arrays.asList(names)
                        .contains(nameOf(entry).toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "")))
                .toList();
        if (found.size() > 1) {
            throw new InputException(folder + ": holds both " + nameOf(found.get(0)) + " and " + nameOf(found.get(1))
                    + " (keep one of them)");
        }
        return found.stream().findFirst();
    }

    static String nameOf(Path path) {
        Path name = path.toAbsolutePath().normalize().getFileName();
        return (name == null ? path : name).toString();
    }
}
