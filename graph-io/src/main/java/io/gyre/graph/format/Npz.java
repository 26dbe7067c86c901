package io.gyre.graph.format;

import io.gyre.graph.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** NumPy's {@code .npz}: a ZIP archive with a member {@code KEY.npy} for each array. Only those asked for are read. */
final class Npz {
    /** Deflate needs at least 2 bits for 258 bytes. */
    private static final int BEST_DEFLATE_RATIO = 1032;

    private static final int MOST_KEYS_SHOWN = 30;

    private final Path file;
    private final long fileBytes;
    private final ZipFile zip;

    private Npz(Path file, long fileBytes, ZipFile zip) {
        this.file = file;
        this.fileBytes = fileBytes;
        this.zip = zip;
    }

    /** The archive's arrays can be read until the body returns. */
    static <T> T read(Path file, Function<Npz, T> body) {
        return InputFiles.unpacked(file, plain -> {
            try (ZipFile zip = new ZipFile(plain.toFile())) {
                return body.apply(new Npz(file, Files.size(plain), zip));
            } catch (IOException e) {
                throw InputFiles.failure(file, file + ": is not a stored or deflated ZIP archive, or", e);
            }
        });
    }

    Path file() {
        return file;
    }

    List<String> keys() {
        return zip.stream()
                .map(entry -> entry.getName().replaceFirst("\\.npy$", ""))
                .toList();
    }

    /** No checksum covers the names, so a member that is one letter off is refused: it would be lost without a word. */
    boolean has(String key) {
        String name = key + ".npy";
        if (zip.getEntry(name) != null) {
            return true;
        }
        if (zip.stream()
                .map(ZipEntry::getName)
                .anyMatch(other -> other.length() == name.length()
                        && IntStream.range(0, name.length())
                                        .filter(i -> other.charAt(i) != name.charAt(i))
                                        .count()
                                == 1)) {
            throw error("one of those is nearly " + name + " (correct its name, or copy or download the file again)");
        }
        return false;
    }

    NpyArray array(String key) {
        ZipEntry entry = zip.getEntry(key + ".npy");
        if (entry == null) {
            throw error("lacks the member " + key + ".npy (add it)");
        }
        String name = file + " member " + key;
        // The directory's sizes are claims too, and the array's header is checked against them.
        long most = Math.min(entry.getCompressedSize(), fileBytes)
                * (entry.getMethod() == ZipEntry.STORED ? 1 : BEST_DEFLATE_RATIO);
        if (entry.getSize() > most) {
            throw new InputException(name + ": claims " + entry.getSize()
                    + " bytes, more than the archive can hold (copy or download the file again)");
        }
        return new NpyArray(file, name, entry.getSize(), () -> checked(entry));
    }

    /** A problem with the archive as a whole, after a list of its members. */
    InputException error(String problem) {
        return new InputException(file + ": holds " + listed(keys()) + ", but " + problem);
    }

    static String listed(List<String> keys) {
        String shown = keys.stream().limit(MOST_KEYS_SHOWN).map(Rows::quote).collect(Collectors.joining(", "));
        int others = keys.size() - MOST_KEYS_SHOWN;
        return keys.isEmpty() ? "nothing" : others > 0 ? shown + " and " + others + " more" : shown;
    }

    /** {@link ZipFile} itself never checks a checksum. */
    private InputStream checked(ZipEntry entry) throws IOException {
        return new CheckedInputStream(zip.getInputStream(entry), new CRC32()) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int read = super.read(bytes, offset, length);
                if (read < 0 && getChecksum().getValue() != entry.getCrc()) {
                    throw new ZipException("wrong CRC");
                }
                return read;
            }
        };
    }
}
