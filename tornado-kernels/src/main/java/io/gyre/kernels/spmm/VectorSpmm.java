package io.gyre.kernels.spmm;

import io.gyre.kernels.HostVariant;
import io.gyre.kernels.Lanes;
import io.gyre.kernels.Planner;
import io.gyre.runtime.Task;
import java.util.Arrays;
import java.util.List;
import jdk.incubator.vector.FloatVector;

/**
 * A thread takes a {@link Segments segment} in runs of a few edges, whose rows of x stay in the L1 cache while it sums
 * them in registers, four vectors of columns at a time. Runs also keep the rounding error of long rows low.
 */
public final class VectorSpmm extends HostVariant<Spmm> {
    private static final int LONGEST_SEGMENT = 2048;
    private static final int RUN = 32;

    public VectorSpmm() {
        super(Spmm.class, "vector");
    }

    @Override
    public boolean supports(Spmm spmm, Planner planner) {
        return Segments.canCut(spmm.a());
    }

    @Override
    public List<Task> tasks(Spmm spmm, Planner planner) {
        SparseMatrix a = spmm.a();
        Segments segments = Segments.of(a, LONGEST_SEGMENT, planner);
        return segments.around(
                spmm.width(),
                spmm.y(),
                partials -> Task.loop(
                        Loops.class,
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
            int[] starts = new int[RUN + 1];
            float[] factors = new float[RUN + 1];
            for (int entry = first * Segments.FIELDS;
                    entry < (first + count) * Segments.FIELDS;
                    entry += Segments.FIELDS) {
                int row = segments[entry + Segments.ROW];
                int edge = segments[entry + Segments.START];
                int end = edge + segments[entry + Segments.LENGTH];
                int partial = segments[entry + Segments.PARTIAL];
                float[] out = partial < 0 ? y : partials;
                int at = (partial < 0 ? row : partial) * width;
                float scale = parts.scalesRows() ? rowScale[row] : 1f;
                int terms = 0;
                if (parts.hasDiagonal() && edge == offsets[row]) {
                    starts[0] = row * width;
                    factors[terms++] = scale * diagonal[row] * (parts.scalesColumns() ? columnScale[row] : 1f);
                }
                Arrays.fill(out, at, at + width, 0f);
                do {
                    for (int stop = edge + Math.min(end - edge, RUN); edge < stop; edge++) {
                        int source = sources[edge];
                        float factor = parts.weighted() ? scale * weights[edge] : scale;
                        starts[terms] = source * width;
                        factors[terms++] = parts.scalesColumns() ? factor * columnScale[source] : factor;
                    }
                    addRun(x, starts, factors, terms, out, at, width);
                    terms = 0;
                } while (edge < end);
            }
        }

        private static void addRun(
                float[] x, int[] starts, float[] factors, int terms, float[] out, int at, int width) {
            int column = 0;
            for (; column + 4 * Lanes.COUNT <= width; column += 4 * Lanes.COUNT) {
                addFourVectors(x, starts, factors, terms, column, out, at + column);
            }
            for (; column + Lanes.COUNT <= width; column += Lanes.COUNT) {
                addVector(x, starts, factors, terms, column, out, at + column);
            }
            for (; column < width; column++) {
                float sum = 0;
                for (int i = 0; i < terms; i++) {
                    sum += x[starts[i] + column] * factors[i];
                }
                out[at + column] += sum;
            }
        }

        private static void addFourVectors(
                float[] x, int[] starts, float[] factors, int terms, int column, float[] out, int at) {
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
            Lanes.addTo(out, at, sum0);
            Lanes.addTo(out, at + Lanes.COUNT, sum1);
            Lanes.addTo(out, at + 2 * Lanes.COUNT, sum2);
            Lanes.addTo(out, at + 3 * Lanes.COUNT, sum3);
        }

        private static void addVector(
                float[] x, int[] starts, float[] factors, int terms, int column, float[] out, int at) {
            FloatVector sum = Lanes.all(0);
            for (int i = 0; i < terms; i++) {
                sum = Lanes.load(x, starts[i] + column).fma(Lanes.all(factors[i]), sum);
            }
            Lanes.addTo(out, at, sum);
        }
    }
}
