package io.gyre.graph.download;

import io.gyre.graph.InputException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/**
 * What one of OGB's ZIP archives must hold.
 *
 * @param mostBytes a generous limit on the archive, and on what is unpacked of it
 */
record OgbArchive(String name, int nodes, int edges, long mostBytes) {
    /** Only these entries are unpacked, and no such name can lead out of a folder. */
    private static final Pattern WANTED = Pattern.compile("[\\w-]+/((?:raw|split/[\\w-]+)/[\\w-]+\\.csv\\.gz)");

    private static final int MOST_ENTRIES = 100;
    private static final int MOST_TEXT_PER_BYTE = 8;

    /** @param address where the archive came from, for messages */
    void unpack(Path zip, Path folder, String address) throws IOException {
        try {
            extract(zip, folder);
            check(folder);
        } catch (ZipException | EOFException | FileAlreadyExistsException | IllegalArgumentException e) {
            throw new InputException(
                    address + ": is not the archive of ogbn-" + name + ": " + e.getMessage()
                            + " (try again, or set GYRE_OGB_URL to another mirror)",
                    e);
        }
    }

    private void extract(Path zip, Path folder) throws IOException {
        try (ZipFile archive = new ZipFile(zip.toFile())) {
            List<? extends ZipEntry> entries = archive.stream()
                    .filter(entry -> WANTED.matcher(entry.getName()).matches())
                    .toList();
            if (entries.size() > MOST_ENTRIES) {
                throw new ZipException("it has " + entries.size() + " files");
            }
            LimitedInput input =
                    new LimitedInput(mostBytes, () -> new ZipException("it unpacks to over " + mostBytes + " bytes"));
            for (ZipEntry entry : entries) {
                Path file = folder.resolve(WANTED.matcher(entry.getName()).replaceFirst("$1"));
                Files.createDirectories(file.resolveSibling("."));
                try (InputStream in = archive.getInputStream(entry);
                        OutputStream out = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW)) {
                    input.drain(in, (block, count) -> out.write(block, 0, count));
                }
            }
        }
    }

    /** Counting a file's lines tests its own checksum too. */
    private void check(Path folder) throws IOException {
        Map<String, Long> lines = new HashMap<>();
        try (Stream<Path> files = Files.exists(folder) ? Files.walk(folder) : Stream.empty()) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                lines.merge(String.valueOf(file.getFileName()).replace(".csv.gz", ""), countLines(file), Long::sum);
            }
        }
        boolean byNode = lines.containsKey("node-feat");
        expect(lines.getOrDefault("edge", 0L), edges, "edges");
        expect(lines.getOrDefault("node-label", 0L), nodes, "labelled nodes");
        expect(lines.getOrDefault(byNode ? "node-feat" : "edge-feat", 0L), byNode ? nodes : edges, "rows of features");
        expect(
                Stream.of("train", "valid", "test")
                        .mapToLong(part -> lines.getOrDefault(part, 0L))
                        .sum(),
                nodes,
                "nodes in the split");
        expect(lines.getOrDefault("num-node-list", 0L), 1, "graphs");
    }

    private static void expect(long found, long expected, String what) throws ZipException {
        if (found != expected) {
            throw new ZipException("it has " + found + " " + what + ", not " + expected);
        }
    }

    private long countLines(Path file) throws IOException {
        long[] ends = {0};
        boolean[] unfinished = {false};
        try (InputStream bytes = Files.newInputStream(file);
                InputStream in = new GZIPInputStream(bytes, 1 << 16)) {
            new LimitedInput(
                            MOST_TEXT_PER_BYTE * mostBytes,
                            () -> new ZipException(file.getFileName() + " is far too long"))
                    .drain(in, (block, count) -> {
                        for (int i = 0; i < count; i++) {
                            ends[0] += block[i] == '\n' ? 1 : 0;
                        }
                        unfinished[0] = block[count - 1] != '\n';
                    });
        }
        return ends[0] + (unfinished[0] ? 1 : 0);
    }
}
