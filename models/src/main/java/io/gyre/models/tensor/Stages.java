package io.gyre.models.tensor;

import io.gyre.kernels.Operation;
import io.gyre.kernels.pointwise.Dropout;
import io.gyre.kernels.pointwise.Gate;
import io.gyre.kernels.pointwise.GatedSum;
import io.gyre.kernels.pointwise.Pointwise;
import io.gyre.runtime.Buffer;
import java.util.List;
import java.util.stream.Stream;

/**
 * dropout(relu(x + addend + bias)), where the inputs are x, then the addend and the bias if they are there. A new stage
 * joins the pass of its input whenever it comes later in that order.
 */
record Stages(boolean adds, boolean biased, boolean relu, Dropout dropout) implements Node {
    private static final Stages NONE = new Stages(false, false, false, Dropout.NONE);

    private static final Stages SUM = new Stages(true, false, false, Dropout.NONE);

    static Tensor plus(Tensor x, Tensor other) {
        Stages onlyBias = new Stages(false, true, false, Dropout.NONE);
        if (onlyBias.equals(x.node())) {
            return plusRow(sum(x.input(0), other), x.input(1));
        }
        if (onlyBias.equals(other.node())) {
            return plus(other, x);
        }
        return sum(x, other);
    }

    private static Tensor sum(Tensor x, Tensor other) {
        return JoinedProducts.of(x, other)
                .or(() -> BlockMatrix.sum(x, other))
                .orElseGet(() -> SUM.over(x, Stream.of(x, other)));
    }

    static Tensor plusRow(Tensor x, Tensor row) {
        Stages open = x.node() instanceof Stages done && !done.biased && done.isLinear() ? done : NONE;
        return new Stages(open.adds, true, false, Dropout.NONE).over(x, Stream.concat(open.inputs(x), Stream.of(row)));
    }

    static Tensor relu(Tensor x) {
        Stages open = x.node() instanceof Stages done && done.isLinear() ? done : NONE;
        return new Stages(open.adds, open.biased, true, Dropout.NONE).over(x, open.inputs(x));
    }

    static Tensor dropout(Tensor x, Dropout dropout) {
        Stages open = x.node() instanceof Stages done && !done.changes() ? done : NONE;
        return new Stages(open.adds, open.biased, open.relu, dropout).over(x, open.inputs(x));
    }

    /** Whether the expression shows that no value is negative. */
    static boolean isNonNegative(Tensor x) {
        return x.node() instanceof Stages stages
                && (stages.relu || (!stages.biased && x.inputs().stream().allMatch(Stages::isNonNegative)));
    }

    private Stream<Tensor> inputs(Tensor x) {
        return equals(NONE) ? Stream.of(x) : x.inputs().stream();
    }

    private Tensor over(Tensor like, Stream<Tensor> inputs) {
        return Tensor.derived(like.rows(), like.columns(), this, inputs.toArray(Tensor[]::new));
    }

    boolean isLinear() {
        return !relu && !changes();
    }

    @Override
    public boolean changes() {
        return dropout.rate() > 0;
    }

    @Override
    public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
        Buffer addend = adds ? inputs.get(1) : Buffer.NO_FLOATS;
        Buffer bias = biased ? inputs.getLast() : Buffer.NO_FLOATS;
        return new Pointwise(inputs.getFirst(), addend, bias, relu, dropout, self.rows(), self.columns(), result);
    }

    @Override
    public Tensor gradient(Tensor self, int input, Tensor upstream) {
        Tensor ofSum;
        if (relu) {
            Stream<Tensor> terms = SUM.equals(upstream.node()) ? upstream.inputs().stream() : Stream.of(upstream);
            ofSum = BlockMatrix.gated(upstream, self, dropout.scale())
                    .orElseGet(() -> Tensor.derived(
                            self.rows(),
                            self.columns(),
                            new Gated(dropout.scale()),
                            Stream.concat(terms, Stream.of(self)).toArray(Tensor[]::new)));
        } else {
            ofSum = changes() ? dropout(upstream, dropout) : upstream;
        }
        return biased && input == self.inputs().size() - 1 ? ofSum.columnSums() : ofSum;
    }

    /** The inputs are one term or two, and the gate. */
    private record Gated(float scale) implements Node {
        @Override
        public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
            return inputs.size() == 3
                    ? new GatedSum(
                            inputs.get(0), inputs.get(1), inputs.get(2), scale, self.rows(), self.columns(), result)
                    : new Gate(inputs.get(0), inputs.get(1), scale, self.rows(), self.columns(), result);
        }
    }
}
