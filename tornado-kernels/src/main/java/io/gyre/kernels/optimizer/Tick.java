package io.gyre.kernels.optimizer;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * Starts a training step.
 *
 * @param clock the learning rate, then 1 - beta^step for each of the two betas of {@link Adam}, which start as 0
 * @param random the seed, then the step
 * @param overflow one int, which is not 0 if this step's batch is incomplete
 * @param halted one int, which is then set. From there on, steps do not count and {@link Adam} changes nothing.
 */
public record Tick(Buffer clock, Buffer random, Buffer overflow, Buffer halted) implements Operation {

    public Tick {
        clock.require("clock", Element.FLOAT, 3);
        random.require("random", Element.INT, 2);
        overflow.require("overflow", Element.INT, 1);
        halted.require("halted", Element.INT, 1);
    }

    static void advance(int first, int count, float[] clock, int[] random, int[] overflow, int[] halted) {
        for (@Parallel int t = 0; t < count; t++) {
            halted[first + t] |= overflow[0];
            if (halted[first + t] == 0) {
                random[1] += 1;
                clock[1] += Adam.MEAN_RATE * (1f - clock[1]);
                clock[2] += Adam.SQUARE_RATE * (1f - clock[2]);
            }
        }
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(Tick.class, "advance", 1, clock, random, overflow, halted);
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(clock, 1), new Output(random, 1), new Output(halted, 1));
    }
}
