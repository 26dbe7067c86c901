package io.gyre.kernels.spmm;

import io.gyre.kernels.HostVariant;
import io.gyre.kernels.Lanes;
import io.gyre.kernels.Planner;
import io.gyre.runtime.Task;
import java.util.Arrays;
import java.util.List;
import jdk.incubator.vector.FloatVector;

/**
 * For rows that fit one vector, where collecting a {@link RowSum}'s runs would take longer than adding them. A thread sums each
 * {@link Segments segment} in a register. Segments are short, which bounds their rounding.
 */
public final class NarrowSpmm extends HostVariant<Spmm> {
    private static final int LONGEST_SEGMENT = 128;

    public NarrowSpmm() {
        super(Spmm.class, "narrow");
    }

    @Override
    public boolean supports(Spmm spmm, Planner planner) {
        return Segments.canCut(spmm.a()) && spmm.a().isConstant() && spmm.width() <= Lanes.COUNT;
    }

    @Override
    public int preference(Spmm spmm, Planner planner) {
        return 2;
    }

    @Override
    public List<Task> tasks(Spmm spmm, Planner planner) {
        return VectorSpmm.tasks(spmm, Segments.of(spmm.a(), LONGEST_SEGMENT, planner), NarrowSpmm.class);
    }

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
        // A row's vector reaches into the next row, and past the end of x it comes from a padded copy.
        int lastVector = Math.max(0, x.length - Lanes.COUNT);
        float[] end = Arrays.copyOfRange(x, lastVector, lastVector + 2 * Lanes.COUNT);
        float[] sums = new float[Lanes.COUNT];
        boolean weighted = parts.weighted();
        boolean scalesColumns = parts.scalesColumns();
        for (int entry = first * Segments.FIELDS; entry < (first + count) * Segments.FIELDS; entry += Segments.FIELDS) {
            int row = segments[entry + Segments.ROW];
            int start = segments[entry + Segments.START];
            int stop = start + segments[entry + Segments.LENGTH];
            int partial = segments[entry + Segments.PARTIAL];
            FloatVector sum = Lanes.all(0);
            if (parts.hasDiagonal() && start == offsets[row]) {
                int from = row * width;
                sum = Lanes.load(from < lastVector ? x : end, from < lastVector ? from : from - lastVector)
                        .mul(diagonal[row] * (scalesColumns ? columnScale[row] : 1f));
            }
            for (int edge = start; edge < stop; edge++) {
                int source = sources[edge];
                int from = source * width;
                FloatVector factor =
                        Lanes.all((weighted ? weights[edge] : 1f) * (scalesColumns ? columnScale[source] : 1f));
                if (from < lastVector) {
                    sum = Lanes.load(x, from).fma(factor, sum);
                } else {
                    sum = Lanes.load(end, from - lastVector).fma(factor, sum);
                }
            }
            sum.mul(parts.scalesRows() ? rowScale[row] : 1f).intoArray(sums, 0);
            System.arraycopy(sums, 0, partial < 0 ? y : partials, (partial < 0 ? row : partial) * width, width);
        }
    }
}
