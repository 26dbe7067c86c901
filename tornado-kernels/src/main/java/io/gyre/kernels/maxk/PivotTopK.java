package io.gyre.kernels.maxk;

import io.gyre.kernels.HostVariant;
import io.gyre.kernels.Planner;
import io.gyre.runtime.Task;
import java.util.List;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** A thread takes whole rows, and bisects for the {@link Pivot}, counting with vectors. */
public final class PivotTopK extends HostVariant<TopK> {
    public PivotTopK() {
        super(TopK.class, "pivot");
    }

    @Override
    public List<Task> tasks(TopK top, Planner planner) {
        return List.of(Task.loop(PivotTopK.class, "select", top.pattern().rows(), top.arguments()));
    }

    static void select(
            int first,
            int count,
            float[] x,
            float[] addend,
            float[] bias,
            float[] values,
            int[] columns,
            int width,
            int k,
            boolean adds,
            boolean biased) {
        float[] own = new float[width];
        int[] keys = new int[width];
        int[] kept = new int[width + 1];
        for (int row = first; row < first + count; row++) {
            int low = Integer.MAX_VALUE;
            int high = Integer.MIN_VALUE;
            for (int column = 0; column < width; column++) {
                own[column] = TopK.input(x, addend, bias, row * width + column, column, adds, biased);
                keys[column] = Pivot.key(own[column]);
                low = Math.min(low, keys[column]);
                high = Math.max(high, keys[column]);
            }
            for (int round = 0; low < high; round++) {
                int middle = Pivot.between(low, high, round);
                int reached = Counting.reaching(keys, middle);
                low = reached >= k ? middle : low;
                high = reached > k ? high : middle - 1;
            }
            int ties = k - Counting.reaching(keys, low + 1);
            for (int column = 0, slot = 0; column < width; column++) {
                kept[slot] = column;
                slot += reaches(keys[column], ties > 0 ? low : low + 1);
                ties -= keys[column] == low ? 1 : 0;
            }
            for (int slot = 0; slot < k; slot++) {
                values[row * k + slot] = own[kept[slot]];
                Pattern.append(columns, row, slot, kept[slot], width, k);
            }
        }
    }

    /** A class of its own, so that only the CPU loads the Vector API. */
    private static final class Counting {
        private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;

        static int reaching(int[] keys, int bar) {
            int reached = 0;
            int at = 0;
            for (; at < INTS.loopBound(keys.length); at += INTS.length()) {
                reached += IntVector.fromArray(INTS, keys, at)
                        .compare(VectorOperators.GE, bar)
                        .trueCount();
            }
            for (; at < keys.length; at++) {
                reached += reaches(keys[at], bar);
            }
            return reached;
        }
    }

    /** 1 or 0, without a branch. */
    private static int reaches(int key, int bar) {
        return Math.min(Math.max(key, bar - 1), bar) - (bar - 1);
    }
}
