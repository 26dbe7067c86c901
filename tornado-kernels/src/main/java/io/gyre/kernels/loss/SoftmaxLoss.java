package io.gyre.kernels.loss;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * The softmax cross-entropy of each row, times {@code weight}, and its gradient. A row whose target class is negative
 * takes no part, and gets zeros.
 *
 * @param classWeights a further factor for the rows of each class; may be absent
 */
public record SoftmaxLoss(
        Buffer logits,
        Buffer targets,
        float weight,
        Buffer classWeights,
        int rows,
        int columns,
        Buffer losses,
        Buffer gradient)
        implements Operation {

    public SoftmaxLoss {
        logits.require("logits", Element.FLOAT, (long) rows * columns);
        targets.require("targets", Element.INT, rows);
        classWeights.requireIfPresent("classWeights", columns);
        losses.require("losses", Element.FLOAT, rows);
        gradient.require("gradient", Element.FLOAT, (long) rows * columns);
    }

    static void apply(
            int first,
            int count,
            float[] logits,
            int[] targets,
            float[] classWeights,
            float[] losses,
            float[] gradient,
            int columns,
            float weight,
            boolean byClass) {
        for (@Parallel int t = 0; t < count; t++) {
            int start = (first + t) * columns;
            int target = targets[first + t];
            if (target < 0) {
                losses[first + t] = 0f;
                for (int i = 0; i < columns; i++) {
                    gradient[start + i] = 0f;
                }
            } else {
                float factor = byClass ? weight * classWeights[target] : weight;
                float top = logits[start];
                for (int i = 1; i < columns; i++) {
                    top = Math.max(top, logits[start + i]);
                }
                // Apart from the target, whose gradient would otherwise cancel to nothing once it is well learnt.
                double others = 0;
                for (int i = 0; i < columns; i++) {
                    others += i == target ? 0 : Math.exp(logits[start + i] - top);
                }
                double total = others + Math.exp(logits[start + target] - top);
                losses[first + t] = (float) (factor * (Math.log(total) + (top - logits[start + target])));
                double scale = factor / total;
                for (int i = 0; i < columns; i++) {
                    gradient[start + i] = (float) (scale * (i == target ? -others : Math.exp(logits[start + i] - top)));
                }
            }
        }
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(
                SoftmaxLoss.class,
                "apply",
                rows,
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
        return List.of(new Output(losses, rows), new Output(gradient, columns));
    }
}
