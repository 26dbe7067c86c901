package io.gyre.bench;

import io.gyre.kernels.Operation;
import io.gyre.kernels.Planner;
import io.gyre.runtime.Task;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;

/** One operation, the inputs on which it is timed, and the vendor's way of doing it. */
interface Suite {
    static Suite named(String name, Request request) {
        return switch (name) {
            case "spmm" -> new SpmmSuite(request);
            case "maxk" -> new MaxkSuite(request);
            case "topk" -> new TopKSuite();
            case "dense" -> new DenseSuite();
            case "bitgemm" -> BitSuite.BITGEMM;
            case "adjacency-size" -> BitSuite.ADJACENCY_SIZE;
            case "zero-tiles" -> BitSuite.ZERO_TILES;
            default -> new AnyOperationSuite(name);
        };
    }

    List<String> defaultShapes();

    /** The inputs that the request stands for. */
    default List<String> inputs(Request request, boolean gpu) {
        request.allow();
        return request.shapesOr(defaultShapes());
    }

    /** The operation on one input, with seeded random operands. */
    Operation operation(String input);

    /** What brings the operands into the form that a model gives them. It runs once, and is timed apart. */
    default List<Task> conversion(Operation operation, Planner planner) {
        return List.of();
    }

    /** Whether to time all variants that can run, or only the one that a job would get. */
    default boolean timesEveryVariant() {
        return true;
    }

    /** The input on which the vendor's library does the same work. Inputs that share one share its time. */
    default String peerInput(String input) {
        return input;
    }

    /** Further figures about an input that was just run. {@code peerMicros} times the peer on another. */
    default Map<String, Double> details(String input, Function<String, Optional<Double>> peerMicros) {
        return Map.of();
    }

    /** The vendor library's ways of doing it on the {@code cuda} device, by name. The fastest is the peer; with none, the definition is. */
    default Map<String, Peer> peers(String input, Operation operation, Planner cuda) {
        return Map.of();
    }

    /** The multiplications and additions of a product. */
    default OptionalDouble arithmetic(Operation operation) {
        return OptionalDouble.empty();
    }

    default Optional<Comparison.Point> place(Measurement measurement) {
        return Optional.empty();
    }
}
