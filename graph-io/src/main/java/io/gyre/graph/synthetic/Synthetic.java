package io.gyre.graph.synthetic;

import static java.util.stream.Collectors.joining;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import io.gyre.graph.Labels;
import io.gyre.graph.NodeIds;
import io.gyre.graph.Split;
import io.gyre.graph.format.Request;
import io.gyre.graph.order.Shuffles;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Generates the synthetic data sets for {@link io.gyre.graph.Datasets}, which is the way to call it. A node's class is
 * its community, and its features are a weak signal of the class under noise, which averaging over neighbours removes.
 */
public final class Synthetic {
    public static final String PREFIX = "synthetic:";

    private static final long SEED = 1;
    private static final int BLOCK_ROWS = 1024;
    private static final int MOST_ON_HEAP = 1 << 30;

    private Synthetic() {}

    public static Dataset generate(String spec, Request request) {
        Shape shape = Shape.ALL.stream()
                .filter(known -> spec.equals(PREFIX + known.name()))
                .findFirst()
                .orElseThrow(() -> new InputException(spec + ": there is no such synthetic graph (use "
                        + Shape.ALL.stream().map(known -> PREFIX + known.name()).collect(joining(", ")) + ")"));
        request.refuseTableOptions(spec, "a synthetic graph");
        request.refuseSplitNumber(spec);
        int nodes = shape.nodes();
        SplittableRandom random = new SplittableRandom(SEED);
        int[] ids = Shuffles.of(nodes, random);
        Graph graph = new BlockModel(shape, Shuffles.of(nodes, random)).generate(ids, random.nextLong());

        int[] classes = new int[nodes];
        for (int node = 0; node < nodes; node++) {
            classes[ids[node]] = shape.community(node);
        }
        Features features = request.wantsFeatures() ? features(shape, classes, random) : Features.none(nodes);
        List<String> names =
                IntStream.range(0, shape.classes()).mapToObj(Integer::toString).toList();
        Labels labels = request.wantsLabels() ? new Labels.Classes(classes, names) : new Labels.None();
        Optional<Split> split = request.wantsLabels() ? Optional.of(split(shape, random)) : Optional.empty();
        return new Dataset(
                spec, graph, NodeIds.numbered(), features, labels, split, List.of(), request.options(), List.of());
    }

    private static Features features(Shape shape, int[] classes, SplittableRandom random) {
        int width = shape.features();
        float[] means = new float[shape.classes() * width];
        for (int i = 0; i < means.length; i++) {
            means[i] = (float) ((random.nextBoolean() ? 1 : -1) * shape.signal() / Math.sqrt(width));
        }
        long length = (long) shape.nodes() * width;
        float[] values = new float[length <= MOST_ON_HEAP ? (int) length : 0];
        MemorySegment memory = length <= MOST_ON_HEAP
                ? MemorySegment.ofArray(values)
                : Arena.ofAuto().allocate(ValueLayout.JAVA_FLOAT, length);
        long seed = random.nextLong();
        IntStream.range(0, Math.ceilDiv(shape.nodes(), BLOCK_ROWS)).parallel().forEach(block -> {
            SplittableRandom noise = new SplittableRandom(seed + block);
            float[] row = new float[width];
            for (int node = block * BLOCK_ROWS; node < Math.min(shape.nodes(), (block + 1) * BLOCK_ROWS); node++) {
                for (int column = 0; column < width; column++) {
                    row[column] = means[classes[node] * width + column] + (float) noise.nextGaussian();
                }
                MemorySegment.copy(row, 0, memory, ValueLayout.JAVA_FLOAT, (long) node * width * Float.BYTES, width);
            }
        });
        return length <= MOST_ON_HEAP
                ? Features.of(shape.nodes(), width, values)
                : Features.of(shape.nodes(), width, memory);
    }

    private static Split split(Shape shape, SplittableRandom random) {
        return Split.inOrder(Shuffles.of(shape.nodes(), random), shape.train(), shape.train() + shape.valid());
    }
}
