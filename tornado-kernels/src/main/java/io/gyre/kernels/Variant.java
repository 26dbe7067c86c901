package io.gyre.kernels;

import io.gyre.runtime.Buffer;
import io.gyre.runtime.Device;
import io.gyre.runtime.Task;
import java.util.List;
import java.util.Set;

/**
 * A faster way to do an operation, found through {@link java.util.ServiceLoader}. It must agree with the definition,
 * as {@link VariantCheck} measures.
 */
public interface Variant<O extends Operation> {
    /** A short lower-case name, unique among the variants of its operation. */
    String name();

    Class<O> operation();

    /** What the device must offer: nothing, for a variant made of {@code @Parallel} loops. */
    Set<Device.Feature> needs();

    /** Whether it can do this operation: its shapes, at the planner's precision, on the planner's device. */
    default boolean supports(O operation, Planner planner) {
        return true;
    }

    /**
     * The highest number wins, among the variants that can run. With 0, the default, a variant runs only when it is forced.
     * Gyre's own have 1 or 2.
     */
    default int preference(O operation, Planner planner) {
        return 0;
    }

    /** Whether every run gives the same bits. If not, a deterministic engine leaves it out. */
    default boolean repeatable() {
        return true;
    }

    /** The inputs and outputs that it can take in 16 bits. It must then find them through {@link Planner#storage}. */
    default List<Buffer> halves(O operation) {
        return List.of();
    }

    /** The tasks that do the operation. Any layout of its own is prepared here, through {@link Planner#once}. */
    List<Task> tasks(O operation, Planner planner);
}
