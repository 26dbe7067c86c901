package io.gyre.models;

import java.nio.file.Path;
import java.util.Optional;

/** Training was asked to stop, and did so after an epoch. */
public final class StoppedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    StoppedException(Epoch last, Optional<Path> checkpoint) {
        super("training stopped after epoch " + last.number() + (last.run() > 1 ? " of run " + last.run() : "")
                + checkpoint
                        .map(file -> ", which " + file + " holds (add --resume to go on)")
                        .orElse(""));
    }
}
