package io.gyre.kernels.pointwise;

import io.gyre.kernels.Planner;
import io.gyre.kernels.Storage;
import io.gyre.kernels.WarpVariant;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Task;
import java.util.List;

/** {@link Elementwise}, on the whole matrix as one row. */
public final class WarpGate extends WarpVariant<Gate> {
    /** The same, with an addend. */
    public static final class OfSum extends WarpVariant<GatedSum> {
        public OfSum() {
            super(GatedSum.class);
        }

        @Override
        public List<Buffer> halves(GatedSum sum) {
            return Storage.canHold(sum.columns()) ? List.of(sum.x(), sum.addend(), sum.gate(), sum.y()) : List.of();
        }

        @Override
        public List<Task> tasks(GatedSum sum, Planner planner) {
            return launch(
                    new Gate(sum.x(), sum.gate(), sum.scale(), sum.rows(), sum.columns(), sum.y()),
                    sum.addend(),
                    planner);
        }
    }

    public WarpGate() {
        super(Gate.class);
    }

    @Override
    public List<Buffer> halves(Gate gate) {
        return Storage.canHold(gate.columns()) ? List.of(gate.x(), gate.gate(), gate.y()) : List.of();
    }

    @Override
    public List<Task> tasks(Gate gate, Planner planner) {
        return launch(gate, Buffer.NO_FLOATS, planner);
    }

    private static List<Task> launch(Gate gate, Buffer addend, Planner planner) {
        Storage storage = planner.storage();
        int length = gate.rows() * gate.columns();
        return new Elementwise(
                        storage.of(gate.x(), length),
                        storage.of(addend, length),
                        Buffer.NO_FLOATS,
                        false,
                        Dropout.NONE,
                        Buffer.NO_FLOATS,
                        storage.of(gate.gate(), length),
                        gate.scale(),
                        1,
                        length)
                .tasks(storage.of(gate.y(), length), planner.device());
    }
}
