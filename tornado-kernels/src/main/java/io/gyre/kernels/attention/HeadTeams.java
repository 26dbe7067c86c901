package io.gyre.kernels.attention;

import io.gyre.kernels.Planner;
import io.gyre.kernels.Stored;
import io.gyre.kernels.spmm.Segments;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.kernels.spmm.TeamGrid;
import io.gyre.kernels.spmm.TeamSum;
import io.gyre.kernels.spmm.Teams;
import io.gyre.ptx.Memory;
import io.gyre.ptx.Warp;

/**
 * Attention's sums on a GPU. To the {@link Teams}, each head of a node is a row of its own.
 *
 * @param together the heads that neighbouring teams take: all, if they share cache lines. Otherwise heads are like slices.
 */
record HeadTeams(TeamGrid grid, Teams teams, int heads, int together, boolean reversed, int targets) {
    private static final int THREADS = 128;

    /** A head of so many columns fills a cache line. */
    private static final int WIDE = 32;

    static Segments segments(Attention attention, int width, Planner planner) {
        return Segments.of(
                attention.a(), Teams.segmentLength(attention.a(), width, Teams.SEGMENT, planner.device()), planner);
    }

    static HeadTeams of(Attention attention, int width, Segments segments, Planner planner) {
        SparseMatrix a = attention.a();
        int heads = attention.heads();
        int together = width / heads < WIDE ? heads : 1;
        Teams teams =
                Teams.of(a, width / heads, new Stored.Form(true, false, width / heads), together, planner.device());
        TeamGrid grid =
                TeamGrid.of(a, Math.multiplyExact(segments.count(), together), teams, heads / together, THREADS);
        return new HeadTeams(grid, teams, heads, together, attention.reversed(), attention.targets());
    }

    static int[] segment(int[] segments, HeadTeams shape) {
        return Segments.entry(segments, TeamGrid.item(shape.grid) / shape.together);
    }

    static int head(HeadTeams shape) {
        return shape.together == shape.heads
                ? TeamGrid.item(shape.grid) % shape.heads
                : TeamGrid.slice(shape.grid) / shape.teams.slices();
    }

    /** Of the head's columns. */
    static int slice(HeadTeams shape) {
        return TeamGrid.slice(shape.grid) % shape.teams.slices();
    }

    static int word(HeadTeams shape) {
        return TeamSum.word(slice(shape), shape.teams);
    }

    /**
     * Adds the rows of x at the other ends of a segment's edges, times their weights. A row's first has the self loop too.
     *
     * @param sloped whether each weight is multiplied by LeakyReLU's slope
     * @return if so, this lane's part of the same sum over the targets' {@code means}
     */
    static float add(
            float[] sums,
            int[] segment,
            int[] offsets,
            int[] sources,
            float[] ofSources,
            float[] ofTargets,
            float[] normalizers,
            float[] x,
            float[] means,
            boolean sloped,
            HeadTeams shape) {
        Teams teams = shape.teams;
        boolean reversed = shape.reversed;
        int head = head(shape);
        int row = segment[Segments.ROW];
        int own = row * shape.heads + head;
        int loops = row < shape.targets && segment[Segments.START] == offsets[row] ? 1 : 0;
        int length = segment[Segments.LENGTH] + loops;
        int longest = Warp.max(length);
        float ofOwn = reversed ? ofSources[own] : ofTargets[own];
        float[] normalizer = new float[2];
        Memory.load2(normalizer, normalizers, 2 * own, !reversed);
        float ofMeans = 0f;
        for (int done = 0; done < longest; done += teams.round()) {
            int[] starts = new int[teams.held()];
            float[] factors = new float[teams.held()];
            for (int i = 0; i < starts.length; i++) {
                int edge = done + i * teams.size() + TeamSum.member(teams);
                // Conditions are joined by arithmetic, since branches would keep the loads from overlapping.
                boolean listed = Math.min(edge - loops, length - 1 - edge) >= 0;
                int node = Memory.loadOrZero(sources, segment[Segments.START] + edge - loops, listed);
                int other = (edge < loops ? row : node) * shape.heads + head;
                boolean counts = Math.min(length - edge, edge < loops ? 1 : node ^ row) > 0;
                float sum = ofOwn + Memory.loadOrZero(reversed ? ofTargets : ofSources, other, counts);
                if (reversed) {
                    Memory.load2(normalizer, normalizers, 2 * other, counts);
                }
                float weight = (float) Math.exp(Attention.score(sum) - normalizer[0]) * normalizer[1];
                starts[i] = other * teams.width();
                factors[i] = !counts ? 0f : sloped ? weight * Attention.slope(sum) : weight;
                if (sloped) {
                    ofMeans += factors[i] * Memory.loadOrZero(means, reversed ? other : own, counts);
                }
            }
            TeamSum.add(sums, x, word(shape), starts, factors, length - done, longest - done, teams);
        }
        return ofMeans;
    }
}
