package io.gyre.kernels.pointwise;

import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import io.gyre.kernels.HostVariant;
import io.gyre.kernels.Keys;
import io.gyre.kernels.Lanes;
import io.gyre.kernels.Planner;
import io.gyre.runtime.Task;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/** A thread takes whole rows, a vector at a time. The last vector of a row may overlap the one before. That of a narrower row reaches into the next rows, which are then written over, so the definition does a thread's last few. */
public final class VectorPointwise extends HostVariant<Pointwise> {
    public VectorPointwise() {
        super(Pointwise.class, "vector");
    }

    @Override
    public boolean supports(Pointwise pointwise, Planner planner) {
        return pointwise.columns() > 0;
    }

    @Override
    public List<Task> tasks(Pointwise pointwise, Planner planner) {
        return List.of(pointwise.loop(Loops.class, pointwise.rows()));
    }

    static final class Loops {
        private static final VectorSpecies<Integer> INTS = Lanes.FLOATS.withLanes(int.class);
        private static final int[] LANE_KEYS =
                IntStream.range(0, Lanes.COUNT).map(lane -> lane * Keys.STRIDE).toArray();

        private Loops() {}

        static void apply(
                int first,
                int count,
                float[] x,
                float[] addend,
                float[] bias,
                int[] random,
                int[] nodes,
                float[] y,
                int columns,
                boolean adds,
                boolean biased,
                boolean relu,
                boolean renumbered,
                int site,
                int threshold,
                float scale) {
            float[] padded = columns < Lanes.COUNT ? Arrays.copyOf(bias, Lanes.COUNT) : bias;
            int end = first + Math.max(0, count - (Lanes.COUNT - 1) / columns);
            for (int row = first; row < end; row++) {
                int rowKey = Keys.of(random[0], random[1], site, renumbered ? nodes[row] : row);
                for (int next = 0; next < columns; next += Lanes.COUNT) {
                    int column = Math.max(0, Math.min(next, columns - Lanes.COUNT));
                    int at = row * columns + column;
                    FloatVector value = Lanes.load(x, at);
                    if (adds) {
                        value = value.add(Lanes.load(addend, at));
                    }
                    if (biased) {
                        value = value.add(Lanes.load(padded, column));
                    }
                    if (relu) {
                        value = value.blend(0f, value.lt(0f));
                    }
                    if (threshold > 0) {
                        // Dropout.draw, on a vector. In a method of its own, the JIT would box it.
                        IntVector hash = IntVector.fromArray(INTS, LANE_KEYS, 0).add(rowKey + column * Keys.STRIDE);
                        hash = hash.lanewise(XOR, hash.lanewise(LSHR, 16)).mul(Keys.FIRST_MULTIPLIER);
                        hash = hash.lanewise(XOR, hash.lanewise(LSHR, 13)).mul(Keys.SECOND_MULTIPLIER);
                        hash = hash.lanewise(XOR, hash.lanewise(LSHR, 16)).lanewise(LSHR, 8);
                        value = value.mul(scale).blend(0f, hash.lt(threshold).cast(Lanes.FLOATS));
                    }
                    value.intoArray(y, at);
                }
            }
            Pointwise.apply(
                    end * columns,
                    (first + count - end) * columns,
                    x,
                    addend,
                    bias,
                    random,
                    nodes,
                    y,
                    columns,
                    adds,
                    biased,
                    relu,
                    renumbered,
                    site,
                    threshold,
                    scale);
        }
    }
}
