package io.gyre.kernels.block;

import io.gyre.kernels.Planner;
import io.gyre.kernels.WarpVariant;
import io.gyre.kernels.Zeros;
import io.gyre.kernels.sampling.PrefixSum;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.ptx.Atomics;
import io.gyre.ptx.Grid;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.ArrayList;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * Entries count themselves into their columns atomically, which puts them in no fixed order. Each then finds its place by
 * counting those of its column that come before it.
 */
public final class WarpTranspose extends WarpVariant<Transpose> {
    private static final int THREADS = 256;

    public WarpTranspose() {
        super(Transpose.class);
    }

    @Override
    public List<Task> tasks(Transpose transpose, Planner planner) {
        SparseMatrix a = transpose.a();
        SparseMatrix result = transpose.result();
        Buffer counts = Buffer.scratch(Element.INT, a.columns());
        Buffer tickets = Buffer.scratch(Element.INT, a.entries());
        Buffer entries = Buffer.scratch(Element.INT, a.entries());
        List<Task> tasks = new ArrayList<>(List.of(
                Zeros.into(counts),
                Task.warps(
                        WarpTranspose.class,
                        "count",
                        Math.ceilDiv(a.entries(), THREADS),
                        THREADS,
                        a.offsets(),
                        a.sources(),
                        counts,
                        tickets,
                        a.rows())));
        tasks.addAll(planner.tasks(PrefixSum.of(counts, a.columns(), result.offsets())));
        tasks.add(Task.loop(
                WarpTranspose.class,
                "group",
                a.entries(),
                a.offsets(),
                a.sources(),
                result.offsets(),
                tickets,
                entries,
                a.rows()));
        tasks.add(Task.loop(
                WarpTranspose.class,
                "place",
                a.entries(),
                a.offsets(),
                a.sources(),
                a.weights(),
                entries,
                result.offsets(),
                result.sources(),
                result.weights(),
                a.rows(),
                a.weights().isPresent()));
        return tasks;
    }

    static void count(int[] offsets, int[] sources, int[] counts, int[] tickets, int rows) {
        int entry = Grid.block() * THREADS + Grid.thread();
        if (entry < offsets[rows]) {
            tickets[entry] = Atomics.add(counts, sources[entry], 1);
        }
    }

    static void group(
            int first,
            int count,
            int[] offsets,
            int[] sources,
            int[] newOffsets,
            int[] tickets,
            int[] entries,
            int rows) {
        for (@Parallel int t = 0; t < count; t++) {
            if (first + t < offsets[rows]) {
                entries[newOffsets[sources[first + t]] + tickets[first + t]] = first + t;
            }
        }
    }

    static void place(
            int first,
            int count,
            int[] offsets,
            int[] sources,
            float[] weights,
            int[] entries,
            int[] newOffsets,
            int[] newSources,
            float[] newWeights,
            int rows,
            boolean weighted) {
        for (@Parallel int t = 0; t < count; t++) {
            if (first + t < offsets[rows]) {
                int entry = entries[first + t];
                int start = newOffsets[sources[entry]];
                int end = newOffsets[sources[entry] + 1];
                int at = start;
                for (int other = start; other < end; other++) {
                    at += (entries[other] - entry) >>> 31;
                }
                newSources[at] = PrefixSum.rowOf(offsets, rows, entry);
                if (weighted) {
                    newWeights[at] = weights[entry];
                }
            }
        }
    }
}
