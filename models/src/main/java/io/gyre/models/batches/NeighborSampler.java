package io.gyre.models.batches;

import io.gyre.graph.Graph;
import io.gyre.kernels.bits.Tiler;
import io.gyre.kernels.sampling.Fanout;
import io.gyre.kernels.sampling.IdMap;
import io.gyre.kernels.sampling.Neighbors;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.models.layers.Block;
import io.gyre.models.layers.Feed;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Device;
import io.gyre.runtime.Program;
import io.gyre.runtime.TaskGraph;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Neighbour sampling with the host's threads. For the same key, it draws the neighbours that a device does. */
public final class NeighborSampler implements BlockSampler {
    private final Graph graph;
    private final SparseMatrix edges;
    private final List<Fanout> fanouts;

    /** It takes a fan-out for each layer, the seeds' hop first. */
    public NeighborSampler(Graph graph, List<Fanout> fanouts) {
        this.graph = graph;
        this.fanouts = List.copyOf(fanouts);
        edges = Feed.of(graph, Tiler.NO_TILES).edges(false);
    }

    /** The key of one batch of an epoch. */
    public static long key(int epochSeed, int batch) {
        return (long) epochSeed << Integer.SIZE | batch;
    }

    @Override
    public MiniBatch sample(int[] seeds, long key) {
        MiniBatch batch = new MiniBatch(seeds, List.of());
        batch.validate(graph, 0);
        Buffer random = Buffer.constant(new int[] {(int) (key >> Integer.SIZE), (int) key});
        try (Device cpu = Device.open("cpu")) {
            for (Fanout fanout : fanouts) {
                batch = widen(batch, fanout, random, cpu);
            }
        }
        return batch;
    }

    private MiniBatch widen(MiniBatch batch, Fanout fanout, Buffer random, Device cpu) {
        int targets = batch.nodes().length;
        long count = Arrays.stream(batch.nodes())
                .parallel()
                .mapToLong(node -> fanout.kept(graph.degree(node)))
                .sum();
        Buffer drawn = Buffer.scratch(Element.INT, Math.max(1, count));
        Buffer nodes =
                Buffer.state(Arrays.copyOf(batch.nodes(), Math.toIntExact(targets + Math.min(count, graph.nodes()))));
        Buffer offsets = Buffer.state(Element.INT, targets + 1L);
        Buffer locals = Buffer.state(Element.INT, drawn.length());
        Buffer weights = edges.weights().isPresent() ? Buffer.state(Element.FLOAT, drawn.length()) : Buffer.NO_FLOATS;
        Buffer overflow = Buffer.state(Element.INT, 1);
        TaskGraph hop = new TaskGraph(
                "hop",
                Stream.of(
                                new Neighbors(
                                        edges,
                                        nodes,
                                        targets,
                                        fanout,
                                        batch.blocks().size(),
                                        random,
                                        offsets,
                                        drawn,
                                        weights,
                                        overflow),
                                new IdMap(drawn, graph.nodes(), nodes, targets, nodes.length(), locals, overflow))
                        .flatMap(operation -> operation.definitions().stream())
                        .toList());
        try (Program program = cpu.compile(List.of(hop))) {
            program.run(hop);
            int[] sources = Arrays.stream(program.readInts(nodes))
                    .takeWhile(node -> node >= 0)
                    .toArray();
            Block block = Block.ofRows(targets, sources.length, program.readInts(offsets), program.readInts(locals));
            return new MiniBatch(
                    sources,
                    Stream.concat(
                                    Stream.of(
                                            weights.isPresent()
                                                    ? block.withWeights(program.readFloats(weights))
                                                    : block),
                                    batch.blocks().stream())
                            .toList());
        }
    }
}
