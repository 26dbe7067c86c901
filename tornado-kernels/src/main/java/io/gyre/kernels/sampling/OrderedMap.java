package io.gyre.kernels.sampling;

import io.gyre.kernels.Planner;
import io.gyre.kernels.WarpVariant;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.ArrayList;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** Insertion, numbering and translation in separate passes. A prefix sum over first appearances gives the definition's rows. */
public final class OrderedMap extends WarpVariant<IdMap> {
    public OrderedMap() {
        super(IdMap.class, "ordered");
    }

    @Override
    public List<Task> tasks(IdMap map, Planner planner) {
        IdMap.Table table = map.newTable();
        int edges = map.drawn().length();
        Buffer isFirst = Buffer.scratch(Element.INT, edges);
        Buffer ranks = Buffer.scratch(Element.INT, edges + 1L);
        List<Task> tasks = new ArrayList<>(List.of(
                map.clearing(table),
                FusedMap.claiming(map, table, edges),
                Task.loop(OrderedMap.class, "mark", edges, map.locals(), table.rows(), isFirst, map.targets())));
        tasks.addAll(
                planner.tasks(new PrefixSum(isFirst, edges, map.sources() - map.targets(), ranks, map.overflow())));
        tasks.add(Task.loop(
                OrderedMap.class,
                "translate",
                edges,
                map.drawn(),
                table.rows(),
                ranks,
                map.nodes(),
                map.locals(),
                map.targets(),
                map.sources()));
        return tasks;
    }

    static void mark(int first, int count, int[] slots, int[] places, int[] isFirst, int targets) {
        for (@Parallel int t = 0; t < count; t++) {
            int slot = slots[first + t];
            int place = slot < 0 ? -1 : places[slot];
            isFirst[first + t] = place == targets + first + t ? 1 : 0;
        }
    }

    static void translate(
            int first,
            int count,
            int[] drawn,
            int[] places,
            int[] ranks,
            int[] nodes,
            int[] locals,
            int targets,
            int sources) {
        for (@Parallel int t = 0; t < count; t++) {
            int slot = locals[first + t];
            int place = slot < 0 ? 0 : places[slot];
            int row = place < targets ? place : targets + ranks[place - targets];
            if (row < sources) {
                if (place == targets + first + t) {
                    nodes[row] = drawn[first + t];
                }
            }
            locals[first + t] = row < sources ? row : 0;
        }
    }
}
