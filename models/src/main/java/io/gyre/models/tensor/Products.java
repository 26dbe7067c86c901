package io.gyre.models.tensor;

import io.gyre.kernels.Operation;
import io.gyre.kernels.dense.Dense;
import io.gyre.kernels.pointwise.Product;
import io.gyre.kernels.reduce.ColumnSum;
import io.gyre.kernels.spmm.Spmm;
import io.gyre.runtime.Buffer;
import java.util.List;

/** The nodes that are linear in each input. */
final class Products {
    private Products() {}

    /** Only gradients transpose an operand, and nothing differentiates a gradient. */
    record Matrix(boolean transposeA, boolean transposeB) implements Node {
        static Tensor of(Tensor a, boolean transposeA, Tensor b, boolean transposeB) {
            return Tensor.derived(
                    transposeA ? a.columns() : a.rows(),
                    transposeB ? b.rows() : b.columns(),
                    new Matrix(transposeA, transposeB),
                    a,
                    b);
        }

        @Override
        public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
            int depth = transposeA ? self.input(0).rows() : self.input(0).columns();
            return new Dense(
                    inputs.get(0), transposeA, inputs.get(1), transposeB, self.rows(), self.columns(), depth, result);
        }

        @Override
        public Tensor gradient(Tensor self, int input, Tensor upstream) {
            return input == 0 ? of(upstream, false, self.input(1), true) : of(self.input(0), true, upstream, false);
        }
    }

    record Sparse(SparseOperator operator) implements Node {
        @Override
        public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
            return new Spmm(operator.matrix(), inputs.getFirst(), self.columns(), result);
        }

        @Override
        public Tensor gradient(Tensor self, int input, Tensor upstream) {
            return Kept.sparsely(operator.transposed().apply(upstream));
        }
    }

    /** @param broadcast whether the second input is one row */
    record Elements(boolean broadcast) implements Node {
        @Override
        public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
            return new Product(inputs.get(0), inputs.get(1), broadcast, self.rows(), self.columns(), result);
        }

        @Override
        public Tensor gradient(Tensor self, int input, Tensor upstream) {
            if (input == 0) {
                return Tensor.derived(self.rows(), self.columns(), this, upstream, self.input(1));
            }
            Tensor terms = Tensor.derived(self.rows(), self.columns(), new Elements(false), upstream, self.input(0));
            return broadcast ? terms.columnSums() : terms;
        }
    }

    record Sums() implements Node {
        @Override
        public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
            return new ColumnSum(inputs.getFirst(), self.input(0).rows(), self.columns(), result);
        }
    }
}
