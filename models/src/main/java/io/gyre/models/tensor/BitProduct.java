package io.gyre.models.tensor;

import io.gyre.kernels.Operation;
import io.gyre.kernels.bits.BitAdjacency;
import io.gyre.kernels.bits.BitGemm;
import io.gyre.kernels.bits.BitSpmm;
import io.gyre.kernels.bits.Codes;
import io.gyre.kernels.bits.Epilogue;
import io.gyre.kernels.bits.Rescaling;
import io.gyre.runtime.Buffer;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An integer product with its epilogue: {@code left} or else the {@code adjacency}, times {@code right}.
 *
 * @param form that of the result's codes, or null for real values
 * @param units those of the result's columns, if it is coded by columns
 */
record BitProduct(
        @Nullable Packed left,
        @Nullable BitAdjacency adjacency,
        Packed right,
        Buffer rowScale,
        @Nullable Tensor addend,
        @Nullable Tensor bias,
        boolean relu,
        Packed.@Nullable Form form,
        @Nullable Tensor units)
        implements Node {
    static BitProduct of(Packed left, Packed right, Buffer rowScale) {
        return new BitProduct(left, null, right, rowScale, null, null, false, null, null);
    }

    static BitProduct of(BitAdjacency adjacency, Packed right, Buffer rowScale) {
        return new BitProduct(null, adjacency, right, rowScale, null, null, false, null, null);
    }

    /** The product that gives h, if h is one, or only adds to one and applies ReLU. */
    static Optional<BitProduct> behind(Tensor h) {
        if (h.node() instanceof Stages stages && !stages.changes() && h.input(0).node() instanceof BitProduct product) {
            return Optional.of(new BitProduct(
                    product.left,
                    product.adjacency,
                    product.right,
                    product.rowScale,
                    stages.adds() ? h.input(1) : null,
                    stages.biased() ? h.inputs().getLast() : null,
                    stages.relu(),
                    null,
                    null));
        }
        return h.node() instanceof BitProduct product ? Optional.of(product) : Optional.empty();
    }

    Tensor reals() {
        return tensor(
                left != null ? left.form().rows() : right.form().rows(),
                right.form().columns());
    }

    Packed packedByRows(Packed.Form wanted) {
        Tensor rowUnits = coded(wanted, null).tensor(wanted.rows(), 1);
        return new Packed(rowUnits, rowUnits, wanted);
    }

    Packed packedByColumns(Packed.Form wanted, Tensor columnUnits) {
        return new Packed(coded(wanted, columnUnits).tensor(0, 0), columnUnits, wanted);
    }

    private BitProduct coded(Packed.Form wanted, @Nullable Tensor columnUnits) {
        return new BitProduct(left, adjacency, right, rowScale, addend, bias, relu, wanted, columnUnits);
    }

    private Tensor tensor(int rows, int columns) {
        Tensor[] inputs = Stream.of(
                        left == null ? null : left.source(), right.source(), right.units(), addend, bias, units)
                .filter(Objects::nonNull)
                .toArray(Tensor[]::new);
        return Tensor.derived(rows, columns, this, inputs);
    }

    @Override
    public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
        Function<@Nullable Tensor, Buffer> bufferOf = tensor ->
                tensor == null ? Buffer.NO_FLOATS : inputs.get(self.inputs().indexOf(tensor));
        Codes x = right.form().with(bufferOf.apply(right.units()));
        Buffer rowUnits = bufferOf.apply(left == null ? null : left.units());
        Rescaling rescaling =
                new Rescaling(rowUnits, rowScale, x.units(), bufferOf.apply(addend), bufferOf.apply(bias), relu);
        Epilogue epilogue = form == null
                ? new Epilogue.Reals(rescaling, result)
                : new Epilogue.Requantized(rescaling, form.with(form.byRow() ? result : bufferOf.apply(units)));
        return left == null
                ? new BitSpmm(Objects.requireNonNull(adjacency), x, epilogue)
                : new BitGemm(left.form().with(rowUnits).operand(), x.operand(), epilogue);
    }
}
