package io.gyre.kernels.sampling;

import io.gyre.kernels.Keys;
import io.gyre.kernels.Operation;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.Arrays;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * Numbers the sources of a hop. The first {@code targets} nodes keep their rows, and each other node that was drawn gets
 * one of the rows up to {@code sources}. The definition gives those out in the order in which it meets the nodes, but a
 * variant may take any order.
 *
 * @param graphNodes all ids are below this
 * @param locals the row of each edge's source, or 0 for padding
 * @param overflow set to 1 if there were more nodes than rows
 */
public record IdMap(
        Buffer drawn, int graphNodes, Buffer nodes, int targets, int sources, Buffer locals, Buffer overflow)
        implements Operation.Fused {
    static final int EMPTY = -1;

    public IdMap {
        drawn.require("drawn", Element.INT, 1);
        nodes.require("nodes", Element.INT, Math.max(targets, sources));
        locals.require("locals", Element.INT, drawn.length());
        overflow.require("overflow", Element.INT, 1);
    }

    /**
     * A hash table with linear probing, which is at most half full, unless every id has a slot of its own.
     *
     * @param rows the row of each key; its last element is a counter
     */
    record Table(Buffer keys, Buffer rows, int mask, boolean direct) {}

    Table newTable() {
        long wanted = Math.min(graphNodes, 2 * ((long) targets + drawn.length()));
        long size = Long.highestOneBit(2 * wanted - 1);
        return new Table(
                Buffer.scratch(Element.INT, size),
                Buffer.scratch(Element.INT, size + 1),
                (int) size - 1,
                size >= graphNodes);
    }

    static int firstSlot(int node, int mask, boolean direct) {
        return direct ? node : Keys.mix(node) & mask;
    }

    Task.Loop clearing(Table table) {
        return Task.loop(
                IdMap.class,
                "clear",
                Math.max(table.mask + 1, sources - targets),
                table.keys,
                table.rows,
                nodes,
                table.mask,
                targets,
                sources);
    }

    static void clear(int first, int count, int[] keys, int[] rows, int[] nodes, int mask, int targets, int sources) {
        for (@Parallel int t = 0; t < count; t++) {
            int i = first + t;
            if (i <= mask) {
                keys[i] = EMPTY;
                rows[i] = Integer.MAX_VALUE;
            }
            if (i < sources - targets) {
                nodes[targets + i] = -1;
            }
            if (i == 0) {
                rows[mask + 1] = targets;
            }
        }
    }

    static void number(
            int first,
            int count,
            int[] drawn,
            int[] keys,
            int[] rows,
            int[] nodes,
            int[] locals,
            int[] overflow,
            int edges,
            int targets,
            int sources,
            int mask,
            boolean direct) {
        for (@Parallel int t = 0; t < count; t++) {
            int next = targets;
            for (int i = -targets; i < edges; i++) {
                int node = i < 0 ? nodes[targets + i] : drawn[i];
                int row = 0;
                if (node >= 0) {
                    int slot = firstSlot(node, mask, direct);
                    while (isForeign(keys[slot], node) != 0) {
                        slot = (slot + 1) & mask;
                    }
                    int isNew = keys[slot] >>> 31;
                    row = Math.min(rows[slot], i < 0 ? targets + i : next);
                    next += i < 0 ? 0 : isNew;
                    keys[slot] = node;
                    rows[slot] = row;
                    if (row < sources) {
                        nodes[row] = node;
                    }
                }
                if (i >= 0) {
                    locals[i] = row < sources ? row : 0;
                }
            }
            if (next > sources) {
                overflow[first + t] = 1;
            }
        }
    }

    /** Not 0 if a slot holds another node. TornadoVM is surer of arithmetic than of a loop with two conditions. */
    private static int isForeign(int key, int node) {
        return (key ^ node) & ~(key >> 31);
    }

    @Override
    public List<Task.Loop> definitions() {
        Table table = newTable();
        return List.of(
                clearing(table),
                Task.loop(
                        IdMap.class,
                        "number",
                        1,
                        drawn,
                        table.keys,
                        table.rows,
                        nodes,
                        locals,
                        overflow,
                        drawn.length(),
                        targets,
                        sources,
                        table.mask,
                        table.direct));
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(nodes, 1), new Output(locals, 1), new Output(overflow, 1));
    }

    /** The new nodes sorted, and the node that each edge leads to. */
    @Override
    public List<Object> canonical(List<Object> results) {
        int[] listed = (int[]) results.get(0);
        int[] ends = Arrays.stream((int[]) results.get(1))
                .map(row -> row >= 0 && row < sources ? listed[row] : Integer.MIN_VALUE)
                .toArray();
        int[] sorted = listed.clone();
        Arrays.sort(sorted, targets, sources);
        return List.of(sorted, ends, results.get(2));
    }
}
