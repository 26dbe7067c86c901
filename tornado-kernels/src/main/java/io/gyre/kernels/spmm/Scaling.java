package io.gyre.kernels.spmm;

import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** A sparse matrix's scales and diagonal as passes of their own, before and after the sum over its edges. */
final class Scaling {
    private Scaling() {}

    /** See {@link Spmm#aroundEdgeSum}. */
    static List<Task> around(Spmm spmm, Function<Spmm, Task> edgeSum) {
        SparseMatrix a = spmm.a();
        int width = spmm.width();
        List<Task> tasks = new ArrayList<>();
        Buffer x = spmm.x();
        if (a.columnScale().isPresent()) {
            x = Buffer.scratch(Element.FLOAT, (long) a.columns() * width);
            tasks.add(before(spmm, x, width));
        }
        boolean finishes = a.rowScale().isPresent() || a.diagonal().isPresent();
        Buffer sums = finishes ? Buffer.scratch(Element.FLOAT, (long) a.rows() * width) : spmm.y();
        SparseMatrix edges = a.withDiagonal(Buffer.NO_FLOATS).withScales(Buffer.NO_FLOATS, Buffer.NO_FLOATS);
        tasks.add(edgeSum.apply(new Spmm(edges, x, width, sums)));
        if (finishes) {
            tasks.add(Task.loop(
                    Scaling.class,
                    "finish",
                    sums.length(),
                    sums,
                    x,
                    a.diagonal(),
                    a.rowScale(),
                    spmm.y(),
                    width,
                    a.diagonal().isPresent(),
                    a.rowScale().isPresent()));
        }
        return tasks;
    }

    /** Copies x times the column scale, in rows padded to {@code stride}. */
    static Task before(Spmm spmm, Buffer staged, int stride) {
        return Task.loop(
                Scaling.class,
                "stage",
                (long) spmm.a().columns() * stride,
                spmm.x(),
                spmm.a().columnScale(),
                staged,
                spmm.width(),
                stride);
    }

    static void stage(int first, int count, float[] x, float[] scale, float[] staged, int width, int stride) {
        for (@Parallel int t = 0; t < count; t++) {
            int row = (first + t) / stride;
            int column = (first + t) % stride;
            float value = column < width ? x[row * width + column] : 0f;
            staged[first + t] = value * scale[row];
        }
    }

    static void finish(
            int first,
            int count,
            float[] sums,
            float[] x,
            float[] diagonal,
            float[] scale,
            float[] y,
            int width,
            boolean hasDiagonal,
            boolean scales) {
        for (@Parallel int t = 0; t < count; t++) {
            int row = (first + t) / width;
            float total = hasDiagonal ? sums[first + t] + diagonal[row] * x[first + t] : sums[first + t];
            y[first + t] = scales ? total * scale[row] : total;
        }
    }
}
