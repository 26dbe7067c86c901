package io.gyre.bench;

import io.gyre.graph.Datasets;
import io.gyre.graph.Graph;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.order.NodeOrder;
import io.gyre.kernels.Operation;
import io.gyre.kernels.Planner;
import io.gyre.kernels.Precision;
import io.gyre.kernels.Samples;
import io.gyre.kernels.Storage;
import io.gyre.kernels.pointwise.Narrowing;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.kernels.spmm.Spmm;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Task;
import java.io.File;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sum over each node's neighbours, beside cuSPARSE on the graph as given. A shape is the name of a synthetic graph. */
final class SpmmSuite implements Suite {
    static final String REORDERED = "reordered:";

    /** A graph as a matrix, and the time that reordering it took. */
    record Loaded(SparseMatrix matrix, boolean symmetric, double reorderMillis) {}

    private final Request request;
    private final LoadOptions options;

    /** What has been made for the latest graph, which the next inputs use again. */
    private final Map<String, Loaded> orders = new HashMap<>();

    private @Nullable Graph graph;
    private Buffer x = Buffer.NO_FLOATS;

    SpmmSuite(Request request) {
        this(request, LoadOptions.defaults().withDirected(request.directed()));
    }

    SpmmSuite(Request request, LoadOptions options) {
        this.request = request;
        this.options = options;
    }

    @Override
    public List<String> defaultShapes() {
        return List.of("arxiv", "reddit", "products");
    }

    @Override
    public List<String> inputs(Request asked, boolean gpu) {
        asked.allow("--data", "--width", "--edge-values", "--reorder", "--directed");
        return graphs();
    }

    /** A folder that holds pairs of .indptr and .indices stands for each of them. */
    List<String> graphs() {
        return request.graphsOr(defaultShapes()).stream()
                .flatMap(name -> {
                    File[] inside =
                            new File(name).listFiles(file -> file.getName().endsWith(".indptr"));
                    return inside == null || inside.length == 0
                            ? Stream.of(name)
                            : Stream.of(inside).map(File::toString).sorted();
                })
                .map(name -> request.reorder() ? REORDERED + name : name)
                .toList();
    }

    @Override
    public Operation operation(String input) {
        return spmm(load(input).matrix);
    }

    @Override
    public List<Task> conversion(Operation operation, Planner planner) {
        return planner.precision() == Precision.HALF && Storage.canHold(request.width())
                ? Narrowing.hold(((Spmm) operation).x(), request.width(), planner)
                : List.of();
    }

    Spmm spmm(SparseMatrix a) {
        if (!x.isPresent()) {
            x = new Samples(0).matrix(a.columns(), request.width());
        }
        return new Spmm(a, x, request.width(), Samples.out(x.length()));
    }

    Loaded load(String input) {
        String name = asGiven(input);
        if (graph == null || !orders.containsKey(name)) {
            orders.clear();
            x = Buffer.NO_FLOATS;
            graph = Datasets.graph(name, options);
            orders.put(name, loaded(graph, 0));
        }
        Graph given = graph;
        return orders.computeIfAbsent(input, _ -> {
            long start = System.nanoTime();
            Graph reordered = NodeOrder.forLocality(given)
                    .map(order -> order.apply(given))
                    .orElse(given);
            return loaded(reordered, (System.nanoTime() - start) / 1e6);
        });
    }

    private Loaded loaded(Graph ordered, double millis) {
        SparseMatrix a = SparseMatrix.of(ordered.nodes(), ordered.offsets(), ordered.sources());
        return request.edgeValues()
                ? new Loaded(a.withWeights(Buffer.constant(new Samples(1).uniform(a.entries(), 0, 1))), false, millis)
                : new Loaded(a, ordered.symmetric(), millis);
    }

    private static String asGiven(String input) {
        return input.startsWith(REORDERED) ? input.substring(REORDERED.length()) : input;
    }

    @Override
    public String peerInput(String input) {
        return asGiven(input);
    }

    @Override
    public Map<String, Peer> peers(String input, Operation operation, Planner cuda) {
        return Cusparse.algorithms((Spmm) operation);
    }

    @Override
    public Map<String, Double> details(String input, Function<String, Optional<Double>> peerMicros) {
        Map<String, Double> details = new TreeMap<>();
        if (input.startsWith(REORDERED)) {
            details.put("reorderMillis", load(input).reorderMillis);
            peerMicros.apply(input).ifPresent(micros -> details.put("reorderedPeerMicros", micros));
        }
        return details;
    }
}
