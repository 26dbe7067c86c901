package io.gyre.graph.format;

import io.gyre.graph.Graph;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/**
 * The fast way through a large list: lines of two plain whole numbers, parsed on all cores into memory outside the heap. It
 * gives up at anything else, and leaves the file, and the message, to the general reader.
 */
final class IntegerPairs implements AutoCloseable {
    private static final int BLOCK_BYTES = 1 << 20;
    private static final int MOST_ENDS = BLOCK_BYTES / 2 + 2;

    /** The system's allocator hands pieces of this size straight back when they are freed. */
    private static final long SLAB_BYTES = 33 << 20;

    /** No graph of more edges fits the heap, so the memory outside it is bounded too. */
    private static final long MOST_FOR_HEAP = Runtime.getRuntime().maxMemory() / Integer.BYTES;

    private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(long[].class);

    private final Arena arena = Arena.ofShared();
    private final List<MemorySegment> blocks = new ArrayList<>();
    private final boolean commasOnly;
    private byte[] unfinished = {};

    private boolean ended;
    private volatile boolean plain = true;
    private long count;
    private int largest;

    private IntegerPairs(boolean commasOnly) {
        this.commasOnly = commasOnly;
    }

    /** Applies the body to the pairs that follow so many bytes, if the file holds some and nothing else. */
    static <T> Optional<T> scan(Path file, int skipped, boolean commasOnly, Function<IntegerPairs, Optional<T>> body) {
        if (!Files.isRegularFile(file)) {
            return Optional.empty();
        }
        try (InputStream in = InputFiles.open(file);
                IntegerPairs pairs = new IntegerPairs(commasOnly)) {
            in.skipNBytes(skipped);
            int threads = Math.clamp(
                    Files.size(file) / BLOCK_BYTES, 1, Runtime.getRuntime().availableProcessors());
            // A failure waits until all threads are done, so that none is left writing to memory that is freed.
            Optional<IOException> failure = IntStream.range(0, threads)
                    .parallel()
                    .mapToObj(_ -> pairs.work(in))
                    .flatMap(Optional::stream)
                    .toList()
                    .stream()
                    .findFirst();
            if (failure.isPresent()) {
                throw failure.get();
            }
            var _ = InputFiles.blaming(file, pairs::requireFits);
            return pairs.plain && pairs.count > 0 ? body.apply(pairs) : Optional.empty();
        } catch (IOException e) {
            throw InputFiles.failure(file, e);
        }
    }

    private IntegerPairs requireFits() {
        Graph.requireFits(count);
        if (count > MOST_FOR_HEAP) {
            throw new OutOfMemoryError(count + " edges");
        }
        return this;
    }

    long count() {
        return count;
    }

    int largest() {
        return largest;
    }

    private Optional<IOException> work(InputStream in) {
        byte[] bytes = new byte[BLOCK_BYTES + 1 + PairParser.PADDING];
        Slabs slabs = new Slabs();
        PairParser parser = new PairParser(bytes, commasOnly);
        int[] ends = new int[MOST_ENDS];
        try {
            for (int length = nextLines(in, bytes); length > 0; length = nextLines(in, bytes)) {
                int found = parser.parse(length, ends);
                if (found < 0) {
                    plain = false;
                } else {
                    keep(ends, found, slabs);
                }
            }
            return Optional.empty();
        } catch (IOException e) {
            plain = false;
            return Optional.of(e);
        }
    }

    /** Fills the array with whole lines, and returns their length; 0 at the end. */
    private synchronized int nextLines(InputStream in, byte[] bytes) throws IOException {
        if (ended || !plain || count > Math.min(Integer.MAX_VALUE, MOST_FOR_HEAP)) {
            return 0;
        }
        System.arraycopy(unfinished, 0, bytes, 0, unfinished.length);
        int length = unfinished.length + in.readNBytes(bytes, unfinished.length, BLOCK_BYTES - unfinished.length);
        if (length < BLOCK_BYTES) {
            ended = true;
            bytes[length] = '\n';
            return length + 1;
        }
        int whole = length;
        while (whole > 0 && bytes[whole - 1] != '\n') {
            whole--;
        }
        unfinished = Arrays.copyOfRange(bytes, whole, length);
        if (whole == 0) {
            plain = false;
        }
        return whole;
    }

