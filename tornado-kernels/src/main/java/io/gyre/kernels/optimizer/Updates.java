package io.gyre.kernels.optimizer;

import io.gyre.kernels.Operation;
import io.gyre.kernels.Planner;
import io.gyre.kernels.WarpVariant;
import io.gyre.ptx.Grid;
import io.gyre.runtime.Kernel;
import io.gyre.runtime.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/** {@link Adam} for several parameters, which share no buffer that it writes. */
public record Updates(List<Adam> each) implements Operation.Fused {
    private static final int THREADS = 256;
    private static final int MOST_JOINED = 8;

    /** Most parameters take less time than a launch, so each gets a range of the blocks of one. */
    public static final class Joined extends WarpVariant<Updates> {
        public Joined() {
            super(Updates.class);
        }

        @Override
        public List<Task> tasks(Updates updates, Planner planner) {
            return updates.each.stream()
                    .gather(Gatherers.windowFixed(MOST_JOINED))
                    .map(Updates::launch)
                    .toList();
        }
    }

    /** The updates as one operation, unless a variant of Adam itself is to do them. */
    public static List<Operation> of(List<Adam> each, Planner planner) {
        return each.stream()
                        .allMatch(adam -> planner.forced(adam).isEmpty()
                                && planner.best(adam).equals(Planner.DEFINITION))
                ? List.of(new Updates(each))
                : List.copyOf(each);
    }

    private static Task launch(List<Adam> updates) {
        List<Kernel> kernels = new ArrayList<>();
        int blocks = 0;
        for (Adam adam : updates) {
            int length = adam.parameter().length();
            Object[] arguments = Stream.concat(
                            adam.definition().kernel().arguments().stream(), Stream.of(blocks, length))
                    .toArray();
            kernels.add(Kernel.of(Updates.class, "update", 0, arguments));
            blocks += Math.ceilDiv(length, THREADS);
        }
        return new Task.Warps(kernels, blocks, THREADS);
    }

    static void update(
            float[] parameter,
            float[] gradient,
            float[] mean,
            float[] meanSquare,
            float[] clock,
            int[] halted,
            float weightDecay,
            int firstBlock,
            int length) {
        int element = (Grid.block() - firstBlock) * THREADS + Grid.thread();
        if (element >= 0 && element < length) {
            Adam.update(element, 1, parameter, gradient, mean, meanSquare, clock, halted, weightDecay);
        }
    }

    @Override
    public List<Task.Loop> definitions() {
        return each.stream().map(Adam::definition).toList();
    }

    @Override
    public List<Output> outputs() {
        return each.stream().flatMap(adam -> adam.outputs().stream()).toList();
    }
}
