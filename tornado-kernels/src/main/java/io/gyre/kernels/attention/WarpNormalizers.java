package io.gyre.kernels.attention;

import io.gyre.kernels.Planner;
import io.gyre.kernels.WarpVariant;
import io.gyre.kernels.spmm.PartialSums;
import io.gyre.kernels.spmm.Segments;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.kernels.spmm.TeamGrid;
import io.gyre.ptx.Grid;
import io.gyre.ptx.Memory;
import io.gyre.ptx.Warp;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Task;
import java.util.ArrayList;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * A few lanes share the edges of one {@link Segments segment} and head. They make one pass, and rescale their sum whenever the
 * largest score grows. A hub's segments are merged likewise, in the rounds of its {@link PartialSums}.
 */
public final class WarpNormalizers extends WarpVariant<Normalizers> {
    private static final int THREADS = 128;
    private static final int IN_FLIGHT = 4;

    /** The lanes that a long row gets, for all its heads. */
    private static final int LANES = 8;

    public WarpNormalizers() {
        super(Normalizers.class);
    }

    @Override
    public boolean supports(Normalizers normalizers, Planner planner) {
        return Segments.canCut(normalizers.attention().a());
    }

    @Override
    public List<Task> tasks(Normalizers normalizers, Planner planner) {
        Attention attention = normalizers.attention();
        SparseMatrix a = attention.a();
        int heads = attention.heads();
        Segments segments = HeadTeams.segments(attention, heads, planner);
        int team = Integer.highestOneBit(
                Math.clamp(a.entries() / Math.max(1, a.rows()) / IN_FLIGHT, 1, Math.ceilDiv(LANES, heads)));
        TeamGrid grid = new TeamGrid(Math.multiplyExact(segments.count(), heads), 1, team, THREADS, true);
        Buffer partials = segments.partials().newBuffer(2 * heads);
        List<Task> tasks = new ArrayList<>(segments.preparation());
        tasks.add(grid.task(WarpNormalizers.class, "measure", attention.after(segments, partials, heads, grid)));
        for (Buffer round : segments.partials().rounds()) {
            long items = (long) round.length() / PartialSums.FIELDS * heads;
            tasks.add(
                    Task.loop(WarpNormalizers.class, "merge", items, round, partials, attention.normalizers(), heads));
        }
        return tasks;
    }

    static void measure(
            int[] segments,
            int[] offsets,
            int[] sources,
            float[] ofSources,
            float[] ofTargets,
            float[] normalizers,
            float[] partials,
            int heads,
            TeamGrid grid) {
        int[] segment = Segments.entry(segments, TeamGrid.item(grid) / heads);
        int head = TeamGrid.item(grid) % heads;
        int member = Grid.thread() & (grid.team() - 1);
        int row = segment[Segments.ROW];
        int end = segment[Segments.START] + segment[Segments.LENGTH];
        float own = ofTargets[row * heads + head];
        // The self loop's score is the first bound for all, but its term is one lane's.
        float top = Attention.score(ofSources[row * heads + head] + own);
        float total = segment[Segments.START] + member == offsets[row] ? 1f : 0f;
        for (int edge = segment[Segments.START] + member; edge < end; edge += IN_FLIGHT * grid.team()) {
            float[] scores = new float[IN_FLIGHT];
            float newTop = top;
            for (int i = 0; i < IN_FLIGHT; i++) {
                int source = Memory.loadOrZero(sources, edge + i * grid.team(), edge + i * grid.team() < end);
                float score = Attention.score(ofSources[source * heads + head] + own);
                scores[i] = Math.min(end - edge - i * grid.team(), source ^ row) > 0 ? score : Float.NEGATIVE_INFINITY;
                newTop = Math.max(newTop, scores[i]);
            }
            float terms = 0f;
            for (float score : scores) {
                terms += (float) Math.exp(score - newTop);
            }
            total = total * (float) Math.exp(top - newTop) + terms;
            top = newTop;
        }
        float teamTop = Warp.max(top, grid.team());
        total = Warp.sum(total * (float) Math.exp(top - teamTop), grid.team());
        if (member > 0 || TeamGrid.isSpare(grid)) {
            return;
        }
        if (segment[Segments.PARTIAL] < 0) {
            Memory.store2(normalizers, 2 * (row * heads + head), teamTop, 1 / total);
        } else {
            Memory.store2(partials, 2 * (segment[Segments.PARTIAL] * heads + head), teamTop, total);
        }
    }

    static void merge(int first, int count, int[] round, float[] partials, float[] normalizers, int heads) {
        for (@Parallel int t = 0; t < count; t++) {
            int sum = PartialSums.FIELDS * ((first + t) / heads);
            int head = (first + t) % heads;
            int from = 2 * (round[sum + PartialSums.FROM] * heads + head);
            int end = 2 * round[sum + PartialSums.TO] * heads;
            float top = partials[from];
            for (int at = from; at < end; at += 2 * heads) {
                top = Math.max(top, partials[at]);
            }
            double total = 0;
            for (int at = from; at < end; at += 2 * heads) {
                total += partials[at + 1] * (float) Math.exp(partials[at] - top);
            }
            int row = round[sum + PartialSums.ROW];
            if (row >= 0) {
                normalizers[2 * (row * heads + head)] = top;
                normalizers[2 * (row * heads + head) + 1] = (float) (1 / total);
            } else {
                partials[2 * ((-1 - row) * heads + head)] = top;
                partials[2 * ((-1 - row) * heads + head) + 1] = (float) total;
            }
        }
    }
}
