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
     * @param rows the row of each key; then the next free row, and that of padding
     */
    record Table(Buffer keys, Buffer rows, int mask, boolean direct) {}

    Table newTable() {
        long wanted = Math.min(graphNodes, 2 * ((long) targets + drawn.length()));
        long size = Long.highestOneBit(2 * wanted - 1);
        return new Table(
                Buffer.scratch(Element.INT, size),
                Buffer.scratch(Element.INT, size + 2),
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
                rows[mask + 2] = 0;
            }
        }
    }

    /** Each round probes one slot, since TornadoVM miscompiles a search within a loop. Padding has a row past the table's end. */
    static void number(
            int first,
            int count,
            int[] drawn,
            int[] keys,
            int[] rows,
            int[] nodes,
            int[] slots,
            int[] overflow,
            int edges,
            int targets,
            int sources,
            int mask,
            boolean direct) {
        for (@Parallel int t = 0; t < count; t++) {
            int probes = 0;
            for (int place = first + t; place < targets + edges; place += probes == 0 ? 1 : 0) {
                int node = place < targets ? nodes[place] : drawn[place - targets];
                int slot = (firstSlot(Math.max(node, 0), mask, direct) + probes) & mask;
                int key = keys[slot];
                probes = (key | node) < 0 ? 0 : key == node ? 0 : probes + 1;
                if (probes == 0) {
                    keys[slot] = Math.max(key, node);
                    slot = node < 0 ? mask + 2 : slot;
                    int next = rows[mask + 1];
                    int row = Math.min(rows[slot], place < targets ? place : next);
                    rows[slot] = row;
                    rows[mask + 1] = Math.max(next, row + 1);
                    slots[Math.max(place - targets, 0)] = slot;
                }
            }
            overflow[0] |= (sources - rows[mask + 1]) >>> 31;
        }
    }

    /** Lists the nodes that are new, and turns each edge's slot into its row. */
    Task.Loop translating(Table table) {
        return Task.loop(IdMap.class, "translate", drawn.length(), drawn, table.rows, nodes, locals, targets, sources);
    }

    static void translate(
            int first, int count, int[] drawn, int[] rows, int[] nodes, int[] locals, int targets, int sources) {
        for (@Parallel int t = 0; t < count; t++) {
            int node = drawn[first + t];
            int row = node < 0 ? 0 : rows[locals[first + t]];
            if (Math.min(row - targets, sources - 1 - row) >= 0) {
                nodes[row] = node;
            }
            locals[first + t] = row < sources ? row : 0;
        }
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
                        table.direct),
                translating(table));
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
