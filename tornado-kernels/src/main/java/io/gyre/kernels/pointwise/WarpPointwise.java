package io.gyre.kernels.pointwise;

import io.gyre.kernels.Planner;
import io.gyre.kernels.WarpVariant;
import io.gyre.ptx.Grid;
import io.gyre.ptx.Memory;
import io.gyre.runtime.Task;
import java.util.List;
import java.util.stream.Stream;

/** A thread takes four columns, in wide accesses: with one, too few bytes are in flight to use the memory's bandwidth. */
public final class WarpPointwise extends WarpVariant<Pointwise> {
    static final int THREADS = 256;

    public WarpPointwise() {
        super(Pointwise.class);
    }

    @Override
    public boolean supports(Pointwise pointwise, Planner planner) {
        return pointwise.columns() % 4 == 0;
    }

    @Override
    public List<Task> tasks(Pointwise pointwise, Planner planner) {
        int quads = pointwise.rows() * (pointwise.columns() / 4);
        Object[] arguments = Stream.concat(Stream.of(pointwise.arguments()), Stream.of(quads))
                .toArray();
        return List.of(Task.warps(WarpPointwise.class, "apply", Math.ceilDiv(quads, THREADS), THREADS, arguments));
    }

    static void apply(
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
            float scale,
            int quads) {
        int quad = Grid.block() * THREADS + Grid.thread();
        if (quad >= quads) {
            return;
        }
        int row = quad / (columns / 4);
        int column = 4 * quad - row * columns;
        float[][] terms = new float[3][4];
        Memory.load4(terms[0], x, 4 * quad, true);
        Memory.load4(terms[1], addend, 4 * quad, adds);
        Memory.load4(terms[2], bias, column, biased);
        int rowKey = Dropout.rowKey(random[0], random[1], site, renumbered ? nodes[row] : row);
        for (int i = 0; i < 4; i++) {
            terms[0][i] = Pointwise.activate(
                    terms[0][i] + terms[1][i] + terms[2][i], rowKey, column + i, relu, threshold, scale);
        }
        Memory.store4(y, 4 * quad, terms[0]);
    }
}
