package io.gyre.models.tensor;

import io.gyre.kernels.Operation;
import io.gyre.kernels.norm.RowMoments;
import io.gyre.kernels.norm.RowProjections;
import io.gyre.kernels.norm.Standardize;
import io.gyre.kernels.norm.StandardizeGradient;
import io.gyre.runtime.Buffer;
import java.util.List;

/** A row less its mean, over its standard deviation. The inputs are the rows and their moments. */
record Standardized() implements Node {
    static Tensor of(Tensor x) {
        return Tensor.derived(
                x.rows(), x.columns(), new Standardized(), x, Tensor.derived(x.rows(), 2, new Moments(), x));
    }

    @Override
    public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
        return new Standardize(inputs.get(0), inputs.get(1), self.rows(), self.columns(), result);
    }

    /** The gradient of the rows already accounts for what flows through their moments. */
    @Override
    public boolean passesGradientTo(int input) {
        return input == 0;
    }

    @Override
    public Tensor gradient(Tensor self, int input, Tensor upstream) {
        Tensor projections = Tensor.derived(self.rows(), 2, new Projections(), upstream, self);
        return Tensor.derived(self.rows(), self.columns(), new Backward(), upstream, self, self.input(1), projections);
    }

    private record Moments() implements Node {
        @Override
        public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
            return new RowMoments(inputs.getFirst(), self.rows(), self.input(0).columns(), result);
        }
    }

    private record Projections() implements Node {
        @Override
        public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
            return new RowProjections(
                    inputs.get(0), inputs.get(1), self.rows(), self.input(0).columns(), result);
        }
    }

    private record Backward() implements Node {
        @Override
        public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
            return new StandardizeGradient(
                    inputs.get(0), inputs.get(1), inputs.get(2), inputs.get(3), self.rows(), self.columns(), result);
        }
    }
}
