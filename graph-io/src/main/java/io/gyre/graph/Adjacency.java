package io.gyre.graph;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compressed sparse rows, and the passes over them that a {@link Graph} needs. */
final class Adjacency {

    final int[] offsets;
    final int[] sources;
    final float @Nullable [] weights;

    Adjacency(int[] offsets, int[] sources, float @Nullable [] weights) {
        this.offsets = offsets;
        this.sources = sources;
        this.weights = weights;
    }

    /** Checks a caller's rows, then sorts and merges them. */
    static Adjacency adopt(int[] offsets, int[] sources) {
        int nodes = offsets.length - 1;
        if (nodes < 0 || offsets[0] != 0 || offsets[nodes] != sources.length) {
            throw new InputException("the offsets must start at 0 and end at the number of sources, " + sources.length);
        }
        for (int node = 0; node < nodes; node++) {
            if (offsets[node + 1] < offsets[node] || offsets[node + 1] > sources.length) {
                throw new InputException("the offsets must rise from 0 to " + sources.length + ", but row " + node
                        + " runs from " + offsets[node] + " to " + offsets[node + 1]);
            }
            for (int entry = offsets[node]; entry < offsets[node + 1]; entry++) {
                if (sources[entry] < 0 || sources[entry] >= nodes) {
                    throw outOfRange(sources[entry], node, nodes);
                }
            }
        }
        return RowMerger.merge(new Adjacency(offsets, sources, null));
    }

    /** Whether all that a pass over the rows relies on holds: the offsets rise, and the sources are nodes. */
    boolean isInRange() {
        return offsets.length > 0
                && offsets[0] == 0
                && offsets[nodes()] == sources.length
                && (weights == null || weights.length == sources.length)
                && NodeRange.split(nodes(), sources.length).allMatch(this::isInRange);
    }

    private boolean isInRange(NodeRange range) {
        int last = nodes() - 1;
        int signs = 0;
        for (int node = range.first(); node < range.end(); node++) {
            signs |= offsets[node] | (offsets[node + 1] - offsets[node]) | (sources.length - offsets[node + 1]);
        }
        int to = signs < 0 ? 0 : offsets[range.end()];
        for (int entry = signs < 0 ? 0 : offsets[range.first()]; entry < to; entry++) {
            signs |= sources[entry] | (last - sources[entry]);
        }
        return signs >= 0;
    }

    static InputException outOfRange(int source, int target, int nodes) {
        return new InputException("edge " + source + "->" + target + " is out of range: "
                + (nodes == 0 ? "the graph has no nodes" : "nodes are numbered from 0 to " + (nodes - 1)));
    }

    /** The running sum of row lengths, refused where it would not fit an array. */
    static int[] offsetsOf(int[] degrees) {
        requireFits(Arrays.stream(degrees).asLongStream().sum(), "use a subgraph");
        int[] offsets = new int[degrees.length + 1];
        for (int node = 0; node < degrees.length; node++) {
            offsets[node + 1] = offsets[node] + degrees[node];
        }
        return offsets;
    }

    static void requireFits(long entries, String remedy) {
        if (entries > Graph.LONGEST_ARRAY) {
            throw new InputException("the graph needs " + entries + " directed entries, but the limit is "
                    + Graph.LONGEST_ARRAY + ", just under 2^31 (" + remedy + ")");
        }
    }

    int nodes() {
        return offsets.length - 1;
    }

    boolean hasSelfLoop(int node) {
        return Arrays.binarySearch(sources, offsets[node], offsets[node + 1], node) >= 0;
    }

    Adjacency transpose() {
        int[] degrees = new int[nodes()];
        for (int source : sources) {
            degrees[source]++;
        }
        int[] starts = offsetsOf(degrees);
        int[] next = Arrays.copyOf(starts, nodes());
        int[] targets = new int[sources.length];
        float[] moved = weights == null ? null : new float[sources.length];
        for (int target = 0; target < nodes(); target++) {
            for (int entry = offsets[target]; entry < offsets[target + 1]; entry++) {
                int place = next[sources[entry]]++;
                targets[place] = target;
                if (weights != null && moved != null) {
                    moved[place] = weights[entry];
                }
            }
        }
        return new Adjacency(starts, targets, moved);
    }

    Adjacency renumbered(int[] nodes, int[] positions) {
        int[] starts = offsetsOf(Arrays.stream(nodes)
                .map(node -> offsets[node + 1] - offsets[node])
                .toArray());
        int[] moved = new int[sources.length];
        float[] movedWeights = weights == null ? null : new float[moved.length];
        NodeRange.split(nodes.length, moved.length).forEach(range -> {
            for (int row = range.first(), at = starts[row]; row < range.end(); row++) {
                if (weights != null) {
                    System.arraycopy(weights, offsets[nodes[row]], movedWeights, at, starts[row + 1] - at);
                }
                for (int entry = offsets[nodes[row]]; entry < offsets[nodes[row] + 1]; entry++) {
                    int source = positions[sources[entry]];
                    moved[at++] = weights == null ? source : RowMerger.tag(source, false);
                }
            }
        });
        return RowMerger.merge(new Adjacency(starts, moved, movedWeights));
    }

    /** Walks the transposition without storing it: every entry must find its mirror image next in its source's row. */
    boolean isSymmetric() {
        int[] next = Arrays.copyOf(offsets, nodes());
        return NodeRange.split(nodes(), sources.length)
                .allMatch(range -> IntStream.range(0, nodes()).allMatch(target -> isMirrored(target, range, next)));
    }

    private boolean isMirrored(int target, NodeRange range, int[] next) {
        int end = offsets[target + 1];
        int found = Arrays.binarySearch(sources, offsets[target], end, range.first());
        for (int entry = found < 0 ? ~found : found; entry < end && sources[entry] < range.end(); entry++) {
            int source = sources[entry];
            int mirror = next[source]++;
            if (mirror == offsets[source + 1]
                    || sources[mirror] != target
                    || (weights != null && weights[mirror] != weights[entry])) {
                return false;
            }
        }
        return true;
    }
}
