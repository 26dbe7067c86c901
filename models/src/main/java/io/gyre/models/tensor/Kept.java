package io.gyre.models.tensor;

import io.gyre.kernels.Engine;
import io.gyre.kernels.Operation;
import io.gyre.kernels.maxk.Expand;
import io.gyre.kernels.maxk.Pattern;
import io.gyre.kernels.maxk.Pick;
import io.gyre.kernels.maxk.Spgemm;
import io.gyre.kernels.maxk.Sspmm;
import io.gyre.kernels.maxk.TopK;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import java.util.List;

/**
 * The nodes of top-k rows. Their values are a tensor of k columns, which the dense result only expands. So dropout,
 * aggregation and their gradients can work on the values alone.
 */
final class Kept {
    private Kept() {}

    /** Aggregating one kept value, forward and backward, takes as long as this many dense columns. */
    static int slotCost(Engine engine) {
        return engine.device().computeCapability() == 0 ? 12 : engine.deterministic() ? 6 : 3;
    }

    /** A sum and a bias just before it join the same pass. */
    static Tensor of(Tensor x, int k) {
        Pattern pattern = new Pattern(
                x.rows(), x.columns(), k, Buffer.scratch(Element.INT, Pattern.words(x.rows(), x.columns(), k)));
        Tensor values = x.node() instanceof Stages stages && stages.isLinear()
                ? Tensor.derived(
                        x.rows(),
                        k,
                        new Selecting(pattern, stages.adds(), stages.biased()),
                        x.inputs().toArray(Tensor[]::new))
                : Tensor.derived(x.rows(), k, new Selecting(pattern, false, false), x);
        return expand(pattern, values);
    }

    static Tensor expand(Pattern pattern, Tensor values) {
        return Tensor.derived(pattern.rows(), pattern.width(), new Expanding(pattern), values);
    }

    static Tensor aggregate(SparseOperator operator, Pattern pattern, Tensor values) {
        return Tensor.derived(operator.rows(), pattern.width(), new Aggregating(operator, pattern), values);
    }

    /** What aggregating x costs in the cheaper way, in dense columns. */
    static int cost(SparseOperator operator, Tensor x) {
        return x.node() instanceof Expanding(Pattern pattern)
                ? (int) Math.min(x.columns(), (long) operator.slotCost() * pattern.k())
                : x.columns();
    }

    /** If h aggregates top-k rows and that is cheaper, the same as a sparse product; otherwise h. */
    static Tensor sparsely(Tensor h) {
        return h.node() instanceof Products.Sparse(SparseOperator operator)
                        && h.input(0).node() instanceof Expanding(Pattern pattern)
                        && cost(operator, h.input(0)) < h.columns()
                ? aggregate(operator, pattern, h.input(0).input(0))
                : h;
    }

    /** It fills the pattern, which every other node here reads later in the same task graph. */
    private record Selecting(Pattern pattern, boolean adds, boolean biased) implements Node {
        @Override
        public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
            return new TopK(
                    inputs.getFirst(),
                    adds ? inputs.get(1) : Buffer.NO_FLOATS,
                    biased ? inputs.getLast() : Buffer.NO_FLOATS,
                    pattern,
                    result);
        }

        @Override
        public Tensor gradient(Tensor self, int input, Tensor upstream) {
            Tensor dense = expand(pattern, upstream);
            return biased && input == self.inputs().size() - 1 ? dense.columnSums() : dense;
        }

        /** The pattern does not outlast a task graph, so this cannot move to the set-up. */
        @Override
        public boolean changes() {
            return true;
        }
    }

    record Expanding(Pattern pattern) implements Node {
        @Override
        public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
            return new Expand(inputs.getFirst(), pattern, result);
        }

        @Override
        public Tensor gradient(Tensor self, int input, Tensor upstream) {
            return Tensor.derived(pattern.rows(), pattern.k(), new Picking(pattern), upstream);
        }
    }

    private record Picking(Pattern pattern) implements Node {
        @Override
        public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
            return new Pick(inputs.getFirst(), pattern, result);
        }
    }

    record Aggregating(SparseOperator operator, Pattern pattern) implements Node {
        @Override
        public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
            return new Spgemm(operator.matrix(), inputs.getFirst(), pattern, result);
        }

        @Override
        public Tensor gradient(Tensor self, int input, Tensor upstream) {
            return Tensor.derived(pattern.rows(), pattern.k(), new Sampling(operator, pattern), upstream);
        }
    }

    private record Sampling(SparseOperator operator, Pattern pattern) implements Node {
        @Override
        public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
            return new Sspmm(operator.transposed().matrix(), operator.matrix(), inputs.getFirst(), pattern, result);
        }
    }
}
