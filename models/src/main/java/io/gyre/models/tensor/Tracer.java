package io.gyre.models.tensor;

import io.gyre.kernels.Operation;
import io.gyre.kernels.Planner;
import io.gyre.kernels.bits.PanelChain;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.MemoryPlan;
import io.gyre.runtime.Program;
import io.gyre.runtime.Task;
import io.gyre.runtime.TaskGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns tensors into the task graphs of one job. Whatever is constant goes into a set-up graph, which runs once and
 * serves all the others.
 */
public final class Tracer {
    private record Computation(Node node, List<Buffer> inputs) {}

    private record Results(Map<Tensor, Buffer> buffers, Map<Computation, Buffer> computations) {}

    private final Planner planner;
    private final Trace setup = new Trace("setup", 0);
    private final List<TaskGraph> graphs = new ArrayList<>();

    public Tracer(Planner planner) {
        this.planner = planner;
    }

    public Trace begin(String name) {
        return begin(name, 0);
    }

    /** A graph on a {@link TaskGraph#lane lane}. */
    public Trace begin(String name, int lane) {
        return new Trace(name, lane);
    }

    /** The memory of the graphs that were ended, without the set-up's scratch. */
    public long bytes() {
        return new MemoryPlan(graphs).bytes();
    }

    /** Compiles the graphs that were ended, and starts the set-up. */
    public Program compile() {
        return compile(true);
    }

    /** The same for a job's second program, which may have no use for a variant that is forced. */
    public Program compileBeside() {
        return compile(false);
    }

    private Program compile(boolean alone) {
        TaskGraph once = setup.end();
        if (alone) {
            planner.requireForcedWereUsed();
        }
        Program program = planner.device().compile(graphs);
        try {
            program.run(once);
        } catch (RuntimeException e) {
            try (program) {
                throw e;
            }
        }
        return program;
    }

    /** A task graph as it is being written. */
    public final class Trace {
        private final String name;
        private final int lane;
        private @Nullable Trace ahead;
        private final Set<Operation> prepared = new HashSet<>();
        private final List<Operation> operations = new ArrayList<>();
        private final Results computed = new Results(new HashMap<>(), new HashMap<>());
        private final Results kept = new Results(new HashMap<>(), new HashMap<>());

        private Trace(String name, int lane) {
            this.lane = lane;
            this.name = name;
        }

        /** Leaves whatever needs no weights to a graph that is still open, and will run before this one. */
        public void follow(Trace earlier) {
            ahead = earlier;
        }

        public Planner planner() {
            return planner;
        }

        public void add(Operation operation) {
            operations.add(operation);
        }

        /** Adds what it takes to compute the tensor, and returns the buffer that holds it within this graph. */
        public Buffer compute(Tensor tensor) {
            Node node = tensor.node();
            if (node == null) {
                return tensor.stored();
            }
            if (node instanceof FirstRows) {
                return compute(tensor.input(0));
            }
            if (tensor.isConstant() && !equals(setup)) {
                return setup.once(setup.kept, tensor, node, true);
            }
            if (ahead != null && node.isAhead()) {
                return ahead.once(ahead.kept, tensor, node, true);
            }
            return once(computed, tensor, node, false);
        }

        /** A constant that only other constants need is scratch of the set-up. */
        private Buffer once(Results results, Tensor tensor, Node node, boolean lasting) {
            if (!results.buffers.containsKey(tensor)) {
                Computation computation = computation(tensor, node);
                results.buffers.put(
                        tensor,
                        results.computations.computeIfAbsent(computation, _ -> emit(tensor, computation, lasting)));
            }
            return Objects.requireNonNull(results.buffers.get(tensor));
        }

        /** Computes the tensor in this graph, into state that the host can read. */
        public Buffer keep(Tensor tensor) {
            Node node = tensor.node();
            if (node == null) {
                throw new IllegalArgumentException("the tensor is stored already");
            }
            return emit(tensor, computation(tensor, node), true);
        }

        /** Ends the graph, with any last tasks that touch none of the operations' scratch. */
        public TaskGraph end(Task... last) {
            List<Task> tasks = PanelChain.join(planner.tasks(operations));
            graphs.add(new TaskGraph(
                    name, Stream.concat(tasks.stream(), Stream.of(last)).toList(), lane));
            return graphs.getLast();
        }

        private Computation computation(Tensor tensor, Node node) {
            List<Buffer> inputs = new ArrayList<>();
            for (Tensor input : tensor.inputs()) {
                inputs.add(compute(input));
            }
            return new Computation(node, inputs);
        }

        private Buffer emit(Tensor tensor, Computation computation, boolean lasting) {
            long length = (long) tensor.rows() * tensor.columns();
            Buffer result = lasting ? Buffer.state(Element.FLOAT, length) : Buffer.scratch(Element.FLOAT, length);
            computation.node.preparation().stream().filter(prepared::add).forEach(this::add);
            add(computation.node.operation(tensor, computation.inputs, result));
            return result;
        }
    }
}
