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
 * The mean cross-entropy over the training nodes: softmax for classes, sigmoid for multiple labels.
 *
 * @param value one float of state
 */
record Loss(Buffer value, Gradients gradients) {
    static Loss trace(Trace trace, Tensor logits, Labels labels, int[] train) {
        int rows = logits.rows();
        int columns = logits.columns();
        Buffer computed = trace.compute(logits);
        Buffer gradient = Buffer.scratch(Element.FLOAT, computed.length());
        Buffer terms = Buffer.scratch(Element.FLOAT, labels instanceof Labels.Multi ? computed.length() : rows);
        switch (labels) {
            case Labels.Classes single -> {
                int[] targets = new int[rows];
                Arrays.fill(targets, -1);
                for (int node : train) {
                    targets[node] = single.classes()[node];
                }
                trace.add(new SoftmaxLoss(
                        computed, Buffer.constant(targets), 1f / train.length, rows, columns, terms, gradient));
            }
            case Labels.Multi multi -> {
                float[] targets = new float[computed.length()];
                Arrays.fill(targets, -1);
                for (int node : train) {
                    System.arraycopy(multi.values(), node * columns, targets, node * columns, columns);
                }
                trace.add(new SigmoidLoss(
                        computed,
                        Buffer.constant(targets),
                        1f / train.length / columns,
                        rows,
                        columns,
                        terms,
                        gradient));
            }
            case Labels.None _ -> throw new IllegalArgumentException("a loss needs labels");
        }
        Buffer value = Buffer.state(Element.FLOAT, 1);
        trace.add(new ColumnSum(terms, terms.length(), 1, value));
        return new Loss(value, new Gradients(logits, Tensor.of(gradient, rows, columns)));
    }
}
