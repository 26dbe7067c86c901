package io.gyre.models;

import io.gyre.kernels.optimizer.Adam;
import io.gyre.kernels.optimizer.Tick;
import io.gyre.kernels.optimizer.Updates;
import io.gyre.models.layers.Network;
import io.gyre.models.layers.Parameter;
import io.gyre.models.tensor.Tracer.Trace;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Program;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Function;

/** Adam's state on a device, and the parts of a step that keep it. */
final class Optimizer {
    /** The weights and all else that a run needs to go on in another program. The names are those in checkpoints. */
    @SuppressWarnings("ArrayRecordComponent")
    record State(Map<String, float[]> arrays, int[] random) {}

    private final Network network;
    private final Objective objective;
    private final Buffer clock = Buffer.state(Element.FLOAT, 3);
    private final Buffer random = Buffer.state(Element.INT, 2);
    private final Buffer halted = Buffer.state(Element.INT, 1);
    private final Map<Buffer, List<Buffer>> moments = new LinkedHashMap<>();

    Optimizer(Network network, Objective objective) {
        this.network = network;
        this.objective = objective;
        for (Parameter parameter : network.learned()) {
            int length = parameter.buffer().length();
            moments.put(
                    parameter.buffer(),
                    List.of(Buffer.state(Element.FLOAT, length), Buffer.state(Element.FLOAT, length)));
        }
    }

    /**
     * Traces a whole step, and returns its loss.
     *
     * @param overflow see {@link Tick}
     * @param forward given the seed and the step, traces the loss
     */
    Buffer step(Trace trace, Buffer overflow, Function<Buffer, Loss> forward) {
        trace.add(new Tick(clock, random, overflow, halted));
        Loss loss = forward.apply(random);
        // Last layer first, so that activations die early; and all gradients before any parameter changes.
        Map<Buffer, Buffer> gradients = new LinkedHashMap<>();
        for (Parameter parameter : network.learned().reversed()) {
            gradients.put(parameter.buffer(), trace.compute(loss.gradients().of(parameter.tensor())));
        }
        List<Adam> updates = new ArrayList<>();
        gradients.forEach((values, gradient) -> {
            List<Buffer> own = Objects.requireNonNull(moments.get(values));
            updates.add(
                    new Adam(values, gradient, own.getFirst(), own.getLast(), clock, halted, objective.weightDecay()));
        });
        Updates.of(updates, trace.planner()).forEach(trace::add);
        return loss.value();
    }

    Buffer halted() {
        return halted;
    }

    /** The steps of this run that have changed the weights. */
    int steps(Program program) {
        return program.readInts(random)[1];
    }

    /** Sets all state to the start of a run. */
    void restart(Program program, long seed, float learningRate) {
        program.write(clock, new float[] {learningRate, 0, 0});
        program.write(random, new int[] {Long.hashCode(seed), 0});
        moments.values().stream()
                .flatMap(List::stream)
                .forEach(moment -> program.write(moment, new float[moment.length()]));
        network.initialize(program, new SplittableRandom(seed), objective.idleInputs());
    }

    State save(Program program) {
        Map<String, float[]> arrays = new LinkedHashMap<>();
        floatState().forEach((name, buffer) -> arrays.put(name, program.readFloats(buffer)));
        return new State(arrays, program.readInts(random));
    }

    void restore(Program program, State state) {
        floatState()
                .forEach((name, buffer) -> program.write(buffer, Objects.requireNonNull(state.arrays.get(name), name)));
        program.write(random, state.random);
    }

    private Map<String, Buffer> floatState() {
        Map<String, Buffer> buffers = new LinkedHashMap<>(Map.of("clock", clock));
        for (Parameter parameter : network.learned()) {
            List<Buffer> own = Objects.requireNonNull(moments.get(parameter.buffer()));
            buffers.put(parameter.name(), parameter.buffer());
            buffers.put(parameter.name() + ":mean", own.getFirst());
            buffers.put(parameter.name() + ":square", own.getLast());
        }
        return buffers;
    }
}
