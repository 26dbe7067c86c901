package io.gyre.kernels.loss;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * The binary cross-entropy of each logit against a target of 0 or 1, times {@code weight}, and its gradient. An element
 * whose target is negative takes no part, and gets zeros.
 *
 * @param classWeights a further factor for the targets of 1 in each column; may be absent
 */
public record SigmoidLoss(
        Buffer logits,
        Buffer targets,
        float weight,
        Buffer classWeights,
        int rows,
        int columns,
        Buffer losses,
        Buffer gradient)
        implements Operation {

    public SigmoidLoss {
        logits.require("logits", Element.FLOAT, (long) rows * columns);
        targets.require("targets", Element.FLOAT, (long) rows * columns);
        classWeights.requireIfPresent("classWeights", columns);
        losses.require("losses", Element.FLOAT, (long) rows * columns);
        gradient.require("gradient", Element.FLOAT, (long) rows * columns);
    }

    static void apply(
            int first,
            int count,
            float[] logits,
            float[] targets,
            float[] classWeights,
            float[] losses,
            float[] gradient,
            int columns,
            float weight,
            boolean byClass) {
        for (@Parallel int t = 0; t < count; t++) {
            float target = targets[first + t];
            float loss = 0f;
            float slope = 0f;
            if (target >= 0f) {
                float factor = byClass && target > 0f ? weight * classWeights[(first + t) % columns] : weight;
                float sign = 1f - 2f * target;
                float wrongness = sign * logits[first + t];
                double small = Math.exp(-Math.abs(wrongness));
                loss = (float) (factor * (Math.log(1 + small) + (wrongness > 0f ? wrongness : 0f)));
                slope = (float) (factor * sign * (wrongness > 0f ? 1 : small) / (1 + small));
            }
            losses[first + t] = loss;
            gradient[first + t] = slope;
        }
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(
                SigmoidLoss.class,
                "apply",
                (long) rows * columns,
                logits,
                targets,
                classWeights,
                losses,
                gradient,
                columns,
                weight,
                classWeights.isPresent());
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(losses, rows * columns), new Output(gradient, columns));
    }
}
