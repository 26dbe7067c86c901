package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.graph.InputException;
import io.gyre.kernels.Engine;
import io.gyre.kernels.EngineChoice;
import io.gyre.runtime.Device;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BinaryOperator;

/** Processes, on this machine or on others, that train and predict. The {@code gyre-spark} module has those of Spark. */
public interface Workers extends AutoCloseable {
    /** Starts workers for the command, which finds it through {@link java.util.ServiceLoader}. */
    interface Provider {
        /** It is given the data's file, if that is in Gyre's own format. */
        Workers start(int count, EngineChoice engine, Optional<Path> converted);
    }

    /** The work of one part. It may be run again if its process dies, and on any worker. */
    @FunctionalInterface
    interface Work<S, T> extends Serializable {
        /** The GPU is that of its host which the worker is to use, as {@link Device#sibling} takes it. */
        T run(S site, int part, int gpu);
    }

    /** Joins the results of two sets of parts. */
    @FunctionalInterface
    interface Merge<T> extends BinaryOperator<T>, Serializable {}

    /** The workers, each with one copy of a site, which it keeps from task to task. Closing the crew closes the copies. */
    interface Crew<S> extends AutoCloseable {
        /**
         * Runs parts side by side, and merges their results. An {@link InputException} or a refusal in a task is thrown here as it is.
         *
         * @param inOrder whether results must be merged from the first to the last
         */
        <T extends Serializable> T reduce(int parts, Work<S, T> work, Merge<T> merge, boolean inOrder);

        default <T extends Serializable> T once(Work<S, T> work) {
            return reduce(1, work, (only, _) -> only, true);
        }

        @Override
        void close();
    }

    int count();

    /** What each computes with. */
    EngineChoice engine();

    /** A file in Gyre's own format that holds the data, under a path that all workers can read. */
    Path locate(Dataset data);

    <S extends Serializable> Crew<S> hire(S site);

    /** What one of them computes with. It refuses a device that is unavailable there. */
    default Engine.Identity identify() {
        try (Crew<EngineChoice> crew = hire(engine())) {
            return crew.once((choice, _, gpu) -> {
                try (Device device = choice.open()) {
                    return choice.on(device.sibling(gpu)).identity();
                }
            });
        }
    }

    @Override
    void close();
}
