package io.gyre.kernels.pointwise;

import io.gyre.kernels.HostVariant;
import io.gyre.kernels.Lanes;
import io.gyre.kernels.Planner;
import io.gyre.runtime.Task;
import java.util.List;

/** Blends instead of branching, since a CPU cannot predict a dropout mask. */
public final class VectorGate extends HostVariant<Gate> {
    public VectorGate() {
        super(Gate.class, "vector");
    }

    @Override
    public List<Task> tasks(Gate gate, Planner planner) {
        return List.of(Task.loop(
                Loops.class,
                "apply",
                (long) gate.rows() * gate.columns(),
                gate.x(),
                gate.gate(),
                gate.y(),
                gate.scale()));
    }

    static final class Loops {
        private Loops() {}

        static void apply(int first, int count, float[] x, float[] gate, float[] y, float scale) {
            int whole = Lanes.FLOATS.loopBound(count);
            for (int at = first; at < first + whole; at += Lanes.COUNT) {
                Lanes.all(0)
                        .blend(Lanes.load(x, at).mul(scale), Lanes.all(0).lt(Lanes.load(gate, at)))
                        .intoArray(y, at);
            }
            Gate.apply(first + whole, count - whole, x, gate, y, scale);
        }
    }
}
