package io.gyre.kernels.bits;

import io.gyre.kernels.quantize.Coding;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Sorts a graph's edges into the tiles that hold enough of them, and those that stay scattered. It drops none. */
public final class Tiler {
    /** From this many edges on, a tile costs less than fetching each edge's row. */
    public static final int DENSE = 96;

    /** No tile holds this many. */
    public static final int NO_TILES = Integer.MAX_VALUE;

    /** Tiles need a second copy of the operand, which does not pay for fewer than one in this many edges. */
    private static final int EDGES_PER_TILED = 16;

    private static final int BANDS_PER_CHUNK = 64;

    private final int[] offsets;
    private final int[] sources;
    private final int[] loops;
    private final int leastEdges;
    private final Layout layout;

    /** For each band, the steps of the tiles that are kept, in order. */
    private final int[][] kept;

    private Tiler(int[] offsets, int[] sources, int[] loops, int leastEdges) {
        this.offsets = offsets;
        this.sources = sources;
        this.loops = loops.clone();
        this.leastEdges = leastEdges;
        layout = Layout.ofRows(loops.length, loops.length, Coding.unsigned(1));
        kept = new int[layout.bands()][];
    }

    /**
     * The matrix of these rows, whose sources are sorted and unique, plus a diagonal of zeros and ones.
     *
     * @param leastEdges what a tile must hold to be stored: with 1 no edge stays scattered, and with 0 even tiles of
     *     zeros are stored
     */
    public static BitAdjacency tile(int[] offsets, int[] sources, int[] loops, int leastEdges) {
        Tiler tiler = new Tiler(offsets, sources, loops, leastEdges);
        int largestDegree = IntStream.range(0, loops.length)
                .map(node -> offsets[node + 1] - offsets[node] + loops[node])
                .max()
                .orElse(0);
        long tiled = leastEdges == NO_TILES
                ? 0
                : IntStream.range(0, Math.ceilDiv(tiler.kept.length, BANDS_PER_CHUNK))
                        .parallel()
                        .mapToLong(tiler::choose)
                        .sum();
        return leastEdges > 1 && tiled * EDGES_PER_TILED <= sources.length
                ? tiler.assemble(largestDegree, Tiles.NONE, offsets, sources)
                : tiler.split(largestDegree);
    }

    /** Chooses the tiles of some bands, and returns the edges in them. */
    private long choose(int chunk) {
        int[] counts = new int[layout.steps()];
        int[] reached = new int[layout.steps()];
        long tiled = 0;
        for (int band = chunk * BANDS_PER_CHUNK; band < Math.min(kept.length, (chunk + 1) * BANDS_PER_CHUNK); band++) {
            int found = 0;
            int from = offsets[band * Layout.BAND];
            int to = offsets[end(band)];
            int own = band * Layout.BAND / Layout.STEP;
            counts[own] = Arrays.stream(loops, band * Layout.BAND, end(band)).sum();
            if (counts[own] >= leastEdges) {
                reached[found++] = own;
            }
            for (int row = band * Layout.BAND; row < end(band); row++) {
                // One block would multiply all of a hub's tiles, but many share its scattered edges.
                boolean hub = leastEdges > 1 && offsets[row + 1] - offsets[row] >= HubSums.EDGES;
                for (int edge = offsets[row]; !hub && edge < offsets[row + 1]; edge++) {
                    int step = sources[edge] / Layout.STEP;
                    if (++counts[step] == leastEdges) {
                        reached[found++] = step;
                    }
                }
            }
            kept[band] = leastEdges == 0 ? IntStream.range(0, layout.steps()).toArray() : Arrays.copyOf(reached, found);
            Arrays.sort(kept[band]);
            for (int step : kept[band]) {
                tiled += counts[step];
            }
            counts[own] = 0;
            for (int edge = from; edge < to; edge++) {
                counts[sources[edge] / Layout.STEP] = 0;
            }
        }
        return tiled;
    }

    private BitAdjacency split(int largestDegree) {
        int[] tileOffsets = new int[kept.length + 1];
        for (int band = 0; band < kept.length; band++) {
            tileOffsets[band + 1] = tileOffsets[band] + kept[band].length;
        }
        int[] steps = Arrays.stream(kept).flatMapToInt(Arrays::stream).toArray();
        int[] words = (int[]) Buffer.state(Element.INT, (long) steps.length * layout.tileWords())
                .hostArray();
        int[] restOffsets = new int[loops.length + 1];
        int[] rest = new int[sources.length];
        IntStream.range(0, kept.length).parallel().forEach(band -> {
            for (int row = band * Layout.BAND; row < end(band); row++) {
                for (int edge = offsets[row]; edge < offsets[row + 1]; edge++) {
                    if (!set(words, tileOffsets[band], row, sources[edge])) {
                        rest[offsets[row] + restOffsets[row + 1]++] = sources[edge];
                    }
                }
                if (loops[row] != 0 && set(words, tileOffsets[band], row, row)) {
                    loops[row] = 0;
                }
            }
        });
        for (int row = 0; row < loops.length; row++) {
            System.arraycopy(rest, offsets[row], rest, restOffsets[row], restOffsets[row + 1]);
            restOffsets[row + 1] += restOffsets[row];
        }
        Tiles tiles = steps.length == 0
                ? Tiles.NONE
                : new Tiles(Buffer.constant(tileOffsets), Buffer.constant(steps), Buffer.constant(words));
        return assemble(largestDegree, tiles, restOffsets, Arrays.copyOf(rest, restOffsets[loops.length]));
    }

    /** Sets an entry's bit, unless its tile is not kept or the bit is taken. */
    private boolean set(int[] words, int firstTile, int row, int source) {
        int tile = Arrays.binarySearch(kept[row / Layout.BAND], source / Layout.STEP);
        if (tile < 0) {
            return false;
        }
        int index =
                (firstTile + tile) * layout.tileWords() + layout.index(row % Layout.BAND, 0, source % Layout.STEP / 32);
        int before = words[index];
        words[index] |= 1 << source;
        return words[index] != before;
    }

    private BitAdjacency assemble(int largestDegree, Tiles tiles, int[] restOffsets, int[] rest) {
        boolean looped = Arrays.stream(loops).anyMatch(loop -> loop != 0);
        boolean scattered = rest.length > 0 || looped || !tiles.isPresent();
        return new BitAdjacency(
                loops.length,
                largestDegree,
                tiles,
                scattered ? Buffer.constant(restOffsets) : Buffer.NO_INTS,
                rest.length > 0 ? Buffer.constant(rest) : Buffer.NO_INTS,
                looped ? Buffer.constant(loops) : Buffer.NO_INTS);
    }

    private int end(int band) {
        return Math.min(loops.length, (band + 1) * Layout.BAND);
    }
}
