package io.gyre.models;

import io.gyre.graph.InputException;
import java.nio.file.Path;
import java.time.Duration;

/**
 * Where and how often training saves all that it needs to go on. It also does so when it is stopped, and after its last epoch.
 *
 * @param interval the least time from one to the next, which are made between epochs
 */
public record Checkpoints(Path folder, Start start, Duration interval) {
    /** What becomes of a checkpoint that is in the folder already. */
    public enum Start {
        /** It is refused. */
        FRESH,
        /** Training goes on from it, or starts afresh if there is none. */
        RESUME,
        /** It is replaced by the first new one. */
        REPLACE
    }

    public Checkpoints {
        if (interval.isNegative()) {
            throw new InputException("--checkpoint-every is below 0 (give a number of seconds, or 0 for every epoch)");
        }
    }

    /** Every 10 seconds. */
    public static Checkpoints in(Path folder, Start start) {
        return new Checkpoints(folder, start, Duration.ofSeconds(10));
    }

    public Checkpoints every(Duration wanted) {
        return new Checkpoints(folder, start, wanted);
    }

    public Path file() {
        return folder.resolve("checkpoint.bin");
    }
}
