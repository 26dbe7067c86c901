package io.gyre.models;

import io.gyre.graph.InputException;
import io.gyre.graph.output.Scratch;
import io.gyre.models.tensor.Once;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Reads and writes the checkpoints of one fit, if it has any. */
final class Checkpointer {
    /** Writing takes no more than one part in so many of the time, unless every epoch is asked for. */
    private static final int LEAST_PAUSE = 10;

    private final Optional<Checkpoints> plan;
    private final Supplier<Map<String, String>> settings;
    private long due;

    Checkpointer(Optional<Checkpoints> plan, Supplier<Map<String, String>> settings) {
        this.plan = plan;
        this.settings = new Once<>(settings);
        due = System.nanoTime()
                + plan.map(wanted -> wanted.interval().toNanos()).orElse(0L);
    }

    /** The checkpoint to go on from. One of other settings or data is refused. */
    Optional<Checkpoint> earlier(int epochs) {
        plan.filter(wanted -> wanted.start() == Checkpoints.Start.RESUME)
                .ifPresent(wanted -> Scratch.sweep(wanted.folder()));
        return plan.filter(wanted -> wanted.start() != Checkpoints.Start.REPLACE && Files.exists(wanted.file()))
                .map(wanted -> {
                    if (wanted.start() == Checkpoints.Start.FRESH) {
                        throw new InputException(wanted.file()
                                + ": exists already (add --resume or --overwrite, or choose another --out)");
                    }
                    Checkpoint found = Checkpoint.read(wanted.file());
                    found.course().settings().forEach((name, value) -> {
                        if (!value.equals(settings.get().get(name))) {
                            throw new InputException(
                                    wanted.file() + ": has " + name + " " + value + ", not "
                                            + settings.get().get(name)
                                            + " (resume with the run's own data and options, or start afresh with --overwrite)");
                        }
                    });
                    if (found.course().history().size() > epochs) {
                        throw new InputException(wanted.file() + ": is at epoch "
                                + found.course().history().size() + " already (raise --epochs)");
                    }
                    return found;
                });
    }

    boolean isDue() {
        return System.nanoTime() - due >= 0;
    }

    /** @param checkpoint makes it from the settings; it is not called if none are kept */
    Optional<Path> save(Function<Map<String, String>, Checkpoint> checkpoint) {
        return plan.map(wanted -> {
            Map<String, String> known = settings.get();
            long start = System.nanoTime();
            checkpoint.apply(known).write(wanted.file());
            long end = System.nanoTime();
            due = end
                    + (wanted.interval().isZero()
                            ? 0
                            : Math.max(wanted.interval().toNanos(), LEAST_PAUSE * (end - start)));
            return wanted.file();
        });
    }
}
