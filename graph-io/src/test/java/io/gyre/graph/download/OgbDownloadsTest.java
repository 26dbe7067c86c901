package io.gyre.graph.download;

import static io.gyre.graph.Fixtures.assertRefused;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.net.httpserver.HttpServer;
import io.gyre.graph.Datasets;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against a server of the test's own, on loopback. */
class OgbDownloadsTest {
    private static final String NAME = "ogbn-tiny";

    @TempDir
    Path folder;

    private final Map<String, String> files = new TreeMap<>(Map.of(
            "tiny/raw/num-node-list.csv.gz", "3\n",
            "tiny/raw/edge.csv.gz", "0,1\n1,2\n",
            "tiny/raw/node-feat.csv.gz", "1\n2\n3\n",
            "tiny/raw/node-label.csv.gz", "0\n1\n0\n",
            "tiny/split/time/train.csv.gz", "0\n",
            "tiny/split/time/valid.csv.gz", "1\n",
            "tiny/split/time/test.csv.gz", "2"));
    private final AtomicInteger requests = new AtomicInteger();
    private volatile byte[] served = {};
    private volatile int withheld;
    private HttpServer server;
    private OgbDownloads downloads;

    @BeforeEach
    void startServer() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/ogb/tiny.zip", exchange -> {
            requests.incrementAndGet();
            try (exchange) {
                exchange.sendResponseHeaders(200, served.length);
                exchange.getResponseBody().write(served, 0, served.length - withheld);
                exchange.getResponseBody().flush();
            }
        });
        server.start();
        downloads = new OgbDownloads(
                "http://localhost:" + server.getAddress().getPort() + "/ogb",
                folder.resolve("cache"),
                List.of(new OgbArchive("tiny", 3, 2, 10_000), new OgbArchive("absent", 3, 2, 10_000)));
    }

    @AfterEach
    void stopServer() {
        server.stop(0);
    }

    private void serve() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> file : files.entrySet()) {
                zip.putNextEntry(new ZipEntry(file.getKey()));
                ByteArrayOutputStream packed = new ByteArrayOutputStream();
                try (OutputStream out = new GZIPOutputStream(packed)) {
                    out.write(file.getValue().getBytes(StandardCharsets.UTF_8));
                }
                packed.writeTo(zip);
            }
        }
        served = bytes.toByteArray();
    }

    private long filesKept() throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile).count();
        }
    }

    private void assertNothingIsKept(String cause) throws IOException {
        assertRefused(() -> downloads.fetch(NAME, (_, _) -> {}), "tiny.zip", cause);
        assertEquals(0, filesKept());
    }

    @Test
    void downloadsOnceWithProgressAndUnpacksOnlyTheData() throws IOException {
        files.putAll(Map.of(
                "../../out.csv.gz", "x", "tiny/raw/../../../out.csv.gz", "x", "tiny/split/time/split_dict.pt", "x"));
        serve();
        AtomicLong left = new AtomicLong(-1);
        Path data = downloads.fetch(NAME, (bytes, total) -> left.set(total - bytes));
        assertEquals(0, left.get());
        assertEquals(7, filesKept());
        assertEquals(4, Datasets.open(data).graph().edges());
        assertEquals(data, downloads.fetch(NAME, (_, _) -> {}));
        assertEquals(1, requests.get());
    }

    @Test
    void aFailedDownloadLeavesNothingAndCanBeTriedAgain() throws IOException {
        served = "<html>sign in</html>".getBytes(StandardCharsets.UTF_8);
        assertNothingIsKept("is not the archive");
        served = new byte[20_000];
        assertNothingIsKept("larger than");
        serve();
        withheld = 100;
        assertNothingIsKept("cannot be downloaded");
        withheld = 0;
        assertTrue(Files.isDirectory(downloads.fetch(NAME, (_, _) -> {})));
    }

    @Test
    void otherCountsAreRefused() throws IOException {
        files.put("tiny/raw/edge.csv.gz", "0,1\n");
        serve();
        assertNothingIsKept("1 edges, not 2");
        files.put("tiny/raw/edge.csv.gz", "0".repeat(500_000));
        serve();
        assertNothingIsKept("far too long");
    }

    @Test
    void unknownNamesAndMissingFilesAreRefused() {
        assertRefused(() -> downloads.fetch("ogbn-mag", (_, _) -> {}), "ogbn-mag", NAME);
        assertRefused(() -> downloads.fetch("ogbn-absent", (_, _) -> {}), "no such file");
    }
}
