package io.gyre.models.batches;

import io.gyre.graph.Graph;
import io.gyre.kernels.bits.BitAdjacency;
import io.gyre.kernels.bits.Codes;
import io.gyre.kernels.bits.Layout;
import io.gyre.kernels.bits.Tiler;
import io.gyre.kernels.bits.Tiles;
import io.gyre.kernels.quantize.Coding;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.models.layers.Feed;
import io.gyre.models.layers.PerNode;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Bundle;
import io.gyre.runtime.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Room on a device for one batch at a time. Tracing a model asks for buffers, and says how a batch fills each. All of
 * them are one {@link Bundle}, and so one transfer.
 */
public final class Slot implements Feed {
    private final Graph whole;
    private final int rows;
    private final int entries;
    private final List<Batch> known;
    private final int leastEdges;
    private final Bundle bundle = new Bundle();
    private final List<Function<Batch, List<Object>>> fillers = new ArrayList<>();

    private Slot(Graph whole, int rows, int entries, List<Batch> known, int leastEdges) {
        this.whole = whole;
        this.rows = rows;
        this.entries = entries;
        this.known = known;
        this.leastEdges = leastEdges;
    }

    /** For any batch of the clusters, in floats. */
    public static Slot forAny(Graph whole, Clusters clusters) {
        return new Slot(whole, clusters.rows(), clusters.mostEntries(), List.of(), Tiler.NO_TILES);
    }

    /**
     * For these batches.
     *
     * @param leastEdges as {@link Tiler#tile} takes it
     */
    public static Slot forEach(Graph whole, List<Batch> batches, int leastEdges) {
        int entries = batches.stream()
                .mapToInt(batch -> batch.graph().sources().length)
                .max()
                .orElseThrow();
        return new Slot(whole, batches.getFirst().graph().nodes(), entries, batches, leastEdges);
    }

    /** A buffer that each batch fills with an array of at most this length. */
    public Buffer add(Element element, long length, Function<Batch, Object> fill) {
        fillers.add(batch -> List.of(fill.apply(batch)));
        return bundle.add(element, length);
    }

    /** Codes by rows, of the shape that {@code fill} gives. */
    public Codes addCodes(int columns, Coding coding, Function<Batch, Codes> fill) {
        fillers.add(fill.andThen(
                codes -> List.of(codes.units().hostArray(), codes.planes().hostArray())));
        Buffer units = bundle.add(Element.FLOAT, rows);
        Buffer planes =
                bundle.add(Element.INT, Layout.ofRows(rows, columns, coding).words());
        return new Codes(rows, columns, coding, true, units, planes, Buffer.NO_INTS);
    }

    /** What {@link #load} takes. Several threads may pack at once. */
    public List<Object> pack(Batch batch) {
        return fillers.stream().flatMap(filler -> filler.apply(batch).stream()).toList();
    }

    public void load(Program program, List<Object> packed) {
        program.write(bundle, packed);
    }

    @Override
    public int nodes() {
        return rows;
    }

    @Override
    public boolean symmetric() {
        return whole.symmetric();
    }

    @Override
    public SparseMatrix edges(boolean reversed) {
        boolean weighted = whole.weights() != null;
        fillers.add(batch -> {
            Graph graph = reversed ? batch.graph().transpose() : batch.graph();
            return Stream.<@Nullable Object>of(graph.offsets(), graph.weights(), graph.sources())
                    .<Object>flatMap(Stream::ofNullable)
                    .toList();
        });
        Buffer offsets = bundle.add(Element.INT, rows + 1L);
        Buffer weights = weighted ? bundle.add(Element.FLOAT, entries) : Buffer.NO_FLOATS;
        Buffer sources = bundle.add(Element.INT, entries);
        return SparseMatrix.of(rows, rows, offsets, sources).withWeights(weights);
    }

    @Override
    public Buffer perNode(PerNode value) {
        return add(Element.FLOAT, rows, batch -> value.floats(batch.graph()));
    }

    @Override
    public BitAdjacency counts(PerNode diagonal) {
        Map<Batch, BitAdjacency> tiled = known.parallelStream()
                .collect(Collectors.toMap(
                        batch -> batch,
                        batch -> Feed.of(batch.graph(), leastEdges).counts(diagonal)));
        int largestDegree = tiled.values().stream()
                .mapToInt(BitAdjacency::largestDegree)
                .max()
                .orElseThrow();
        Buffer offsets = part(tiled, BitAdjacency::offsets);
        Buffer loops = part(tiled, BitAdjacency::loops);
        Buffer sources = part(tiled, BitAdjacency::sources);
        Tiles tiles = new Tiles(
                part(tiled, a -> a.tiles().offsets()),
                part(tiled, a -> a.tiles().steps()),
                part(tiled, a -> a.tiles().words()));
        return new BitAdjacency(rows, largestDegree, tiles, offsets, sources, loops);
    }

    /** Room for the longest of these. A batch that lacks the part gives zeros, which mean no entries. */
    private Buffer part(Map<Batch, BitAdjacency> tiled, Function<BitAdjacency, Buffer> choose) {
        OptionalInt longest = tiled.values().stream()
                .map(choose)
                .filter(Buffer::isPresent)
                .mapToInt(Buffer::length)
                .max();
        if (longest.isEmpty()) {
            return Buffer.NO_INTS;
        }
        return add(Element.INT, longest.getAsInt(), batch -> {
            Buffer own = choose.apply(Objects.requireNonNull(tiled.get(batch)));
            return own.isPresent() ? own.constantInts() : new int[longest.getAsInt()];
        });
    }
}
