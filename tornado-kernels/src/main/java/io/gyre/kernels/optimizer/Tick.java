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
 */
public record Tick(Buffer clock, Buffer random) implements Operation {

    public Tick {
        clock.require("clock", Element.FLOAT, 3);
        random.require("random", Element.INT, 2);
    }

    static void advance(int first, int count, float[] clock, int[] random) {
        for (@Parallel int t = 0; t < count; t++) {
            int which = first + t;
            if (which == 0) {
                random[1] += 1;
            } else {
                float rate = which == 1 ? Adam.MEAN_RATE : Adam.SQUARE_RATE;
                clock[which] += rate * (1f - clock[which]);
            }
        }
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(Tick.class, "advance", 3, clock, random);
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(clock, 1), new Output(random, 1));
    }
}
