package io.gyre.graph.format;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import java.util.function.Function;

/** A cursor over lines of words between spaces and tabs, as the formats of other tools have them. */
final class Words extends FileRows {

    private final BufferedReader text;
    private final List<String> words = new ArrayList<>();

    private Words(Path file, BufferedReader text) {
        super(file);
        this.text = text;
    }

    static <T> T read(Path file, Function<Words, T> body) {
        try (BufferedReader text =
                new BufferedReader(new InputStreamReader(InputFiles.open(file), StandardCharsets.UTF_8), 1 << 16)) {
            return body.apply(new Words(file, text));
        } catch (IOException e) {
            throw InputFiles.failure(file, e);
        }
    }

    /** Moves to the very next line, even if it is blank. */
    boolean nextLine() {
        String read;
        try {
            read = text.readLine();
        } catch (IOException e) {
            throw InputFiles.failure(file, e);
        }
        words.clear();
        if (read == null) {
            return false;
        }
        line++;
        for (StringTokenizer tokens = new StringTokenizer(read.replace('\uFEFF', ' '), " \t");
                tokens.hasMoreTokens(); ) {
            words.add(tokens.nextToken());
        }
        return true;
    }

    boolean isComment() {
        return !words.isEmpty() && words.getFirst().startsWith("%");
    }

    /** It skips comments too. */
    @Override
    boolean next() {
        while (nextLine()) {
            if (!words.isEmpty() && !isComment()) {
                return true;
            }
        }
        return false;
    }

    @Override
    int filledWidth() {
        return words.size();
    }

    @Override
    String cell(int column) {
        return column < words.size() ? words.get(column) : "";
    }

    @Override
    void requireWidth(int width, String reason) {
        if (words.size() != width) {
            throw error("the line has " + words.size() + " words, but " + reason + " " + width
                    + " (check that the file is whole)");
        }
    }

    /** The node of a word that counts from 1. */
    int nodeFromOne(int column, int nodes) {
        double value = Numbers.parse(cell(column));
        if (!Numbers.isIndex(value - 1, nodes - 1)) {
            throw error("the node " + quote(cell(column)) + " is out of range (use 1 to " + nodes + ")");
        }
        return (int) value - 1;
    }

    /** An edge's value, which need fit a float only if it is used. */
    float edgeValue(int column, boolean used) {
        double value = Numbers.parse(cell(column));
        return used || Double.isNaN(value)
                ? number(column, "the edge's value", "write a finite number")
                : (float) value;
    }

    /** Appends the numbers in a range of the words. */
    void addFeatures(int from, int to, FloatArrayList values) {
        for (int column = from; column < to; column++) {
            values.add(number(column, "a feature", "write a finite number"));
        }
    }
}
