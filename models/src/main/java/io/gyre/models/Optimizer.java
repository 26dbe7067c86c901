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
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Adam's state on a device, and the parts of a step that keep it. */
final class Optimizer {
    /** The weights and all else that a run needs to go on in another program. The names are those in checkpoints. */
    @SuppressWarnings("ArrayRecordComponent")
    record State(Map<String, float[]> arrays, int[] random) implements Serializable {
        State withLearningRate(float rate) {
            Map<String, float[]> changed = new LinkedHashMap<>(arrays);
            float[] clock = get(CLOCK).clone();
            clock[0] = rate;
            changed.put(CLOCK, clock);
            return new State(changed, random);
        }

        /** Its weights and moments, times a factor. */
        State times(float factor) {
            return changed((_, values) -> {
                for (int i = 0; i < values.length; i++) {
                    values[i] *= factor;
                }
            });
        }

        /** For states after the same number of steps. */
        State plus(State other) {
            return changed((name, values) -> {
                float[] added = other.get(name);
                for (int i = 0; i < values.length; i++) {
                    values[i] += added[i];
                }
            });
        }

        private State changed(BiConsumer<String, float[]> change) {
            Map<String, float[]> copies = new LinkedHashMap<>();
            arrays.forEach((name, values) -> copies.put(name, values.clone()));
            copies.forEach((name, values) -> {
                if (!name.equals(CLOCK)) {
                    change.accept(name, values);
                }
            });
            return new State(copies, random);
        }

        private float[] get(String name) {
            return Objects.requireNonNull(arrays.get(name), name);
        }
    }

    private static final String CLOCK = "clock";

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
        tick(trace, overflow);
        return update(trace, results(trace, forward.apply(random)));
    }

    void tick(Trace trace, Buffer overflow) {
        trace.add(new Tick(clock, random, overflow, halted));
    }

    /** Computes all gradients, the last layer's first so that activations die early. After them comes the loss. */
    List<Buffer> results(Trace trace, Loss loss) {
        List<Buffer> results = new ArrayList<>();
        network.learned()
                .reversed()
                .forEach(parameter -> results.add(trace.compute(loss.gradients().of(parameter.tensor()))));
        results.add(loss.value());
        return results;
    }

    /** Scratch of the shapes of the {@link #results}. */
    List<Buffer> blankResults() {
        return IntStream.concat(
                        network.learned().reversed().stream()
                                .mapToInt(parameter -> parameter.buffer().length()),
                        IntStream.of(1))
                .mapToObj(length -> Buffer.scratch(Element.FLOAT, length))
                .toList();
    }

    /** Changes the weights by the {@link #results}, and returns their loss. */
    Buffer update(Trace trace, List<Buffer> results) {
        List<Adam> updates = new ArrayList<>();
        for (Parameter parameter : network.learned().reversed()) {
            List<Buffer> own = Objects.requireNonNull(moments.get(parameter.buffer()));
            updates.add(new Adam(
                    parameter.buffer(),
                    results.get(updates.size()),
                    own.getFirst(),
                    own.getLast(),
                    clock,
                    halted,
                    objective.weightDecay()));
        }
        Updates.of(updates, trace.planner()).forEach(trace::add);
        return results.getLast();
    }

    Buffer halted() {
        return halted;
    }

    /** The seed, and the steps of this run that have changed the weights. */
    int[] random(Program program) {
        return program.readInts(random);
    }

    /** At the start of a run. */
    State initial(long seed, float learningRate) {
        Map<String, float[]> arrays = new LinkedHashMap<>();
        floatState().forEach((name, buffer) -> arrays.put(name, new float[buffer.length()]));
        arrays.putAll(network.initialWeights(new SplittableRandom(seed), objective.idleInputs()));
        return new State(arrays, new int[] {Long.hashCode(seed), 0}).withLearningRate(learningRate);
    }

    Map<String, float[]> weights(State state) {
        Map<String, float[]> weights = new LinkedHashMap<>();
        network.learned().forEach(parameter -> weights.put(parameter.name(), state.get(parameter.name())));
        return weights;
    }

    State save(Program program) {
        Map<String, float[]> arrays = new LinkedHashMap<>();
        floatState().forEach((name, buffer) -> arrays.put(name, program.readFloats(buffer)));
        return new State(arrays, random(program));
    }

    void restore(Program program, State state) {
        floatState().forEach((name, buffer) -> program.write(buffer, state.get(name)));
        program.write(random, state.random);
    }

    private Map<String, Buffer> floatState() {
        Map<String, Buffer> buffers = new LinkedHashMap<>(Map.of(CLOCK, clock));
        for (Parameter parameter : network.learned()) {
            List<Buffer> own = Objects.requireNonNull(moments.get(parameter.buffer()));
            buffers.put(parameter.name(), parameter.buffer());
            buffers.put(parameter.name() + ":mean", own.getFirst());
            buffers.put(parameter.name() + ":square", own.getLast());
        }
        return buffers;
    }
}
