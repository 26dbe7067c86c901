package io.gyre.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a command did. */
record Result(int status, String out, String err) {
    /** Runs a command line, in which @ stands for the folder. */
    static Result of(Path folder, String line) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] arguments = Stream.of(line.split(" ", -1))
                .map(word -> word.replace("@", folder.toString()))
                .toArray(String[]::new);
        return new Result(
                Gyre.run(new PrintWriter(out), new PrintWriter(err), arguments), out.toString(), err.toString());
    }

    /** A command line in a JVM of its own, which has these flags. */
    static ProcessBuilder apart(Path folder, String line, String... flags) {
        return new ProcessBuilder(Stream.of(
                                Stream.of(Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString()),
                                Stream.of(flags),
                                Stream.of("-cp", System.getProperty("java.class.path"), Gyre.class.getName()),
                                Stream.of(line.split(" ", -1)))
                        .flatMap(words -> words)
                        .collect(Collectors.toCollection(ArrayList::new)))
                .directory(folder.toFile());
    }

    /** Waits for a process, which must end with this status, and returns all that it wrote. */
    static String output(int status, ProcessBuilder command) throws IOException, InterruptedException {
        Process process = command.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertEquals(status, process.waitFor(), output);
        return output;
    }

    /** The last line of a run that succeeded. */
    JsonNode json() throws IOException {
        assertEquals(0, status, err);
        return new ObjectMapper().readTree(out.lines().toList().getLast());
    }

    void assertMistake(String cause) {
        assertEquals(2, status, err);
        assertEquals(1, err.lines().count(), err);
        assertTrue(err.contains(cause), err);
    }
}
