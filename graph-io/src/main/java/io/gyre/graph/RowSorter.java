package io.gyre.graph;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import it.unimi.dsi.fastutil.floats.FloatArrays;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts edges into rows in two steps, since one would miss the cache at every edge: first into buckets of neighbouring rows,
 * and then each bucket by itself. In between, an entry holds its row within the bucket in one further byte, and in the high
 * bits that its source leaves free.
 */
final class RowSorter {
    private static final int BUCKET_BITS = 9;

    /** Until the JIT is done, threads slow each other down, as they share the counters that it profiles with. */
    private static final int EDGES_WORTH_A_THREAD = 1 << 20;

    private static final int EDGES_AT_ONCE = 1 << 12;

    /**
     * @param pairs a source and a target for each, as ints
     * @param weights null if all are 1
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Edges(MemorySegment pairs, float @Nullable [] weights) {}

    private interface Pass {
        /** @param first the number among its {@link Edges} of the first edge in the array */
        void visit(int[] ends, int count, float @Nullable [] weights, int first);
    }

    /** One thread's copy of a bucket. Its arrays are reused, as garbage of that size would grow the heap. */
    private static final class Copy {
        int[] sources = {};
        byte[] lows = {};
        float[] weights = {};

        void fill(Adjacency rows, MemorySegment inBucket, int from, int length) {
            sources = IntArrays.grow(sources, length, 0);
            lows = ByteArrays.grow(lows, length, 0);
            System.arraycopy(rows.sources, from, sources, 0, length);
            MemorySegment.copy(inBucket, ValueLayout.JAVA_BYTE, from, lows, 0, length);
            if (rows.weights != null) {
                weights = FloatArrays.grow(weights, length, 0);
                System.arraycopy(rows.weights, from, weights, 0, length);
            }
        }
    }

    private final List<Edges> edges;
    private final int nodes;
    private final boolean mirrored;
    private final boolean weighted;
    private final int sourceBits;
    private final int shift;
    private final int buckets;
    private final int threads;

    private RowSorter(List<Edges> edges, int nodes, boolean mirrored) {
        this.edges = edges;
        this.nodes = nodes;
        this.mirrored = mirrored;
        weighted = edges.stream().anyMatch(some -> some.weights != null);
        int nodeBits = Integer.SIZE - Integer.numberOfLeadingZeros(nodes);
        sourceBits = nodeBits + (weighted ? 1 : 0);
        shift = Math.clamp(nodeBits - BUCKET_BITS, Byte.SIZE, Byte.SIZE + Integer.SIZE - sourceBits);
        buckets = Math.ceilDiv(nodes, 1 << shift);
        long count = edges.stream()
                .mapToLong(some -> some.pairs.byteSize() / Long.BYTES)
                .sum();
        threads =
                Math.clamp(count / EDGES_WORTH_A_THREAD, 1, Runtime.getRuntime().availableProcessors());
    }

    /**
     * The rows as {@link RowMerger#merge} takes them.
     *
     * @param release is called once the edges have been read for the last time
     */
    static Adjacency sort(List<Edges> edges, int nodes, boolean mirrored, Runnable release) {
        return new RowSorter(edges, nodes, mirrored).sort(release);
    }

    private Adjacency sort(Runnable release) {
        long[][] next = each(threads).mapToObj(this::count).toArray(long[][]::new);
        int[] starts = new int[buckets + 1];
        long entries = 0;
        for (int bucket = 0; bucket < buckets; bucket++) {
            for (long[] own : next) {
                entries += own[bucket];
                own[bucket] = entries - own[bucket];
            }
            starts[bucket + 1] = (int) entries;
        }
        Adjacency.requireFits(
                entries, mirrored ? "making it undirected doubles its edges: use --directed" : "use a subgraph");
        Adjacency rows =
                new Adjacency(new int[nodes + 1], new int[(int) entries], weighted ? new float[(int) entries] : null);
        // Outside the heap, a large graph's is gone at once. A shared arena is slow to close, so a small one's is an
        // array.
        try (Arena arena = threads > 1 ? Arena.ofShared() : null) {
            MemorySegment inBucket =
                    arena != null ? arena.allocate(entries) : MemorySegment.ofArray(new byte[(int) entries]);
            each(threads)
                    .forEach(thread -> forEachBlock(
                            thread,
                            (ends, count, weights, first) ->
                                    spread(ends, count, weights, first, next[thread], rows, inBucket)));
            release.run();
            AtomicInteger taken = new AtomicInteger();
            each(threads).forEach(_ -> {
                Copy copy = new Copy();
                for (int bucket = taken.getAndIncrement(); bucket < buckets; bucket = taken.getAndIncrement()) {
                    sortBucket(bucket, starts[bucket], starts[bucket + 1], rows, inBucket, copy);
                }
            });
        }
        rows.offsets[nodes] = (int) entries;
        return rows;
    }

    private IntStream each(int count) {
        return threads > 1 ? IntStream.range(0, count).parallel() : IntStream.range(0, count);
    }

    private long[] count(int thread) {
        long[] counts = new long[buckets];
        forEachBlock(thread, (ends, count, _, _) -> {
            for (int end = 0; end < 2 * count; end += 2) {
                counts[ends[end + 1] >>> shift]++;
                counts[ends[end] >>> shift] += mirrored && ends[end] != ends[end + 1] ? 1 : 0;
            }
        });
        return counts;
    }

    private void spread(
            int[] ends,
            int count,
            float @Nullable [] given,
            int first,
            long[] next,
            Adjacency rows,
            MemorySegment inBucket) {
        float[] weights = rows.weights;
        for (int end = 0; end < 2 * count; end++) {
            int row = ends[end];
            int source = ends[end ^ 1];
            boolean mirror = (end & 1) == 0;
            if (mirror && (!mirrored || row == source)) {
                continue;
            }
            int place = (int) next[row >>> shift]++;
            inBucket.set(ValueLayout.JAVA_BYTE, place, (byte) row);
            int high = (row & ((1 << shift) - 1)) >>> Byte.SIZE << sourceBits;
            rows.sources[place] = high | (weighted ? RowMerger.tag(source, mirror) : source);
            if (weights != null) {
                weights[place] = given == null ? 1 : given[first + end / 2];
            }
        }
    }

    private void sortBucket(int bucket, int from, int to, Adjacency rows, MemorySegment inBucket, Copy copy) {
        int[] next = new int[Math.min(1 << shift, nodes - (bucket << shift))];
        copy.fill(rows, inBucket, from, to - from);
        int[] sources = copy.sources;
        byte[] lows = copy.lows;
        for (int entry = 0; entry < to - from; entry++) {
            next[rowOf(sources[entry], lows[entry])]++;
        }
        for (int row = 0, start = from; row < next.length; row++) {
            rows.offsets[(bucket << shift) + row] = start;
            start += next[row];
            next[row] = start - next[row];
        }
        int mask = (int) ((1L << sourceBits) - 1);
        for (int entry = 0; entry < to - from; entry++) {
            int place = next[rowOf(sources[entry], lows[entry])]++;
            rows.sources[place] = sources[entry] & mask;
            if (rows.weights != null) {
                rows.weights[place] = copy.weights[entry];
            }
        }
    }

    private int rowOf(int source, byte low) {
        return ((int) (Integer.toUnsignedLong(source) >>> sourceBits) << Byte.SIZE) | Byte.toUnsignedInt(low);
    }

    private void forEachBlock(int thread, Pass pass) {
        int[] ends = new int[2 * EDGES_AT_ONCE];
        for (int index = thread; index < edges.size(); index += threads) {
            Edges some = edges.get(index);
            int total = (int) (some.pairs.byteSize() / Long.BYTES);
            for (int first = 0; first < total; first += EDGES_AT_ONCE) {
                int count = Math.min(EDGES_AT_ONCE, total - first);
                MemorySegment.copy(some.pairs, ValueLayout.JAVA_INT, (long) first * Long.BYTES, ends, 0, 2 * count);
                pass.visit(ends, count, some.weights, first);
            }
        }
    }
}
