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
            default -> throw new InputException("there is no suite \"" + name + "\" (choose spmm or dense)");
        };
    }

    /** The inputs that these options stand for, or the suite's own if both are empty. */
    List<String> inputs(List<String> shapes, List<String> data);

    /** The operation on one input, with seeded random operands. */
    Operation operation(String input, int width);

    /** The vendor library's ways of doing it on the {@code cuda} device, by name. The fastest is the peer. */
    Map<String, List<Task>> peers(Operation operation, Planner cuda);

    /** The multiplications and additions of a dense product. */
    default OptionalDouble arithmetic(Operation operation) {
        return OptionalDouble.empty();
    }
}
