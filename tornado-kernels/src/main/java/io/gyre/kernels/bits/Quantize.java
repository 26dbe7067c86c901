package io.gyre.kernels.bits;

import io.gyre.kernels.Operation;
import io.gyre.kernels.quantize.RowUnits;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;

/** Rounds x to codes and packs them. Units by rows are measured as {@link RowUnits} does; those by columns are given. */
public record Quantize(Buffer x, Codes codes) implements Operation.Fused {
    public Quantize {
        x.require("x", Element.FLOAT, (long) codes.rows() * codes.columns());
    }

    @Override
    public List<Task.Loop> definitions() {
        return codes.from(x);
    }

    @Override
    public List<Output> outputs() {
        return codes.outputs();
    }
}
