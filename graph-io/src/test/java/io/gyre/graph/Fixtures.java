package io.gyre.graph;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.function.Executable;

/** Small files, and readable views of what was loaded from them. */
public final class Fixtures {
    private Fixtures() {}

    /** Gzips the text when the name asks for it. */
    public static Path write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        try (OutputStream plain = Files.newOutputStream(file);
                OutputStream out = file.toString().endsWith(".gz") ? new GZIPOutputStream(plain) : plain) {
            out.write(text.getBytes(UTF_8));
        }
        return file;
    }

    public static void assertRefused(Executable action, String... parts) {
        String message = assertThrows(InputException.class, action).getMessage();
        assertFalse(message.contains("\n"), message);
        for (String part : parts) {
            assertTrue(message.contains(part), () -> message + " lacks " + part);
        }
    }

    public static void assertNoted(Dataset data, String part) {
        assertTrue(data.notes().stream().anyMatch(note -> note.contains(part)), () -> data.notes() + " lacks " + part);
    }

    public static List<String> ids(Dataset data) {
        return IntStream.range(0, data.graph().nodes())
                .mapToObj(data.ids()::get)
                .toList();
    }

    public static String entries(Dataset data) {
        return entries(data.graph(), data.ids());
    }

    public static String entries(Graph graph) {
        return entries(graph, NodeIds.numbered());
    }

    /** Entries in stored order, as {@code source>target} or {@code source>target:weight}. */
    private static String entries(Graph graph, NodeIds ids) {
        List<String> entries = new ArrayList<>();
        for (int node = 0; node < graph.nodes(); node++) {
            for (int entry = graph.offsets()[node]; entry < graph.offsets()[node + 1]; entry++) {
                entries.add(ids.get(graph.sources()[entry]) + ">" + ids.get(node)
                        + (graph.weights() == null ? "" : ":" + graph.weights()[entry]));
            }
        }
        return String.join(" ", entries);
    }
}
