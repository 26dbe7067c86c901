package io.gyre.kernels.quantize;

import static jdk.incubator.vector.VectorOperators.F2I;
import static jdk.incubator.vector.VectorOperators.GE;
import static jdk.incubator.vector.VectorOperators.I2F;

import io.gyre.kernels.HostVariant;
import io.gyre.kernels.Lanes;
import io.gyre.kernels.Planner;
import io.gyre.runtime.Task;
import java.util.List;
import jdk.incubator.vector.FloatVector;

/** A thread takes whole rows, a vector at a time, and gives the definition's bits. The last vector of a row may overlap the one before. */
public final class VectorRound extends HostVariant<Round> {
    public VectorRound() {
        super(Round.class, "vector");
    }

    @Override
    public boolean supports(Round round, Planner planner) {
        return round.columns() >= Lanes.COUNT;
    }

    @Override
    public List<Task> tasks(Round round, Planner planner) {
        return List.of(round.loop(Loops.class, round.rows()));
    }

    static final class Loops {
        private Loops() {}

        static void apply(
                int first,
                int count,
                float[] x,
                float[] units,
                float[] gradient,
                float[] y,
                int columns,
                boolean byRow,
                boolean backward,
                int stride,
                int zero,
                int top,
                float origin) {
            float[] densities = new float[byRow ? 0 : columns];
            for (int column = 0; column < densities.length; column++) {
                densities[column] = Coding.density(units[column], stride);
            }
            for (int row = first; row < first + count; row++) {
                float density = byRow ? Coding.density(units[row], stride) : 0f;
                for (int next = 0; next < columns; next += Lanes.COUNT) {
                    int column = Math.min(next, columns - Lanes.COUNT);
                    int at = row * columns + column;
                    FloatVector position = Lanes.load(x, at)
                            .mul(byRow ? Lanes.all(density) : Lanes.load(densities, column))
                            .add(origin);
                    if (backward) {
                        Lanes.all(0)
                                .blend(
                                        Lanes.load(gradient, at),
                                        position.min(Lanes.all(top + 1).sub(position))
                                                .compare(GE, 0f))
                                .intoArray(y, at);
                    } else {
                        FloatVector code = (FloatVector) position.max(0f)
                                .min((float) top)
                                .convert(F2I, 0)
                                .convert(I2F, 0);
                        code.mul((float) stride)
                                .sub((float) zero)
                                .mul(byRow ? Lanes.all(units[row]) : Lanes.load(units, column))
                                .intoArray(y, at);
                    }
                }
            }
        }
    }
}
