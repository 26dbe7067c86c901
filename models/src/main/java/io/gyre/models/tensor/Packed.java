package io.gyre.models.tensor;

import io.gyre.kernels.Operation;
import io.gyre.kernels.bits.Codes;
import io.gyre.kernels.bits.Quantize;
import io.gyre.kernels.quantize.Coding;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import java.util.List;

/**
 * A matrix of codes in an expression. Its words are in buffers of its own, which computing {@code source} fills.
 *
 * @param units by rows, this is {@code source} itself
 */
record Packed(Tensor source, Tensor units, Form form) {
    /** All of the codes but their units. */
    record Form(int rows, int columns, Coding coding, boolean byRow, Buffer planes, Buffer fields) {
        static Form scratch(Tensor like, Coding coding, boolean byRow, boolean planes, boolean fields) {
            long words =
                    Codes.layout(like.rows(), like.columns(), coding, byRow).words();
            return new Form(
                    like.rows(),
                    like.columns(),
                    coding,
                    byRow,
                    planes ? Buffer.scratch(Element.INT, words) : Buffer.NO_INTS,
                    fields
                            ? Buffer.scratch(Element.INT, Codes.fieldWords(like.rows(), like.columns(), coding))
                            : Buffer.NO_INTS);
        }

        Codes with(Buffer units) {
            return new Codes(rows, columns, coding, byRow, units, planes, fields);
        }
    }

    /** Codes that are filled before the expression is computed. */
    static Packed stored(Codes codes) {
        Tensor units = Tensor.of(codes.units(), codes.byRow() ? codes.rows() : 1, codes.byRow() ? 1 : codes.columns());
        return new Packed(
                units,
                units,
                new Form(codes.rows(), codes.columns(), codes.coding(), codes.byRow(), codes.planes(), codes.fields()));
    }

    /** The rows of x, quantized in a pass of their own. */
    static Packed rowsOf(Tensor x, Form form) {
        Tensor units = Tensor.derived(x.rows(), 1, new Quantizing(form), x);
        return new Packed(units, units, form);
    }

    private record Quantizing(Form form) implements Node {
        @Override
        public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
            return new Quantize(inputs.getFirst(), form.with(result));
        }
    }
}
