package io.gyre.kernels.spmm;

import io.gyre.kernels.Planner;
import io.gyre.kernels.Storage;
import io.gyre.kernels.Stored;
import io.gyre.kernels.WarpVariant;
import io.gyre.kernels.pointwise.Narrowing;
import io.gyre.ptx.Memory;
import io.gyre.ptx.Occupancy;
import io.gyre.ptx.Warp;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.ArrayList;
import java.util.List;

/**
 * {@link Teams} of lanes each sum one {@link Segments segment} over one slice of the columns. Blocks go through all segments
 * for one slice before the next, so that this slice of x, which they gather from at random, stays in the L2 cache.
 *
 * <p>In a dense graph, blocks are larger and <i>sweep</i>: their teams go through sorted sources at the same pace, so a row of x
 * that one has fetched is still in L1 when the others want it.
 */
public final class WarpSpmm extends WarpVariant<Spmm> {
    private static final int THREADS = 128;
    private static final int SWEEPING_THREADS = 512;

    /**
     * From this many reads of each row of x, one pass that scales the rows and aligns them with cache lines pays. For narrow rows
     * it pays sooner, as an edge's scale costs as much to fetch as its row.
     */
    private static final int READS_TO_STAGE = 48;

    /** From this many on, neighbouring rows share enough sources to sweep. */
    private static final int READS_TO_SWEEP = 128;

    private static final int SWEEPING_SEGMENT = 512;

    /** What the kernel is specialised on. */
    record Shape(TeamGrid grid, Teams teams, SparseMatrix.Parts parts) {}

    public WarpSpmm() {
        super(Spmm.class);
    }

    @Override
    public boolean supports(Spmm spmm, Planner planner) {
        return Segments.canCut(spmm.a());
    }

    @Override
    public List<Buffer> halves(Spmm spmm) {
        return Storage.canHold(spmm.width()) ? List.of(spmm.x()) : List.of();
    }

    @Override
    public List<Task> tasks(Spmm spmm, Planner planner) {
        return tasks(spmm, planner.storage().of(spmm.x(), spmm.width()).isHalf(), planner);
    }

    /** @param half whether edges gather 16-bit floats */
    static List<Task> tasks(Spmm spmm, boolean half, Planner planner) {
        SparseMatrix a = spmm.a();
        Stored given = planner.storage().of(spmm.x(), spmm.width());
        int stride = alignedStride(Math.ceilDiv(spmm.width(), half ? 2 : 1));
        long stagedLength = (long) a.columns() * stride;
        boolean repays = a.columnScale().isPresent() && a.reads() >= Math.min(stride, READS_TO_STAGE);
        if (given.isHalf() == half && (!repays || stagedLength > Buffer.LONGEST)) {
            return product(a, given, spmm, planner);
        }
        List<Task> tasks = new ArrayList<>();
        Stored staged;
        if (half) {
            staged = new Narrowing(spmm.x(), a.columnScale(), a.columns(), spmm.width()).copy(stride, planner, tasks);
        } else {
            staged = Stored.floats(Buffer.scratch(Element.FLOAT, stagedLength), stride);
            tasks.add(Scaling.before(spmm, staged.words(), stride));
        }
        tasks.addAll(product(a.withScales(a.rowScale(), Buffer.NO_FLOATS), staged, spmm, planner));
        return tasks;
    }

    /** No row of so many words crosses more cache lines than it must. */
    static int alignedStride(int words) {
        return words > Teams.LINE
                ? Math.ceilDiv(words, Teams.LINE) * Teams.LINE
                : Teams.QUAD * Teams.cover(words, Teams.QUAD);
    }

