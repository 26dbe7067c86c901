package io.gyre.kernels;

import io.gyre.kernels.Operation.Output;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Device;
import io.gyre.runtime.Kernel;
import io.gyre.runtime.Program;
import io.gyre.runtime.Task;
import io.gyre.runtime.TaskGraph;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Holds any way of doing an operation against its definition. The operation's inputs must have contents, and its
 * outputs must be state.
 *
 * <p>The error of a float is its distance from the definition's, over the largest sum of absolute terms in its row.
 * Integers must be equal. A NaN never passes, and neither does an output that was left unwritten.
 */
public final class VariantCheck {
    private final Operation operation;
    private final List<Object> expected;
    private final List<Object> magnitudes;

    /** Runs the definition on the {@code reference} device. */
    public VariantCheck(Operation operation, Device reference) {
        this.operation = operation;
        expected = run(reference, operation.definitions());
        magnitudes = operation.sumsProducts()
                ? run(
                        reference,
                        operation.definitions().stream()
                                .map(VariantCheck::onAbsoluteValues)
                                .toList())
                : expected;
    }

    public boolean isOf(Operation other) {
        return operation.equals(other);
    }

    /** Runs the tasks and returns their largest error, or throws if that is more than the operation allows. */
    public double verify(String name, Device device, Precision precision, List<Task> tasks) {
        List<Object> actual = run(device, tasks);
        double worst = 0;
        for (int i = 0; i < actual.size(); i++) {
            double error = actual.get(i) instanceof float[] floats
                    ? error(
                            floats,
                            (float[]) expected.get(i),
                            (float[]) magnitudes.get(i),
                            operation.outputs().get(i))
                    : Arrays.equals((int[]) actual.get(i), (int[]) expected.get(i)) ? 0 : Double.POSITIVE_INFINITY;
            worst = Math.max(worst, error);
        }
        if (Double.isNaN(worst) || worst > operation.tolerance(precision)) {
            throw new WrongResultException(String.format(
                    Locale.ROOT,
                    "%s on %s does not agree with the definition of %s: its error is %.3g and the limit %.3g",
                    name,
                    device.name(),
                    operation.name(),
                    worst,
                    operation.tolerance(precision)));
        }
        return worst;
    }

    private List<Object> run(Device device, List<? extends Task> tasks) {
        TaskGraph graph = new TaskGraph("check", tasks);
        try (Program program = device.compile(List.of(graph))) {
            List<Buffer> outputs =
                    operation.outputs().stream().map(Output::buffer).toList();
            outputs.stream()
                    .filter(output -> output.contents().isEmpty())
                    .forEach(output -> program.write(output, garbage(output)));
            program.run(graph);
            return operation.canonical(outputs.stream().map(program::read).toList());
        }
    }

    private static Object garbage(Buffer buffer) {
        Object array = buffer.element().newArray(buffer.length());
        if (array instanceof float[] floats) {
            Arrays.fill(floats, Float.NaN);
        } else {
            Arrays.fill((int[]) array, Integer.MIN_VALUE);
        }
        return array;
    }

    private static Task onAbsoluteValues(Task.Loop definition) {
        List<Object> arguments = definition.kernel().arguments().stream()
                .map(argument ->
                        argument instanceof Buffer buffer && buffer.contents().orElse(buffer) instanceof float[] values
                                ? Buffer.constant(absolute(values))
                                : argument)
                .toList();
        return new Task.Loop(new Kernel(definition.kernel().method(), arguments), definition.count());
    }

    private static float[] absolute(float[] values) {
        float[] absolute = new float[values.length];
        for (int i = 0; i < values.length; i++) {
            absolute[i] = Math.abs(values[i]);
        }
        return absolute;
    }

    private static double error(float[] actual, float[] expected, float[] magnitudes, Output output) {
        int columns = output.columns();
        return IntStream.range(0, actual.length / columns)
                .parallel()
                .mapToDouble(row -> {
                    double distance = 0;
                    double scale = 0;
                    for (int i = row * columns; i < (row + 1) * columns; i++) {
                        distance = Math.max(distance, Math.abs((double) actual[i] - expected[i]));
                        scale = Math.max(scale, Math.abs(magnitudes[i]));
                    }
                    return distance == 0 ? 0 : distance / scale;
                })
                .max()
                .orElse(0);
    }
}
