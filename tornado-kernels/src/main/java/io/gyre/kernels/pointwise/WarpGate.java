package io.gyre.kernels.pointwise;

import io.gyre.kernels.Planner;
import io.gyre.kernels.Runs;
import io.gyre.kernels.WarpVariant;
import io.gyre.ptx.Grid;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Task;
import java.util.List;

/** Four elements to a thread, as in {@link WarpPointwise}. */
public final class WarpGate extends WarpVariant<Gate> {
    /** The same kernel, with an addend. */
    public static final class OfSum extends WarpVariant<GatedSum> {
        public OfSum() {
            super(GatedSum.class);
        }

        @Override
        public List<Task> tasks(GatedSum sum, Planner planner) {
            return launch(sum.x(), sum.addend(), sum.gate(), sum.y(), sum.scale(), sum.rows() * sum.columns());
        }
    }

    public WarpGate() {
        super(Gate.class);
    }

    @Override
    public List<Task> tasks(Gate gate, Planner planner) {
        return launch(gate.x(), Buffer.NO_FLOATS, gate.gate(), gate.y(), gate.scale(), gate.rows() * gate.columns());
    }

    private static List<Task> launch(Buffer x, Buffer addend, Buffer gate, Buffer y, float scale, int length) {
        return List.of(Task.warps(
                WarpGate.class,
                "apply",
                Math.ceilDiv(length, 4 * WarpPointwise.THREADS),
                WarpPointwise.THREADS,
                x,
                addend,
                gate,
                y,
                addend.isPresent(),
                scale,
                length));
    }

    static void apply(float[] x, float[] addend, float[] gate, float[] y, boolean adds, float scale, int length) {
        int at = 4 * (Grid.block() * WarpPointwise.THREADS + Grid.thread());
        float[][] quads = new float[3][4];
        Runs.load(quads[0], x, at, length - at, length);
        Runs.load(quads[1], addend, at, adds ? length - at : 0, length);
        Runs.load(quads[2], gate, at, length - at, length);
        for (int i = 0; i < 4; i++) {
            quads[0][i] = quads[2][i] > 0f ? (quads[0][i] + quads[1][i]) * scale : 0f;
        }
        Runs.store(y, at, quads[0], length - at, length);
    }
}
