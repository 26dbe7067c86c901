package io.gyre.kernels.optimizer;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** One step of Adam (Kingma and Ba 2015), in place, with the weight decay added to the gradient as in PyTorch. See {@link Tick}. */
public record Adam(
        Buffer parameter,
        Buffer gradient,
        Buffer mean,
        Buffer meanSquare,
        Buffer clock,
        Buffer halted,
        float weightDecay)
        implements Operation {
    /** 1 - beta, for each of the two moments. */
    static final float MEAN_RATE = 0.1f;

    static final float SQUARE_RATE = 0.001f;
    private static final float EPSILON = 1e-8f;

    public Adam {
        int length = parameter.length();
        parameter.require("parameter", Element.FLOAT, length);
        gradient.require("gradient", Element.FLOAT, length);
        mean.require("mean", Element.FLOAT, length);
        meanSquare.require("meanSquare", Element.FLOAT, length);
        clock.require("clock", Element.FLOAT, 3);
        halted.require("halted", Element.INT, 1);
    }

    static void update(
            int first,
            int count,
            float[] parameter,
            float[] gradient,
            float[] mean,
            float[] meanSquare,
            float[] clock,
            int[] halted,
            float weightDecay) {
        for (@Parallel int t = 0; t < count; t++) {
            int i = first + t;
            float slope = gradient[i] + weightDecay * parameter[i];
            float m = flush(mean[i] + MEAN_RATE * (slope - mean[i]));
            float v = flush(meanSquare[i] + SQUARE_RATE * (slope * slope - meanSquare[i]));
            if (halted[0] == 0) {
                mean[i] = m;
                meanSquare[i] = v;
                parameter[i] =
                        flush(parameter[i] - clock[0] / clock[1] * m / ((float) Math.sqrt(v / clock[2]) + EPSILON));
            }
        }
    }

    /** Unused weights decay towards the subnormal numbers, on which some CPUs are a hundred times slower. */
    private static float flush(float value) {
        return Math.abs(value) < 1e-30f ? 0f : value;
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(
                Adam.class,
                "update",
                parameter.length(),
                parameter,
                gradient,
                mean,
                meanSquare,
                clock,
                halted,
                weightDecay);
    }

    @Override
    public List<Output> outputs() {
        return List.of(
                new Output(parameter, parameter.length()),
                new Output(mean, mean.length()),
                new Output(meanSquare, meanSquare.length()));
    }
}
