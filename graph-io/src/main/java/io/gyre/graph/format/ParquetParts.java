package io.gyre.graph.format;

import io.gyre.graph.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the files of a Parquet table: one, or a folder of parts as Spark, Hive and pandas write it. */
final class ParquetParts {
    private static final byte[] MAGIC = "PAR1".getBytes(StandardCharsets.US_ASCII);
    private static final Pattern ENDING = Pattern.compile("(?i).*\\.(parquet|parq|pq)");
    private static final String NULL_KEY = "__HIVE_DEFAULT_PARTITION__";

    /** @param keys the columns that its folders' names hold, as in {@code country=DE} */
    record Part(Path file, Map<String, String> keys) {}

    private ParquetParts() {}

    static boolean recognises(Path path) {
        if (ENDING.matcher(InputFiles.nameOf(path)).matches()) {
            return Files.exists(path);
        }
        return Files.isDirectory(path)
                ? entries(path)
                        .anyMatch(entry -> (isPartition(entry) || !Files.isDirectory(entry)) && recognises(entry))
                : Files.isRegularFile(path) && startsAsParquet(path);
    }

    /** In the order of their names. No other file may lie among them, since its rows would be lost. */
    static List<Part> of(Path path) {
        List<Part> parts = under(path, Map.of()).toList();
        if (parts.isEmpty()) {
            throw new InputException(path + ": the folder holds no Parquet file");
        }
        return parts;
    }

    private static Stream<Part> under(Path path, Map<String, String> keys) {
        if (!Files.isDirectory(path)) {
            return Stream.of(new Part(path, keys));
        }
        return entries(path).flatMap(entry -> {
            Map<String, String> own = new LinkedHashMap<>(keys);
            if (isPartition(entry)) {
                String[] pair = InputFiles.nameOf(entry).split("=", 2);
                own.put(unescape(pair[0]), pair[1].equals(NULL_KEY) ? "" : unescape(pair[1]));
            } else if (Files.isDirectory(entry)) {
                throw new InputException(entry + ": is a folder among the parts of a table (move it away)");
            }
            return under(entry, own);
        });
    }

    private static boolean isPartition(Path entry) {
        return Files.isDirectory(entry) && InputFiles.nameOf(entry).contains("=");
    }

    private static String unescape(String text) {
        return URLDecoder.decode(
                text.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), StandardCharsets.UTF_8);
    }

    /** Without markers such as {@code _SUCCESS}. */
    private static Stream<Path> entries(Path folder) {
        return InputFiles.list(folder).stream()
                .filter(entry -> isPartition(entry) || !InputFiles.nameOf(entry).startsWith("_"));
    }

    /** The byte after the magic starts a page's header, and tells the file from text that begins with those letters. */
    private static boolean startsAsParquet(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return Arrays.equals(in.readNBytes(MAGIC.length), MAGIC) && in.read() == 0x15;
        } catch (IOException e) {
            throw InputException.unreadable(file, e);
        }
    }
}
