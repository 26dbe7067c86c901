package io.gyre.models;

import io.gyre.graph.Graph;
import io.gyre.graph.order.Shuffles;
import io.gyre.kernels.cache.Tally;
import io.gyre.models.batches.MatchOrder;
import io.gyre.models.tensor.Tracer.Trace;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Program;
import io.gyre.runtime.TaskGraph;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Samples batches ahead of their steps, to learn which nodes they have. Draws depend on no order, so the steps get the same. */
final class Survey {
    /** More trial batches hardly change which nodes are the most frequent. */
    static final int MOST_TRIALS = 256;

    /** No epoch of training has this seed, so pre-sampling sees batches of its own. */
    static final int EPOCH = 0;

    private final SampledGraphs graphs;
    private final int window;
    private final Buffer tallies;
    private final TaskGraph counting;
    private final TaskGraph marking;

    Survey(SampledGraphs graphs, int nodes, int window) {
        this.graphs = graphs;
        this.window = window;
        tallies = Buffer.state(Element.INT, nodes);
        counting = trace(0);
        marking = trace(window);
    }

    /** All nodes, in the order in which a cache takes them. Degrees decide among those that appear equally often. */
    static int[] ranked(FeatureStore.Ranking ranking, Graph graph, Supplier<int[]> appearances) {
        int[] all = IntStream.range(0, graph.nodes()).toArray();
        return switch (ranking) {
            case RANDOM -> Shuffles.of(all, new SplittableRandom(0));
            case DEGREE -> Shuffles.ranked(all, graph.degreesOut());
            case PRESAMPLE ->
                Shuffles.ranked(ranked(FeatureStore.Ranking.DEGREE, graph, appearances), appearances.get());
        };
    }

    private TaskGraph trace(int bits) {
        Trace trace = graphs.tracer.begin("tally");
        trace.add(new Tally(graphs.hops().nodes(), graphs.cursor, bits, tallies));
        return trace.end();
    }

    /** For each node, the number of batches that have it. */
    int[] appearances(Program program, Deal deal) {
        begin(program, deal);
        return tally(program, counting, Math.min(deal.batches(), MOST_TRIALS));
    }

    /** The epoch's batches, with those of each window in the order in which they match best. */
    int[] order(Program program, Deal deal) {
        begin(program, deal);
        int[] order = new int[deal.batches()];
        for (int first = 0; first < order.length; first += window) {
            int batches = Math.min(window, order.length - first);
            int[] within = MatchOrder.of(tally(program, marking, batches), batches);
            for (int place = 0; place < batches; place++) {
                order[first + place] = first + within[place];
            }
        }
        return order;
    }

    private void begin(Program program, Deal deal) {
        graphs.start(program, deal, IntStream.range(0, deal.batches()).toArray(), 0);
    }

    private int[] tally(Program program, TaskGraph adding, int batches) {
        program.write(tallies, new int[tallies.length()]);
        for (int batch = 0; batch < batches; batch++) {
            program.run(graphs.sampling());
            program.run(adding);
        }
        return program.readInts(tallies);
    }
}