    private static List<Task> product(SparseMatrix a, Stored x, Spmm spmm, Planner planner) {
        boolean sweeps = a.entries() / Math.max(1, a.rows()) >= READS_TO_SWEEP && a.reads() >= READS_TO_SWEEP;
        Teams teams = Teams.of(a, spmm.width(), x.form(), 1, planner.device());
        int length = Teams.segmentLength(a, teams.words(), sweeps ? SWEEPING_SEGMENT : Teams.SEGMENT, planner.device());
        Segments segments = Segments.of(a, length, sweeps, planner);
        TeamGrid grid = TeamGrid.of(a, segments.count(), teams, 1, sweeps ? SWEEPING_THREADS : THREADS);
        Shape shape = new Shape(grid, teams, SparseMatrix.Parts.of(a));
        return segments.around(
                spmm.width(),
                spmm.y(),
                partials -> grid.task(
                        WarpSpmm.class,
                        sweeps ? "sweep" : "multiply",
                        a.between(List.of(segments.table()), x.words(), x.unit(), spmm.y(), partials, shape)));
    }

    @Occupancy(blocks = 3)
    static void sweep(
            int[] segments,
            int[] offsets,
            int[] sources,
            float[] weights,
            float[] diagonal,
            float[] rowScale,
            float[] columnScale,
            float[] x,
            float[] unit,
            float[] y,
            float[] partials,
            Shape shape) {
        multiply(segments, offsets, sources, weights, diagonal, rowScale, columnScale, x, unit, y, partials, shape);
    }

    @Occupancy(blocks = 10)
    static void multiply(
            int[] segments,
            int[] offsets,
            int[] sources,
            float[] weights,
            float[] diagonal,
            float[] rowScale,
            float[] columnScale,
            float[] x,
            float[] unit,
            float[] y,
            float[] partials,
            Shape shape) {
        Teams teams = shape.teams;
        int[] segment = Segments.entry(segments, TeamGrid.item(shape.grid));
        int word = TeamSum.word(TeamGrid.slice(shape.grid), teams);
        float[] sums = gather(sources, weights, columnScale, x, segment, word, shape);
        if (!TeamSum.join(sums, word, teams) || TeamGrid.isSpare(shape.grid)) {
            return;
        }
        int row = segment[Segments.ROW];
        if (shape.parts.hasDiagonal() && segment[Segments.START] == offsets[row]) {
            TeamSum.addScaled(
                    sums,
                    TeamSum.row(x, row, word, teams),
                    shape.parts.scalesColumns() ? diagonal[row] * columnScale[row] : diagonal[row]);
        }
        float scale = shape.parts.scalesRows() ? rowScale[row] : 1f;
        for (int i = 0; i < sums.length; i++) {
            sums[i] = teams.x().half() ? sums[i] * scale * unit[0] : sums[i] * scale;
        }
        if (segment[Segments.PARTIAL] < 0) {
            TeamSum.store(y, row, word, sums, teams);
        } else {
            TeamSum.store(partials, segment[Segments.PARTIAL], word, sums, teams);
        }
    }

    private static float[] gather(
            int[] sources, float[] weights, float[] columnScale, float[] x, int[] segment, int word, Shape shape) {
        Teams teams = shape.teams;
        int length = segment[Segments.LENGTH];
        int longest = Warp.max(length);
        float[] sums = TeamSum.newSums(teams);
        for (int done = 0; done < longest; done += teams.round()) {
            int[] starts = new int[teams.held()];
            float[] factors = new float[shape.parts.weighted() || shape.parts.scalesColumns() ? teams.held() : 0];
            for (int i = 0; i < starts.length; i++) {
                int edge = done + i * teams.size() + TeamSum.member(teams);
                int source = Memory.loadOrZero(sources, segment[Segments.START] + edge, edge < length);
                starts[i] = source * teams.x().stride();
                if (shape.parts.weighted()) {
                    factors[i] = Memory.loadOrZero(weights, segment[Segments.START] + edge, edge < length);
                }
                if (shape.parts.scalesColumns()) {
                    float scale = Memory.loadOrZero(columnScale, source, edge < length);
                    factors[i] = shape.parts.weighted() ? factors[i] * scale : scale;
                }
            }
            TeamSum.add(sums, x, word, starts, factors, length - done, longest - done, teams);
        }
        return sums;
    }
}
