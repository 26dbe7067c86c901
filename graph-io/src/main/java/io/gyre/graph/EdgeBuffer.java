package io.gyre.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Edges in the order given, kept in chunks so that growing copies nothing, and their counting sort into rows. */
final class EdgeBuffer {
    private static final int CHUNK_EDGES = 1 << 12;

    private final List<Chunk> chunks = new ArrayList<>(List.of(new Chunk()));
    private Chunk last = chunks.getFirst();
    private boolean weighted;

    void add(int source, int target) {
        if (last.size == CHUNK_EDGES) {
            Adjacency.requireFits((chunks.size() + 1L) * CHUNK_EDGES, "use a subgraph");
            last = new Chunk();
            chunks.add(last);
        }
        last.ends[2 * last.size] = source;
        last.ends[2 * last.size + 1] = target;
        last.size++;
    }

    void add(int source, int target, float weight) {
        add(source, target);
        if (last.weights == null) {
            last.weights = new float[CHUNK_EDGES];
            Arrays.fill(last.weights, 1);
        }
        last.weights[last.size - 1] = weight;
        weighted = true;
    }

    Adjacency toRows(int nodes, boolean mirrored) {
        int[] degrees = new int[nodes];
        forEachChunk(nodes, mirrored, (chunk, owned, count) -> {
            for (int i = 0; i < count; i++) {
                degrees[chunk.ends[owned[i]]]++;
            }
        });
        int[] offsets = Adjacency.offsetsOf(
                degrees, mirrored ? "making it undirected doubles its edges: use --directed" : "use a subgraph");
        int[] sources = new int[offsets[nodes]];
        float[] weights = weighted ? new float[sources.length] : null;
        int[] next = degrees;
        System.arraycopy(offsets, 0, next, 0, nodes);
        forEachChunk(nodes, mirrored, (chunk, owned, count) -> {
            for (int i = 0; i < count; i++) {
                int end = owned[i];
                int place = next[chunk.ends[end]]++;
                int other = chunk.ends[end ^ 1];
                if (weights == null) {
                    sources[place] = other;
                } else {
                    sources[place] = RowMerger.tag(other, end % 2 == 0);
                    weights[place] = chunk.weights == null ? 1 : chunk.weights[end / 2];
                }
            }
        });
        return RowMerger.merge(new Adjacency(offsets, sources, weights));
    }

    /**
     * Every thread reads all edges and picks the ends whose rows it owns. Picking comes first and has no branches, so
     * that the cache misses of the pass that follows overlap.
     */
    private void forEachChunk(int nodes, boolean mirrored, Pass pass) {
        NodeRange.split(nodes, (long) chunks.size() * CHUNK_EDGES).forEach(range -> {
            int[] owned = new int[2 * CHUNK_EDGES];
            for (Chunk chunk : chunks) {
                pass.visit(chunk, owned, chunk.pick(range, mirrored, owned));
            }
        });
    }

    private interface Pass {
        void visit(Chunk chunk, int[] ownedEnds, int count);
    }

    private static final class Chunk {
        /** Source, target, source, target and so on. */
        final int[] ends = new int[2 * CHUNK_EDGES];

        float @Nullable [] weights;
        int size;

        int pick(NodeRange range, boolean mirrored, int[] owned) {
            int count = 0;
            for (int end = 0; end < 2 * size; end += 2) {
                owned[count] = end + 1;
                count += range.count(ends[end + 1]);
                if (mirrored && ends[end] != ends[end + 1]) {
                    owned[count] = end;
                    count += range.count(ends[end]);
                }
            }
            return count;
        }
    }
}
