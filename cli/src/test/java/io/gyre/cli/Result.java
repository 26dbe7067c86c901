package io.gyre.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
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
