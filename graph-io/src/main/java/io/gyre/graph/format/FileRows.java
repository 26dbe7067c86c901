package io.gyre.graph.format;

import io.gyre.graph.InputException;
import java.nio.file.Path;

/** Rows that are the lines of a text file. */
abstract class FileRows extends Rows {
    final Path file;

    /** Where the current row starts, from 1. */
    long line;

    FileRows(Path file) {
        this.file = file;
    }

    @Override
    final long line() {
        return line;
    }

    @Override
    final String place(long line) {
        return "line " + line;
    }

    @Override
    final boolean isTyped() {
        return false;
    }

    @Override
    final InputException error(long line, String problem) {
        return new InputException(file + " " + place(Math.max(1, line)) + ": " + problem);
    }
}
