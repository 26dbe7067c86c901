package io.gyre.bench;

import io.gyre.graph.InputException;
import io.gyre.kernels.Operation;
import io.gyre.kernels.Planner;
import io.gyre.runtime.Task;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** One operation, the inputs on which it is timed, and the vendor's way of doing it. */
interface Suite {
    static Suite named(String name) {
        return switch (name) {
            case "spmm" -> new SpmmSuite();
            case "dense" -> new DenseSuite();
            default -> new SampledSuite(name);
        };
    }

    List<String> defaultShapes();

    /** The inputs that these options stand for. */
    default List<String> inputs(List<String> shapes, List<String> data) {
        if (!data.isEmpty()) {
            throw new InputException("--data applies only to spmm (use --shape)");
        }
        return shapes;
    }

    /** The operation on one input, with seeded random operands. */
    Operation operation(String input, int width);

    /** The vendor library's ways of doing it on the {@code cuda} device, by name. The fastest is the peer; with none, the definition is. */
    default Map<String, List<Task>> peers(Operation operation, Planner cuda) {
        return Map.of();
    }

    /** The multiplications and additions of a dense product. */
    default OptionalDouble arithmetic(Operation operation) {
        return OptionalDouble.empty();
    }
}
