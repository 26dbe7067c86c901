package io.gyre.models.batches;

import io.gyre.graph.Graph;
import io.gyre.models.layers.Block;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Cuts a list of nodes into batches of one hop that have all of their edges, each as large as a capacity allows. */
public final class Chunks {
    private final Graph graph;
    private final int[] targets;
    private final Capacity capacity;
    private final boolean withEdges;
    /** For each node, one more than its row in the chunk that is being made; 0 if it has none. */
    private final int[] rows;

    private int done;

    /**
     * @param targets none twice
     * @param capacity it must hold any one of them
     */
    public Chunks(Graph graph, int[] targets, Capacity capacity, boolean withEdges) {
        this.graph = graph;
        this.targets = targets;
        this.capacity = capacity;
        this.withEdges = withEdges;
        rows = new int[graph.nodes()];
    }

    /** The nodes and their neighbours, sorted. */
    public static int[] around(Graph graph, int[] nodes) {
        if (nodes.length == graph.nodes()) {
            return IntStream.range(0, nodes.length).toArray();
        }
        boolean[] marks = new boolean[graph.nodes()];
        Arrays.stream(nodes).parallel().forEach(node -> {
            marks[node] = true;
            for (int edge = graph.offsets()[node]; edge < graph.offsets()[node + 1]; edge++) {
                marks[graph.sources()[edge]] = true;
            }
        });
        return IntStream.range(0, marks.length).filter(node -> marks[node]).toArray();
    }

    public boolean hasNext() {
        return done < targets.length;
    }

    public MiniBatch next() {
        int[] met = new int[capacity.rows(1)];
        int[] offsets = new int[capacity.seeds() + 1];
        int sources = 0;
        int count = 0;
        for (; count < capacity.seeds() && done + count < targets.length; count++) {
            int target = targets[done + count];
            int degree = withEdges ? graph.degree(target) : 0;
            if (degree > capacity.hops().getFirst().edges() - offsets[count]
                    || Math.min(sources + 1L + degree, graph.nodes()) > met.length) {
                break;
            }
            offsets[count + 1] = offsets[count] + degree;
            sources = meet(target, met, sources);
            for (int edge = 0; edge < degree; edge++) {
                sources = meet(graph.sources()[graph.offsets()[target] + edge], met, sources);
            }
        }
        int[] nodes = number(met, sources, count);
        Block block = block(Arrays.copyOf(offsets, count + 1), sources);
        Arrays.stream(nodes).forEach(node -> rows[node] = 0);
        done += count;
        return new MiniBatch(nodes, List.of(block));
    }

    private int meet(int node, int[] met, int sources) {
        if (rows[node] != 0) {
            return sources;
        }
        rows[node] = -1;
        met[sources] = node;
        return sources + 1;
    }

    /** The targets first. */
    private int[] number(int[] met, int sources, int count) {
        int[] nodes = new int[sources];
        int next = 0;
        for (int i = -count; i < sources; i++) {
            int node = i < 0 ? targets[done + count + i] : met[i];
            if (rows[node] < 0) {
                nodes[next] = node;
                rows[node] = ++next;
            }
        }
        return nodes;
    }

    private Block block(int[] offsets, int sources) {
        CopiedRows copied = CopiedRows.of(graph, offsets, row -> targets[done + row], node -> rows[node] - 1);
        Block block = Block.ofRows(offsets.length - 1, sources, offsets, copied.sources());
        return graph.weights() == null ? block : block.withWeights(copied.weights());
    }
}
