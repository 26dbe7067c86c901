package io.gyre.models;

import io.gyre.graph.Labels;
import io.gyre.kernels.loss.SigmoidLoss;
import io.gyre.kernels.loss.SoftmaxLoss;
import io.gyre.kernels.reduce.ColumnSum;
import io.gyre.models.tensor.Gradients;
import io.gyre.models.tensor.Tensor;
import io.gyre.models.tensor.Tracer.Trace;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import java.util.Arrays;

/**
 * The weighted sum of the cross-entropies of the training nodes: softmax for classes, sigmoid for multiple labels.
 *
 * @param value one float of state
 */
record Loss(Buffer value, Gradients gradients) {
    /** The mean over the training nodes of a whole graph. */
    static Loss trace(Trace trace, Tensor logits, Labels labels, int[] train, Buffer classWeights) {
        Wanted wanted = Wanted.of(logits, train);
        return trace(
                trace,
                wanted.logits(),
                targets(labels.pick(wanted.nodes()), wanted.nodes().length, wanted.rows()),
                1f / train.length,
                classWeights);
    }

    /** @param targets as {@link #targets} has them */
    static Loss trace(Trace trace, Tensor logits, Buffer targets, float weight, Buffer classWeights) {
        int rows = logits.rows();
        int columns = logits.columns();
        boolean multi = targets.element() == Element.FLOAT;
        Buffer computed = trace.compute(logits);
        Buffer gradient = Buffer.scratch(Element.FLOAT, computed.length());
        Buffer terms = Buffer.scratch(Element.FLOAT, multi ? computed.length() : rows);
        trace.add(
                multi
                        ? new SigmoidLoss(
                                computed, targets, weight / columns, classWeights, rows, columns, terms, gradient)
                        : new SoftmaxLoss(computed, targets, weight, classWeights, rows, columns, terms, gradient));
        Buffer value = Buffer.state(Element.FLOAT, 1);
        trace.add(new ColumnSum(terms, terms.length(), 1, value));
        return new Loss(value, new Gradients(logits, Tensor.of(gradient, rows, columns)));
    }

    /** A constant with each node's class, or its row of zeros and ones; and -1 for a node that does not train. */
    static Buffer targets(Labels labels, int nodes, int[] train) {
        return switch (labels) {
            case Labels.Classes single -> {
                int[] targets = new int[nodes];
                Arrays.fill(targets, -1);
                for (int node : train) {
                    targets[node] = single.classes()[node];
                }
                yield Buffer.constant(targets);
            }
            case Labels.Multi multi -> {
                int columns = multi.names().size();
                float[] targets = new float[multi.values().length];
                Arrays.fill(targets, -1);
                for (int node : train) {
                    System.arraycopy(multi.values(), node * columns, targets, node * columns, columns);
                }
                yield Buffer.constant(targets);
            }
            case Labels.None _ -> throw new IllegalArgumentException("a loss needs labels");
        };
    }
}
