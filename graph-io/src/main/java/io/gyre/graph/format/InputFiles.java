package io.gyre.graph.format;

import io.gyre.graph.InputException;
import io.gyre.graph.output.Scratch;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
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

    /** For bytes that may start as gzip does by chance. */
    static InputStream openByName(Path file) throws IOException {
        return isGzipped(file) ? open(file) : Files.newInputStream(file);
    }

    /** The number of bytes that {@link #openByName} gives. */
    static long sizeByName(Path file) throws IOException {
        if (!isGzipped(file)) {
            return Files.size(file);
        }
        try (InputStream bytes = open(file)) {
            return bytes.transferTo(OutputStream.nullOutputStream());
        }
    }

    /** For a format that is not read from start to end: the file itself, or a temporary copy of what its gzip holds. */
    static <T> T unpacked(Path file, Function<Path, T> body) {
        if (!isGzipped(file)) {
            return body.apply(file);
        }
        try (Scratch scratch = Scratch.in(Path.of(System.getProperty("java.io.tmpdir")));
                InputStream bytes = open(file)) {
            Path copy = scratch.folder().resolve(plainName(file));
            Files.copy(bytes, copy);
            return body.apply(copy);
        } catch (IOException e) {
            throw failure(file, e);
        }
    }

    private static boolean isGzipped(Path file) {
        return nameOf(file).toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    /** At most so many of the first bytes, each as one character. */
    static String start(Path file, int length) {
        try (InputStream bytes = open(file)) {
            return new String(bytes.readNBytes(length), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw failure(file, e);
        }
    }

    /** Does work whose mistakes do not say where they lie, and puts the source before them. */
    static <T> T blaming(Object source, Supplier<T> work) {
        try {
            return work.get();
        } catch (InputException e) {
            throw String.valueOf(e.getMessage()).startsWith(source.toString())
                    ? e
                    : new InputException(source + ": " + e.getMessage(), e);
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

    /** The entries of this folder, or of this file's, whose {@link #plainName}s match. */
    static Stream<Path> near(Path path, String pattern) {
        return list(Files.isDirectory(path) ? path : path.toAbsolutePath().resolveSibling(".")).stream()
                .filter(entry -> plainName(entry).matches(pattern));
    }

    /** The folder's one entry with any of these lower-case names, in any case and with or without {@code .gz}. */
    static Optional<Path> find(Path folder, String... names) {
        return only(folder, entry -> Arrays.asList(names).contains(plainName(entry)));
    }

    /** The same for one with this ending. */
    static Optional<Path> only(Path folder, String ending) {
        return only(folder, entry -> endsIn(entry, ending));
    }

    /** @param layout what needs the file, for the message */
    static Path required(Path folder, String name, String layout) {
        return find(folder, name)
                .orElseThrow(() -> new InputException(folder.resolve(name) + ": no such file, gzipped or not, but "
                        + layout + " needs it (unpack the data set again)"));
    }

    private static Optional<Path> only(Path folder, Predicate<Path> wanted) {
        List<Path> found = list(folder).stream().filter(wanted).toList();
        if (found.size() > 1) {
            throw new InputException(folder + ": holds both " + nameOf(found.get(0)) + " and " + nameOf(found.get(1))
                    + " (keep one of them, or name one)");
        }
        return found.stream().findFirst();
    }

    static boolean endsIn(Path path, String... endings) {
        return Stream.of(endings).anyMatch(plainName(path)::endsWith);
    }

    /** In lower case, and without {@code .gz}. */
    static String plainName(Path path) {
        return nameOf(path).toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
    }

    static String nameOf(Path path) {
        Path name = path.toAbsolutePath().normalize().getFileName();
        return (name == null ? path : name).toString();
    }
}
