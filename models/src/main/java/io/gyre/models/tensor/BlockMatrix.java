package io.gyre.models.tensor;

import io.gyre.kernels.Operation;
import io.gyre.kernels.block.Aggregate;
import io.gyre.kernels.block.Distribute;
import io.gyre.kernels.block.Presence;
import io.gyre.kernels.reduce.ColumnSum;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A sparse matrix from a batch's sources to its targets. There are far fewer targets, so it is applied before any weights.
 *
 * @param longest no row has more entries
 * @param preparation what fills those of its buffers that are derived
 * @param nodes the node of each source, or -1 for padding; absent if there is no padding
 */
public record BlockMatrix(SparseMatrix a, int longest, List<Operation> preparation, Buffer nodes) {
    public Tensor apply(Tensor x) {
        if (x.rows() != a.columns()) {
            throw new IllegalArgumentException("a block of " + a.columns() + " sources cannot aggregate " + x);
        }
        return Tensor.derived(a.rows(), x.columns(), new Aggregating(this, Buffer.NO_INTS, false), x);
    }

    /** The transpose times x. */
    Tensor distribute(Tensor x) {
        return Tensor.derived(a.columns(), x.columns(), new Distributing(this, false, 1), x);
    }

    /** If h aggregates gathered rows, the same without the gather; otherwise h. */
    static Tensor fused(Tensor h) {
        return h.node() instanceof Aggregating plain
                        && !plain.picks.isPresent()
                        && h.input(0).node() instanceof Gathered(Buffer picks)
                ? Tensor.derived(
                        h.rows(),
                        h.columns(),
                        new Aggregating(plain.matrix, picks, false),
                        h.input(0).input(0))
                : h;
    }

    /** The targets' own rows beside their {@link #fused} aggregation, if one kernel can write both. */
    static Optional<Tensor> beside(Tensor own, Tensor aggregated) {
        return own.node() instanceof Gathered(Buffer picks)
                        && aggregated.node() instanceof Aggregating fused
                        && fused.picks.equals(picks)
                        && own.input(0).equals(aggregated.input(0))
                ? Optional.of(Tensor.derived(
                        own.rows(), 2 * own.columns(), new Aggregating(fused.matrix, picks, true), own.input(0)))
                : Optional.empty();
    }

    /** The gradients of an aggregation and of its targets' own rows, as one operation. */
    static Optional<Tensor> sum(Tensor x, Tensor y) {
        Tensor spread = x.node() instanceof Distributing ? x : y;
        Tensor own = x.node() instanceof Distributing ? y : x;
        return spread.node() instanceof Distributing node
                        && spread.inputs().size() == 1
                        && own.node() instanceof FirstRows.Padded
                        && own.input(0).rows() == node.matrix.a.rows()
                ? Optional.of(Tensor.derived(x.rows(), x.columns(), node, spread.input(0), own.input(0)))
                : Optional.empty();
    }

    /** If a gradient comes from an aggregation, the same through a gate, as one operation. */
    static Optional<Tensor> gated(Tensor gradient, Tensor gate, float scale) {
        return gradient.node() instanceof Distributing node && !node.gated
                ? Optional.of(Tensor.derived(
                        gate.rows(),
                        gate.columns(),
                        new Distributing(node.matrix, true, scale),
                        Stream.concat(gradient.inputs().stream(), Stream.of(gate))
                                .toArray(Tensor[]::new)))
                : Optional.empty();
    }

    /** Applies only the column scale. */
    Tensor scaleSources(Tensor x) {
        return a.columnScale().isPresent()
                ? diagonal(a.columnScale(), preparation).apply(x)
                : x;
    }

    /** All but the column scale. */
    BlockMatrix afterScaling() {
        return new BlockMatrix(a.withScales(a.rowScale(), Buffer.NO_FLOATS), longest, preparation, nodes);
    }

    /** A matrix whose columns have the root mean square, or else the largest value, that those of x have without padding. */
    Tensor withoutPadding(Tensor x, boolean rootMeanSquare) {
        if (!nodes.isPresent()) {
            return x;
        }
        Buffer present = Buffer.scratch(Element.FLOAT, x.rows());
        Presence marking = new Presence(nodes, x.rows(), Buffer.NO_FLOATS, present);
        if (!rootMeanSquare) {
            return diagonal(present, List.of(marking)).apply(x);
        }
        Buffer total = Buffer.scratch(Element.FLOAT, 1);
        Buffer weights = Buffer.scratch(Element.FLOAT, x.rows());
        return diagonal(
                        weights,
                        List.of(
                                marking,
                                new ColumnSum(present, x.rows(), 1, total),
                                new Presence(nodes, x.rows(), total, weights)))
                .apply(x);
    }

    private BlockMatrix diagonal(Buffer values, List<Operation> filling) {
        return new BlockMatrix(
                SparseMatrix.of(a.columns(), new int[a.columns() + 1], new int[1])
                        .withDiagonal(values),
                0,
                filling,
                nodes);
    }

    /** See {@link Aggregate}. */
    record Aggregating(BlockMatrix matrix, Buffer picks, boolean joined) implements Node {
        @Override
        public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
            return new Aggregate(
                    matrix.a,
                    matrix.longest,
                    inputs.getFirst(),
                    picks,
                    self.input(0).columns(),
                    joined,
                    result);
        }

        @Override
        public List<Operation> preparation() {
            return matrix.preparation;
        }

        @Override
        public boolean changes() {
            return true;
        }

        @Override
        public boolean isAhead() {
            return picks.isPresent();
        }

        @Override
        public boolean passesGradientTo(int input) {
            return !picks.isPresent();
        }

        @Override
        public Tensor gradient(Tensor self, int input, Tensor upstream) {
            return matrix.distribute(upstream);
        }
    }

    /** The inputs are x, and then the addend and the gate if they are there. */
    private record Distributing(BlockMatrix matrix, boolean gated, float scale) implements Node {
        @Override
        public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
            return new Distribute(
                    matrix.a,
                    inputs.getFirst(),
                    inputs.size() > (gated ? 2 : 1) ? inputs.get(1) : Buffer.NO_FLOATS,
                    gated ? inputs.getLast() : Buffer.NO_FLOATS,
                    scale,
                    self.columns(),
                    result);
        }

        @Override
        public List<Operation> preparation() {
            return matrix.preparation;
        }
    }
}
