package io.gyre.kernels;

import io.gyre.runtime.Buffer;
import io.gyre.runtime.Task;
import java.util.List;
import java.util.Locale;

/**
 * Something to compute, with its operands: a record whose constructor checks their shapes. Matrices are row-major, and
 * outputs do not overlap inputs.
 */
public interface Operation {
    /** A buffer that the operation fills, as rows of this many columns. */
    record Output(Buffer buffer, int columns) {}

    /** An operation that is defined as several steps. */
    interface Fused extends Operation {
        @Override
        default Task.Loop definition() {
            return definitions().getFirst();
        }

        @Override
        List<Task.Loop> definitions();
    }

    /** Says what the operation means, as one {@code @Parallel} loop that every device can run. */
    Task.Loop definition();

    /** The definition, and after it those of any steps that are fused to it. Together they fill the outputs. */
    default List<Task.Loop> definitions() {
        return List.of(definition());
    }

    List<Output> outputs();

    /**
     * Whether each output is a sum of products of inputs. If so, running the definition on absolute values gives the
     * sums of absolute terms against which errors are measured.
     */
    default boolean sumsProducts() {
        return false;
    }

    /** The largest error that a variant may make, as a share of the largest sum of absolute terms in the row. */
    default double tolerance(Precision precision) {
        return Precision.FP32.tolerance();
    }

    /** Where results may rightly differ, as a numbering may: the outputs' arrays in a form in which right ones are equal. */
    default List<Object> canonical(List<Object> results) {
        return results;
    }

    /** The name by which commands know it. */
    default String name() {
        return name(getClass());
    }

    static String name(Class<?> operation) {
        return operation.getSimpleName().toLowerCase(Locale.ROOT);
    }
}
