package io.gyre.kernels.loss;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * For each picked row of logits: the class with the largest (the first, in a tie), and its log-odds under softmax.
 * Unlike probabilities, log-odds do not round to 1, so confident rows can still be ranked.
 */
public record Classify(Buffer logits, Buffer picks, int columns, Buffer classes, Buffer logOdds) implements Operation {

    public Classify {
        if (columns < 2) {
            throw new IllegalArgumentException("there must be two classes or more, not " + columns);
        }
        logits.require("logits", Element.FLOAT, columns);
        picks.require("picks", Element.INT, 0);
        classes.require("classes", Element.INT, picks.length());
        logOdds.require("logOdds", Element.FLOAT, picks.length());
    }

    static void apply(int first, int count, float[] logits, int[] picks, int[] classes, float[] logOdds, int columns) {
        for (@Parallel int t = 0; t < count; t++) {
            int start = picks[first + t] * columns;
            int best = 0;
            for (int i = 1; i < columns; i++) {
                best = logits[start + i] > logits[start + best] ? i : best;
            }
            float second = logits[start + (best == 0 ? 1 : 0)];
            for (int i = 0; i < columns; i++) {
                second = i == best ? second : Math.max(second, logits[start + i]);
            }
            double others = 0;
            for (int i = 0; i < columns; i++) {
                others += i == best ? 0 : Math.exp(logits[start + i] - second);
            }
            classes[first + t] = best;
            logOdds[first + t] = (float) (logits[start + best] - second - Math.log(others));
        }
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(Classify.class, "apply", picks.length(), logits, picks, classes, logOdds, columns);
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(classes, 1), new Output(logOdds, picks.length()));
    }
}
