package io.gyre.kernels.maxk;

import io.gyre.kernels.Planner;
import io.gyre.kernels.Runs;
import io.gyre.kernels.WarpVariant;
import io.gyre.kernels.spmm.Segments;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.ptx.Grid;
import io.gyre.ptx.Memory;
import io.gyre.ptx.Occupancy;
import io.gyre.ptx.Warp;
import io.gyre.runtime.Task;
import java.util.List;

/**
 * A team of eight lanes sums one {@link Segments segment} into a row in shared memory, an edge at a time. An edge's
 * columns differ, so that needs no atomics, and every run gives the same bits.
 *
 * <p>Bank conflicts set the time. Each team has eight banks to itself, one for each eighth of the columns. Since a lane
 * takes a run of the sorted columns, the lanes mostly meet different banks.
 */
public final class WarpSpgemm extends WarpVariant<Spgemm> {
    private static final int TEAM = 8;
    private static final int SHARED_FLOATS = 12 * 1024;
    private static final int LARGEST_K = 256;

    /** The sums are sequential floats, which over more edges would round too much. */
    private static final int LONGEST_SEGMENT = 256;

    /** What the kernel is specialised on. */
    record Shape(int segments, int width, int k, SparseMatrix.Parts parts) {
        /** The columns in one bank. */
        int depth() {
            return depth(width);
        }

        static int depth(int width) {
            return Math.ceilDiv(width, 4 * TEAM) * 4;
        }

        int warps() {
            return Math.min(4, SHARED_FLOATS / (Warp.SIZE * depth()));
        }

        /** The slots of an edge that one lane takes. */
        int run() {
            return Math.ceilDiv(k, TEAM);
        }

        /** The edges whose loads are in flight together. */
        int batch() {
            return Math.clamp(Integer.highestOneBit(Math.max(1, 32 / run())), 1, TEAM);
        }
    }

    public WarpSpgemm() {
        super(Spgemm.class);
    }

    @Override
    public boolean supports(Spgemm product, Planner planner) {
        return Segments.canCut(product.a())
                && product.pattern().k() <= LARGEST_K
                && Shape.depth(product.pattern().width()) <= SHARED_FLOATS / Warp.SIZE;
    }

    @Override
    public List<Task> tasks(Spgemm product, Planner planner) {
        SparseMatrix a = product.a();
        Pattern pattern = product.pattern();
        Segments segments = Segments.of(a, Segments.length(a.entries(), LONGEST_SEGMENT, planner.device()), planner);
        Shape shape = new Shape(segments.count(), pattern.width(), pattern.k(), SparseMatrix.Parts.of(a));

        int threads = shape.warps() * Warp.SIZE;
        return segments.around(
                pattern.width(),
                product.y(),
                partials -> Task.warps(
                        WarpSpgemm.class,
                        "multiply",
                        Math.ceilDiv(segments.count(), threads / TEAM),
                        threads,
                        a.between(
                                List.of(segments.table()),
                                product.values(),
                                pattern.columns(),
                                product.y(),
                                partials,
                                shape)));
    }

