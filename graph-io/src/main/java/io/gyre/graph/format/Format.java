package io.gyre.graph.format;

import io.gyre.graph.Dataset;
import java.nio.file.Path;
import java.util.stream.Stream;

/** One way to store a data set. A new one is listed in {@link Formats}. */
interface Format {
    /** Whether the path is meant to be in this format, judged by names alone: damage is for {@link #read} to report. */
    boolean recognises(Path path);

    /** What {@link #read} may open besides the path itself. A folder stands for all that it holds. */
    default Stream<Path> companions(Path path) {
        return Stream.empty();
    }

    /** Whether {@link #read} takes or refuses a split number itself; otherwise one is refused before it is called. */
    default boolean mayNumberSplits() {
        return false;
    }

    Dataset read(Path path, Request request);
}
