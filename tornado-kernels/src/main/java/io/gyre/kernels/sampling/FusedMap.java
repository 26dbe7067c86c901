package io.gyre.kernels.sampling;

import io.gyre.kernels.Planner;
import io.gyre.kernels.WarpVariant;
import io.gyre.ptx.Atomics;
import io.gyre.ptx.Grid;
import io.gyre.ptx.Warp;
import io.gyre.runtime.Task;
import java.util.List;

/**
 * FastGL's Fused-Map: one kernel inserts the drawn nodes and numbers them. A thread claims a slot by compare-and-swap, and
 * the one winner for a node takes the next row from a counter. A later launch reads the rows, once all are known.
 */
public final class FusedMap extends WarpVariant<IdMap> {
    static final int THREADS = 256;

    public FusedMap() {
        super(IdMap.class, "fused");
    }

    @Override
    public int preference(IdMap map, Planner planner) {
        return 2;
    }

    @Override
    public boolean repeatable() {
        return false;
    }

    @Override
    public List<Task> tasks(IdMap map, Planner planner) {
        IdMap.Table table = map.newTable();
        int edges = map.drawn().length();
        return List.of(
                map.clearing(table),
                claiming(map, table, 0),
                Task.warps(
                        FusedMap.class,
                        "insert",
                        Math.ceilDiv(edges, THREADS),
                        THREADS,
                        map.drawn(),
                        table.keys(),
                        table.rows(),
                        map.locals(),
                        map.overflow(),
                        edges,
                        map.sources(),
                        table.mask(),
                        table.direct()),
                map.translating(table));
    }

    /** Inserts the targets, and after them so many of the drawn nodes. */
    static Task claiming(IdMap map, IdMap.Table table, int edges) {
        return Task.warps(
                FusedMap.class,
                "claim",
                Math.ceilDiv((long) map.targets() + edges, THREADS),
                THREADS,
                map.nodes(),
                map.drawn(),
                table.keys(),
                table.rows(),
                map.locals(),
                map.targets(),
                edges,
                table.mask(),
                table.direct());
    }

    /** A node's slot keeps the first place at which the node stands. An edge notes its slot. */
    static void claim(
            int[] nodes,
            int[] drawn,
            int[] keys,
            int[] rows,
            int[] slots,
            int targets,
            int edges,
            int mask,
            boolean direct) {
        int place = Grid.block() * THREADS + Grid.thread();
        if (place - targets >= edges) {
            return;
        }
        int node = place < targets ? nodes[place] : drawn[place - targets];
        int slot = -1;
        if (node >= 0) {
            slot = slotOf(probe(keys, node, mask, direct));
            Atomics.min(rows, slot, place);
        }
        if (place >= targets) {
            slots[place - targets] = slot;
        }
    }

    static void insert(
            int[] drawn,
            int[] keys,
            int[] rows,
            int[] slots,
            int[] overflow,
            int edges,
            int sources,
            int mask,
            boolean direct) {
        int edge = Grid.block() * THREADS + Grid.thread();
        int node = edge < edges ? drawn[edge] : -1;
        int found = node < 0 ? 0 : probe(keys, node, mask, direct);
        int row = Atomics.draw(rows, mask + 1, found < 0, THREADS / Warp.SIZE);
        if (found < 0) {
            rows[slotOf(found)] = row;
            if (row >= sources) {
                overflow[0] = 1;
            }
        }
        if (edge < edges) {
            slots[edge] = slotOf(found);
        }
    }

    /** The node's slot, or its complement for the one thread that put the node there. */
    private static int probe(int[] keys, int node, int mask, boolean direct) {
        int slot = IdMap.firstSlot(node, mask, direct);
        while (true) {
            // A key never changes, so only an empty slot needs the atomic.
            int key = keys[slot];
            if (key == IdMap.EMPTY) {
                key = Atomics.compareAndSwap(keys, slot, IdMap.EMPTY, node);
            }
            if (key == IdMap.EMPTY || key == node) {
                return key == node ? slot : ~slot;
            }
            slot = (slot + 1) & mask;
        }
    }

    private static int slotOf(int found) {
        return found ^ (found >> 31);
    }
}
