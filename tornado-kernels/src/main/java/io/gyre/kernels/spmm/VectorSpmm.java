package io.gyre.kernels.spmm;

import io.gyre.kernels.HostVariant;
import io.gyre.kernels.Planner;
import io.gyre.runtime.Task;
import java.util.List;

/** A thread takes whole {@link Segments segments}, each as one {@link RowSum}. */
public final class VectorSpmm extends HostVariant<Spmm> {
    private static final int LONGEST_SEGMENT = 2048;

    public VectorSpmm() {
        super(Spmm.class, "vector");
    }

    @Override
    public boolean supports(Spmm spmm, Planner planner) {
        return Segments.canCut(spmm.a());
    }

    @Override
    public List<Task> tasks(Spmm spmm, Planner planner) {
        return tasks(spmm, Segments.of(spmm.a(), LONGEST_SEGMENT, planner), VectorSpmm.class);
    }

    /** A loop over the owner's {@code multiply}, which takes the parameters of this one's. */
    static List<Task> tasks(Spmm spmm, Segments segments, Class<?> owner) {
        SparseMatrix a = spmm.a();
        return segments.around(
                spmm.width(),
                spmm.y(),
                partials -> Task.loop(
                        owner,
                        "multiply",
                        segments.count(),
                        a.between(
                                List.of(segments.table()),
                                spmm.x(),
                                spmm.y(),
                                partials,
                                spmm.width(),
                                SparseMatrix.Parts.of(a))));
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
        RowSum.Edges edges = new RowSum.Edges(sources, weights, columnScale, parts, new int[0], false);
        RowSum sum = new RowSum(x, width);
        for (int entry = first * Segments.FIELDS; entry < (first + count) * Segments.FIELDS; entry += Segments.FIELDS) {
            int row = segments[entry + Segments.ROW];
            int edge = segments[entry + Segments.START];
            int end = edge + segments[entry + Segments.LENGTH];
            int partial = segments[entry + Segments.PARTIAL];
            float scale = parts.scalesRows() ? rowScale[row] : 1f;
            if (parts.hasDiagonal() && edge == offsets[row]) {
                sum.add(row * width, scale * diagonal[row] * (parts.scalesColumns() ? columnScale[row] : 1f));
            }
            sum.add(edges, edge, end, scale);
            sum.moveTo(partial < 0 ? y : partials, (partial < 0 ? row : partial) * width);
        }
    }
}
