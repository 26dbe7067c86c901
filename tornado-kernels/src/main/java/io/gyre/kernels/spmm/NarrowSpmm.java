package io.gyre.kernels.spmm;

import io.gyre.kernels.HostVariant;
import io.gyre.kernels.Lanes;
import io.gyre.kernels.Planner;
import io.gyre.runtime.Task;
import java.util.Arrays;
import java.util.List;
import jdk.incubator.vector.FloatVector;

/**
 * For rows that fit four vectors, where collecting a {@link RowSum}'s runs would take longer than adding them. A thread sums each
 * {@link Segments segment} in registers. Segments are short, which bounds their rounding.
 */
public final class NarrowSpmm extends HostVariant<Spmm> {
    private static final int LONGEST_SEGMENT = 128;
    private static final int VECTORS = 4;

    public NarrowSpmm() {
        super(Spmm.class, "narrow");
    }

    @Override
    public boolean supports(Spmm spmm, Planner planner) {
        return Segments.canCut(spmm.a()) && spmm.a().isConstant() && spmm.width() <= VECTORS * Lanes.COUNT;
    }

    @Override
    public int preference(Spmm spmm, Planner planner) {
        return 2;
    }

    @Override
    public List<Task> tasks(Spmm spmm, Planner planner) {
        return VectorSpmm.tasks(spmm, Segments.of(spmm.a(), LONGEST_SEGMENT, planner), Loops.class);
    }

    /** Apart, so that the variant loads without the Vector API. */
    static final class Loops {
        private Loops() {}

        static void multiply(
                int first,
                int count,
                int[] segments,
                int[] offsets,
                int[] sources,
                float[] weights,
                float[] diagonal,
                float[] rowScale,
                float[] columnScale,
                float[] x,
                float[] y,
                float[] partials,
                int width,
                SparseMatrix.Parts parts) {
            // A row's vectors reach into the next row, and past the end of x they come from a padded copy.
            int reach = VECTORS * Lanes.COUNT;
            int lastRow = Math.max(0, x.length - reach);
            float[] end = Arrays.copyOfRange(x, lastRow, lastRow + 2 * reach);
            // Stores reach on too. Rows come in order, so up to this call's last they spoil only what is still to be
            // written.
            int owned = count == 0 ? 0 : segments[(first + count - 1) * Segments.FIELDS + Segments.ROW] * width;
            float[] sums = new float[reach];
            boolean weighted = parts.weighted();
            boolean scalesColumns = parts.scalesColumns();
            for (int entry = first * Segments.FIELDS;
                    entry < (first + count) * Segments.FIELDS;
                    entry += Segments.FIELDS) {
                int row = segments[entry + Segments.ROW];
                int start = segments[entry + Segments.START];
                int stop = start + segments[entry + Segments.LENGTH];
                int partial = segments[entry + Segments.PARTIAL];
                FloatVector sum0 = Lanes.all(0);
                FloatVector sum1 = sum0;
                FloatVector sum2 = sum0;
                FloatVector sum3 = sum0;
                // The diagonal counts as an edge before the row's first.
                for (int edge = parts.hasDiagonal() && start == offsets[row] ? start - 1 : start; edge < stop; edge++) {
                    int source = edge < start ? row : sources[edge];
                    float weight = edge < start ? diagonal[row] : weighted ? weights[edge] : 1f;
                    FloatVector factor = Lanes.all(scalesColumns ? weight * columnScale[source] : weight);
                    float[] rows = source * width < lastRow ? x : end;
                    int from = source * width - (source * width < lastRow ? 0 : lastRow);
                    sum0 = Lanes.load(rows, from).fma(factor, sum0);
                    if (width > Lanes.COUNT) {
                        sum1 = Lanes.load(rows, from + Lanes.COUNT).fma(factor, sum1);
                    }
                    if (width > 2 * Lanes.COUNT) {
                        sum2 = Lanes.load(rows, from + 2 * Lanes.COUNT).fma(factor, sum2);
                    }
                    if (width > 3 * Lanes.COUNT) {
                        sum3 = Lanes.load(rows, from + 3 * Lanes.COUNT).fma(factor, sum3);
                    }
                }
                float scale = parts.scalesRows() ? rowScale[row] : 1f;
                boolean direct = partial < 0 && row * width <= owned - reach;
                float[] out = direct ? y : sums;
                int at = direct ? row * width : 0;
                sum0.mul(scale).intoArray(out, at);
                if (width > Lanes.COUNT) {
                    sum1.mul(scale).intoArray(out, at + Lanes.COUNT);
                    sum2.mul(scale).intoArray(out, at + 2 * Lanes.COUNT);
                    sum3.mul(scale).intoArray(out, at + 3 * Lanes.COUNT);
                }
                if (!direct) {
                    System.arraycopy(sums, 0, partial < 0 ? y : partials, (partial < 0 ? row : partial) * width, width);
                }
            }
        }
    }
}