    private void keep(int[] ends, int found, Slabs slabs) {
        int most = 0;
        for (int i = 0; i < found; i++) {
            most = Math.max(most, ends[i]);
        }
        MemorySegment block = slabs.take((long) found * Integer.BYTES);
        MemorySegment.copy(ends, 0, block, ValueLayout.JAVA_INT, 0, found);
        synchronized (this) {
            blocks.add(block);
            count += found / 2;
            largest = Math.max(largest, most);
        }
    }

    /** Replaces each number by its rank among the distinct ones, and returns those. It takes 2 bits for each up to the largest. */
    int[] rank() {
        // A word marks 32 numbers in its low half. Its high half then counts those in all words before it.
        long[] words = new long[largest / Integer.SIZE + 1];
        forEachBlock(false, (ends, length) -> {
            for (int i = 0; i < length; i++) {
                long bit = 1L << (ends[i] & 31);
                if ((words[ends[i] >>> 5] & bit) == 0) {
                    var _ = (long) WORD.getAndBitwiseOr(words, ends[i] >>> 5, bit);
                }
            }
        });
        int[] ids = new int[Arrays.stream(words).mapToInt(Long::bitCount).sum()];
        for (int word = 0, next = 0; word < words.length; word++) {
            int marks = (int) words[word];
            words[word] |= (long) next << Integer.SIZE;
            for (; marks != 0; marks &= marks - 1) {
                ids[next++] = word * Integer.SIZE + Integer.numberOfTrailingZeros(marks);
            }
        }
        if (ids.length <= largest) {
            forEachBlock(true, (ends, length) -> {
                for (int i = 0; i < length; i++) {
                    long word = words[ends[i] >>> 5];
                    ends[i] = (int) (word >>> Integer.SIZE) + Integer.bitCount((int) word & ((1 << ends[i]) - 1));
                }
            });
        }
        return ids;
    }

    private void forEachBlock(boolean writes, ObjIntConsumer<int[]> action) {
        int threads = Math.min(blocks.size(), Runtime.getRuntime().availableProcessors());
        IntStream.range(0, threads).parallel().forEach(thread -> {
            int[] ends = new int[MOST_ENDS];
            for (int index = thread; index < blocks.size(); index += threads) {
                int length = (int) (blocks.get(index).byteSize() / Integer.BYTES);
                MemorySegment.copy(blocks.get(index), ValueLayout.JAVA_INT, 0, ends, 0, length);
                action.accept(ends, length);
                if (writes) {
                    MemorySegment.copy(ends, 0, blocks.get(index), ValueLayout.JAVA_INT, 0, length);
                }
            }
        });
    }

    /** It frees the pairs, which must all be below the number of nodes. */
    Graph toGraph(int nodes, boolean directed) {
        return Graph.ofPairs(nodes, directed, blocks, this::close);
    }

    @Override
    public void close() {
        if (arena.scope().isAlive()) {
            arena.close();
        }
    }

    /** One thread's memory. A small list takes no more than it needs. */
    private final class Slabs {
        private MemorySegment room = MemorySegment.NULL;
        private long taken;

        MemorySegment take(long bytes) {
            if (room.byteSize() < bytes) {
                room = arena.allocate(taken < SLAB_BYTES / 4 ? bytes : SLAB_BYTES, Long.BYTES);
            }
            MemorySegment piece = room.asSlice(0, bytes);
            room = room.asSlice(bytes);
            taken += bytes;
            return piece;
        }
    }
}
