package io.gyre.models.tensor;

import io.gyre.kernels.Operation;
import io.gyre.kernels.quantize.Coding;
import io.gyre.kernels.quantize.ColumnNorms;
import io.gyre.kernels.quantize.Round;
import io.gyre.kernels.quantize.RowUnits;
import io.gyre.runtime.Buffer;
import java.util.List;

/** The nearest value that a code stands for. The inputs are the values, their units and, backward, the gradient. */
record Rounded(Coding coding, boolean byRow) implements Node {
    static Tensor byRows(Tensor x, int bits) {
        Coding coding = codingOf(x, bits);
        Tensor units = Tensor.derived(x.rows(), 1, new OfRows(coding), x);
        return Tensor.derived(x.rows(), x.columns(), new Rounded(coding, true), x, units);
    }

    static Tensor byColumns(Tensor x, int bits) {
        return byColumns(x, x, bits);
    }

    /** With the units of another matrix. */
    static Tensor byColumns(Tensor x, Tensor measured, int bits) {
        return Tensor.derived(
                x.rows(), x.columns(), new Rounded(Coding.symmetric(bits), false), x, columnUnits(measured, bits));
    }

    static Tensor columnUnits(Tensor x, int bits) {
        return Tensor.derived(1, x.columns(), new OfColumns(bits), x);
    }

    /** What cannot be negative spends no codes on negative values. */
    static Coding codingOf(Tensor x, int bits) {
        return Stages.isNonNegative(x) ? Coding.unsigned(bits) : Coding.symmetric(bits);
    }

    @Override
    public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
        Buffer gradient = inputs.size() > 2 ? inputs.get(2) : Buffer.NO_FLOATS;
        return new Round(inputs.get(0), inputs.get(1), byRow, coding, gradient, self.rows(), self.columns(), result);
    }

    @Override
    public boolean passesGradientTo(int input) {
        return input == 0;
    }

    @Override
    public Tensor gradient(Tensor self, int input, Tensor upstream) {
        return Tensor.derived(self.rows(), self.columns(), this, self.input(0), self.input(1), upstream);
    }

    private record OfRows(Coding coding) implements Node {
        @Override
        public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
            return new RowUnits(
                    inputs.getFirst(), coding, self.rows(), self.input(0).columns(), result);
        }
    }

    private record OfColumns(int bits) implements Node {
        @Override
        public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
            return ColumnNorms.units(inputs.getFirst(), self.input(0).rows(), self.columns(), bits, result);
        }
    }
}
