package io.gyre.kernels.spmm;

import io.gyre.kernels.Lanes;
import java.util.Arrays;
import jdk.incubator.vector.FloatVector;

/**
 * One CPU thread's sum of multiples of rows of x. Rows are collected into runs, which stay in the L1 cache while they are summed in
 * registers, four vectors of columns at a time. A row's last vector may reach into the next row, and those lanes are dropped.
 */
public final class RowSum {
    private static final int RUN = 32;

    /** After so many runs the sums move into doubles, which bounds the rounding error of a hub. */
    private static final int RUNS_IN_FLOATS = 64;

    /** A {@link SparseMatrix}'s arrays. If {@code picked}, its column k stands for the row {@code picks[k]} of x. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Edges(
            int[] sources,
            float[] weights,
            float[] columnScale,
            SparseMatrix.Parts parts,
            int[] picks,
            boolean picked) {}

    private final float[] x;
    private final int width;

    /** From this element on, a vector would pass the end of x, and is loaded from a padded copy. */
    private final int lastVector;

    private final float[] end;

    private final int[] starts = new int[RUN];
    private final float[] factors = new float[RUN];
    private final float[] sums;
    private final float[] zeros;
    private final double[] earlier;
    private int terms;
    private int runs;
    private boolean hasEarlier;

    /** @param width the columns to sum, from each start on */
    public RowSum(float[] x, int width) {
        this.x = x;
        this.width = width;
        lastVector = Math.max(0, x.length - Lanes.COUNT);
        end = Arrays.copyOfRange(x, lastVector, lastVector + 2 * Lanes.COUNT);
        sums = new float[Math.ceilDiv(width, Lanes.COUNT) * Lanes.COUNT];
        zeros = new float[sums.length];
        earlier = new double[width];
    }

    public void add(int start, float factor) {
        starts[terms] = start;
        factors[terms++] = factor;
        if (terms == RUN) {
            endRun();
        }
    }

    /** Adds a row of x for each edge in this range. */
    public void add(Edges edges, int from, int to, float scale) {
        for (int edge = from; edge < to; ) {
            int count = Math.min(to - edge, RUN - terms);
            for (int i = 0; i < count; i++) {
                int source = edges.sources[edge + i];
                float factor = edges.parts.weighted() ? scale * edges.weights[edge + i] : scale;
                starts[terms + i] = (edges.picked ? edges.picks[source] : source) * width;
                factors[terms + i] = edges.parts.scalesColumns() ? factor * edges.columnScale[source] : factor;
            }
            edge += count;
            terms += count;
            if (terms == RUN) {
                endRun();
            }
        }
    }

    /** Writes the sum, and starts a new one. */
    public void moveTo(float[] out, int at) {
        endRun();
        System.arraycopy(sums, 0, out, at, width);
        if (hasEarlier) {
            for (int column = 0; column < width; column++) {
                out[at + column] += (float) earlier[column];
            }
            Arrays.fill(earlier, 0);
        }
        hasEarlier = false;
        runs = 0;
    }

    private void endRun() {
        if (runs == RUNS_IN_FLOATS) {
            Arrays.setAll(earlier, column -> earlier[column] + sums[column]);
            hasEarlier = true;
            runs = 0;
        }
        float[] before = runs++ == 0 ? zeros : sums;
        int column = 0;
        for (; column + 4 * Lanes.COUNT <= width; column += 4 * Lanes.COUNT) {
            addFourVectors(before, column);
        }
        for (; column < sums.length; column += Lanes.COUNT) {
            addVector(before, column);
        }
        terms = 0;
    }

    private void addFourVectors(float[] before, int column) {
        FloatVector sum0 = Lanes.all(0);
        FloatVector sum1 = sum0;
        FloatVector sum2 = sum0;
        FloatVector sum3 = sum0;
        for (int i = 0; i < terms; i++) {
            FloatVector factor = Lanes.all(factors[i]);
            int from = starts[i] + column;
            sum0 = Lanes.load(x, from).fma(factor, sum0);
            sum1 = Lanes.load(x, from + Lanes.COUNT).fma(factor, sum1);
            sum2 = Lanes.load(x, from + 2 * Lanes.COUNT).fma(factor, sum2);
            sum3 = Lanes.load(x, from + 3 * Lanes.COUNT).fma(factor, sum3);
        }
        Lanes.load(before, column).add(sum0).intoArray(sums, column);
        Lanes.load(before, column + Lanes.COUNT).add(sum1).intoArray(sums, column + Lanes.COUNT);
        Lanes.load(before, column + 2 * Lanes.COUNT).add(sum2).intoArray(sums, column + 2 * Lanes.COUNT);
        Lanes.load(before, column + 3 * Lanes.COUNT).add(sum3).intoArray(sums, column + 3 * Lanes.COUNT);
    }

    private void addVector(float[] before, int column) {
        FloatVector sum = Lanes.all(0);
        for (int i = 0; i < terms; i++) {
            int from = starts[i] + column;
            sum = Lanes.load(from < lastVector ? x : end, from < lastVector ? from : from - lastVector)
                    .fma(Lanes.all(factors[i]), sum);
        }
        Lanes.load(before, column).add(sum).intoArray(sums, column);
    }
}