    @Occupancy(blocks = 5)
    static void multiply(
            int[] segments,
            int[] offsets,
            int[] sources,
            float[] weights,
            float[] diagonal,
            float[] rowScale,
            float[] columnScale,
            float[] values,
            int[] columns,
            float[] y,
            float[] partials,
            Shape shape) {
        float[] sums = Grid.sharedFloats(shape.warps() * Warp.SIZE * shape.depth());
        int member = Grid.thread() & (TEAM - 1);
        int lane = Grid.thread() & (Warp.SIZE - 1);
        int ofWarp = (Grid.thread() - lane) * shape.depth();
        int segment = Grid.block() * (shape.warps() * Warp.SIZE / TEAM) + (Grid.thread() >> 3);
        int[] entry = new int[Segments.FIELDS];
        Memory.load4(entry, segments, Math.min(segment, shape.segments - 1) * Segments.FIELDS, true);
        for (int done = 0; done < shape.depth(); done += 4) {
            Memory.store4(sums, ofWarp + done * Warp.SIZE + 4 * lane, new float[4]);
        }
        int row = entry[Segments.ROW];
        int edges = entry[Segments.LENGTH];
        // The diagonal is one more edge of a row's first segment.
        int terms = edges + (shape.parts.hasDiagonal() && entry[Segments.START] == offsets[row] ? 1 : 0);
        int longest = Warp.max(terms);
        int next = Memory.loadOrZero(sources, entry[Segments.START] + member, member < edges);
        for (int done = 0; done < longest; done += TEAM) {
            int own = done + member;
            int source = own < edges ? next : row;
            next = Memory.loadOrZero(sources, entry[Segments.START] + own + TEAM, own + TEAM < edges);
            float factor =
                    shape.parts.weighted() ? Memory.loadOrZero(weights, entry[Segments.START] + own, own < edges) : 1f;
            factor = shape.parts.hasDiagonal() && own == edges ? diagonal[row] : factor;
            factor *= shape.parts.scalesColumns() ? Memory.loadOrZero(columnScale, source, own < terms) : 1f;
            addEdges(sums, ofWarp + lane - member, values, columns, source, factor, terms - done, shape);
        }
        Warp.barrier();
        if (segment < shape.segments) {
            float scale = shape.parts.scalesRows() ? rowScale[row] : 1f;
            if (entry[Segments.PARTIAL] < 0) {
                store(y, row, sums, ofWarp + lane - member, scale, shape);
            } else {
                store(partials, entry[Segments.PARTIAL], sums, ofWarp + lane - member, scale, shape);
            }
        }
    }

    /** Adds the edges that the members of a team have fetched, one each. */
    private static void addEdges(
            float[] sums, int ofTeam, float[] values, int[] columns, int source, float factor, int left, Shape shape) {
        int member = Grid.thread() & (TEAM - 1);
        int first = member * shape.run();
        boolean plain = !shape.parts.weighted() && !shape.parts.scalesColumns() && !shape.parts.hasDiagonal();
        for (int done = 0; done < TEAM; done += shape.batch()) {
            float[][] kept = new float[shape.batch()][shape.run()];
            int[][] places = new int[shape.batch()][shape.run()];
            for (int i = 0; i < shape.batch(); i++) {
                int from = Warp.shuffle(source, Grid.thread() - member + done + i);
                int slots = shape.k == TEAM * shape.run() ? shape.run() : shape.k - first;
                Runs.load(kept[i], values, from * shape.k + first, done + i < left ? slots : 0, shape.k);
                Pattern.load(places[i], columns, from, first, done + i < left, shape.width, shape.k);
            }
            for (int i = 0; i < shape.batch(); i++) {
                float weight = plain ? 1f : Warp.shuffle(factor, Grid.thread() - member + done + i);
                Warp.barrier();
                for (int slot = 0; slot < shape.run(); slot++) {
                    places[i][slot] = ofTeam + place(places[i][slot], shape);
                    kept[i][slot] = Math.fma(kept[i][slot], weight, sums[places[i][slot]]);
                }
                for (int slot = 0; slot < shape.run(); slot++) {
                    int slots = shape.k == TEAM * shape.run() ? 1 : shape.k - first - slot;
                    Memory.storeIf(sums, places[i][slot], kept[i][slot], Math.min(slots, left - done - i) > 0);
                }
            }
        }
    }

    /** Its bank is column / depth, which for so few columns a multiplication gives. */
    private static int place(int column, Shape shape) {
        int bank = (column * ((1 << 22) / shape.depth() + 1)) >>> 22;
        return Warp.SIZE * column - bank * (Warp.SIZE * shape.depth() - 1);
    }

    /** Pairs of lanes go through the banks in different orders: each pair fills a sector, and pairs never conflict. */
    private static void store(float[] matrix, int row, float[] sums, int ofTeam, float scale, Shape shape) {
        int member = Grid.thread() & (TEAM - 1);
        for (int level = 4 * member; level < shape.depth(); level += 4 * TEAM) {
            for (int step = 0; step < TEAM; step++) {
                int bank = (step + (member & ~1)) & (TEAM - 1);
                int column = bank * shape.depth() + level;
                float[] quad = new float[4];
                for (int i = 0; i < 4; i++) {
                    quad[i] = scale * sums[ofTeam + (level + i) * Warp.SIZE + bank];
                }
                Runs.store(matrix, row * shape.width + column, quad, shape.width - column, shape.width);
            }
        }
    }
}
