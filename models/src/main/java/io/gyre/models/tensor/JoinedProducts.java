package io.gyre.models.tensor;

import io.gyre.kernels.Operation;
import io.gyre.kernels.pointwise.JoinColumns;
import io.gyre.runtime.Buffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** a1 b1 + a2 b2 as the one product [a1 a2] [b1; b2], which writes the result once and needs no sum. */
final class JoinedProducts {
    /** With fewer values in the result, the launches that join and split cost more than they save. */
    private static final long LEAST_VALUES = 1 << 22;

    private JoinedProducts() {}

    /** The joined product, if x and y are products whose left sides cost little to join. */
    static Optional<Tensor> of(Tensor x, Tensor y) {
        if (!(x.node() instanceof Products.Matrix(boolean transposeA, boolean transposeB))
                || transposeA
                || !x.node().equals(y.node())) {
            return Optional.empty();
        }
        Tensor first = x.input(0);
        Tensor second = y.input(0);
        Optional<Tensor> fused = BlockMatrix.beside(second, first);
        if (fused.isPresent()) {
            return Optional.of(fused.get().times(stacked(y.input(1), x.input(1))));
        }
        long depth = (long) first.columns() + second.columns();
        // Constants are joined once, but the copy takes memory. The factors of a gradient are joined in every step.
        boolean cheap = transposeB
                ? 2 * depth <= x.columns()
                : first.isConstant() && second.isConstant() && depth <= x.columns();
        if (!cheap
                || first.equals(second)
                || x.input(1).equals(y.input(1))
                || (long) x.rows() * x.columns() < LEAST_VALUES) {
            return Optional.empty();
        }
        Tensor weights = transposeB ? beside(x.input(1), y.input(1)) : stacked(x.input(1), y.input(1));
        return Optional.of(Products.Matrix.of(beside(first, second), false, weights, transposeB));
    }

    private static Tensor stacked(Tensor top, Tensor bottom) {
        return Tensor.derived(top.rows() + bottom.rows(), top.columns(), new Stacked(), top, bottom);
    }

    private static Tensor beside(Tensor left, Tensor right) {
        return Tensor.derived(left.rows(), left.columns() + right.columns(), new Beside(), left, right);
    }

    private record Beside() implements Node {
        @Override
        public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
            return new JoinColumns(
                    inputs.get(0),
                    inputs.get(1),
                    self.rows(),
                    self.input(0).columns(),
                    self.input(1).columns(),
                    result);
        }
    }

    private record Stacked() implements Node {
        @Override
        public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
            return new JoinColumns(
                    inputs.get(0),
                    inputs.get(1),
                    1,
                    self.input(0).rows() * self.columns(),
                    self.input(1).rows() * self.columns(),
                    result);
        }

        @Override
        public Tensor gradient(Tensor self, int input, Tensor upstream) {
            int split = self.input(0).rows();
            return upstream.gather(Buffer.constant(
                    (input == 0 ? IntStream.range(0, split) : IntStream.range(split, self.rows())).toArray()));
        }
    }
}
