package io.gyre.graph.download;

import io.gyre.graph.InputException;
import io.gyre.graph.output.Scratch;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URLConnection;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;

/** Downloads the Open Graph Benchmark's node data sets once, and keeps them unpacked in a folder. */
public final class OgbDownloads {
    private static final String PREFIX = "ogbn-";
    private static final String HOME = "https://snap.stanford.edu/ogb/data/nodeproppred/";
    private static final int SILENCE_MILLIS = 60_000;

    private static final List<OgbArchive> KNOWN = List.of(
            new OgbArchive("arxiv", 169_343, 1_166_243, 1L << 28),
            new OgbArchive("products", 2_449_029, 61_859_140, 1L << 32),
            new OgbArchive("proteins", 132_534, 39_561_252, 1L << 30));

    /** Is told how many bytes have come, and of how many; -1 if the server does not say. */
    @FunctionalInterface
    public interface Listener {
        void received(long bytes, long total);
    }

    private final String source;
    private final Path cache;
    private final List<OgbArchive> known;

    /** @param source the address of the folder that holds {@code arxiv.zip} and the others */
    public OgbDownloads(String source, Path cache) {
        this(source, cache, KNOWN);
    }

    OgbDownloads(String source, Path cache, List<OgbArchive> known) {
        this.source = source.endsWith("/") ? source : source + "/";
        this.cache = cache;
        this.known = known;
    }

    /** From {@code GYRE_OGB_URL}, or OGB's own site, into {@code GYRE_CACHE}, or {@code gyre} in the user's cache. */
    public static OgbDownloads fromEnvironment() {
        return new OgbDownloads(
                variable("GYRE_OGB_URL").orElse(HOME),
                variable("GYRE_CACHE")
                        .map(Path::of)
                        .orElse(variable("XDG_CACHE_HOME")
                                .map(Path::of)
                                .orElse(Path.of(System.getProperty("user.home"), ".cache"))
                                .resolve("gyre")));
    }

    private static Optional<String> variable(String name) {
        return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isBlank());
    }

    /** Whether this stands for a data set of OGB, and not for a file or folder that is there. */
    public static boolean isName(String spec) {
        return spec.matches(PREFIX + "\\w+") && !Files.exists(Path.of(spec));
    }

    /** The folder of a data set such as {@code ogbn-arxiv}. It appears in the cache only once it is whole and checked. */
    public Path fetch(String name, Listener listener) {
        OgbArchive archive = known.stream()
                .filter(one -> name.equals(PREFIX + one.name()))
                .findFirst()
                .orElseThrow(
                        () -> new InputException(
                                name + ": is no file or folder, and none of "
                                        + known.stream()
                                                .map(one -> PREFIX + one.name())
                                                .toList()
                                        + " (ogbn-papers100M is past the limits on a file's features, and ogbn-mag has several kinds of node)"));
        Path folder = cache.resolve(name);
        if (Files.isDirectory(folder)) {
            return folder;
        }
        try (Scratch scratch = Scratch.in(cache)) {
            Path zip = scratch.folder().resolve(archive.name() + ".zip");
            String address = source + zip.getFileName();
            download(address, zip, archive.mostBytes(), listener);
            Path unpacked = scratch.folder().resolve(name);
            archive.unpack(zip, unpacked, address);
            move(unpacked, folder);
        } catch (IOException e) {
            throw InputException.unwritable(cache, e);
        }
        return folder;
    }

    /** Another process may have got there first. */
    private static void move(Path unpacked, Path folder) throws IOException {
        try {
            Files.move(unpacked, folder, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            if (!Files.isDirectory(folder)) {
                throw e;
            }
        }
    }

    private static void download(String address, Path zip, long mostBytes, Listener listener) {
        try {
            URLConnection connection = URI.create(address).toURL().openConnection();
            connection.setConnectTimeout(SILENCE_MILLIS);
            connection.setReadTimeout(SILENCE_MILLIS);
            try (InputStream in = connection.getInputStream();
                    OutputStream out = Files.newOutputStream(zip)) {
                long total = connection.getContentLengthLong();
                LimitedInput input =
                        new LimitedInput(mostBytes, () -> new IOException("it is larger than this data set can be"));
                input.admit(total);
                input.drain(in, (block, count) -> {
                    out.write(block, 0, count);
                    listener.received(input.bytes(), total);
                });
                if (input.bytes() < total) {
                    throw new IOException("it ended after " + input.bytes() + " of " + total + " bytes");
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            String cause = e instanceof FileNotFoundException
                    ? "the server has no such file"
                    : e instanceof UnknownHostException ? "the host is unknown" : e.getMessage();
            throw new InputException(
                    address + ": cannot be downloaded: " + cause
                            + " (try again, set GYRE_OGB_URL to a mirror, or unpack it yourself and name its folder)",
                    e);
        }
    }
}
