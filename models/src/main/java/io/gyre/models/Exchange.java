package io.gyre.models;

import io.gyre.kernels.loss.AddLoss;
import io.gyre.kernels.optimizer.Accumulate;
import io.gyre.kernels.optimizer.Pack;
import io.gyre.kernels.optimizer.Tick;
import io.gyre.kernels.optimizer.Unpack;
import io.gyre.models.tensor.Tracer;
import io.gyre.models.tensor.Tracer.Trace;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Program;
import io.gyre.runtime.TaskGraph;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * How replicas agree on a step. Each packs its gradients, its loss and whether its batch overflowed into one message. The first
 * adds them up in a fixed order and hands the sum back, and all then make the same update, or all halt. Every training node has the
 * same weight in the loss, so the sum is the gradient of the joined batch. On GPUs the host waits for none of this.
 */
final class Exchange {
    /** What follows a replica's step. Only the first has a sum. */
    record Graphs(Optional<TaskGraph> sum, TaskGraph update) {}

    private final Optimizer optimizer;
    private final Buffer message;
    private final List<Buffer> inboxes;

    /** Dropout needs the step's number before anyone knows whether the step will count. */
    private final Tick draft = new Tick(
            Buffer.state(Element.FLOAT, 3), Buffer.state(Element.INT, 2), Buffer.NO_INTS, Buffer.state(Element.INT, 1));

    Exchange(Optimizer optimizer, int replicas) {
        this.optimizer = optimizer;
        long length = Pack.length(optimizer.blankResults());
        message = Buffer.state(Element.FLOAT, length);
        inboxes = Stream.generate(() -> Buffer.state(Element.FLOAT, length))
                .limit(replicas - 1)
                .toList();
    }

    /** As {@link Optimizer#step}, up to the message. */
    void propose(Trace trace, Buffer overflow, Function<Buffer, Loss> forward) {
        trace.add(draft);
        trace.add(new Pack(optimizer.results(trace, forward.apply(draft.random())), overflow, message));
    }

    /** @param total see {@link AddLoss} */
    Graphs trace(Tracer tracer, boolean first, Buffer total) {
        Trace updating = tracer.begin("update");
        List<Buffer> results = optimizer.blankResults();
        Buffer overflow = Buffer.scratch(Element.INT, 1);
        updating.add(new Unpack(message, results, overflow));
        optimizer.tick(updating, overflow);
        updating.add(new AddLoss(optimizer.update(updating, results), optimizer.halted(), total));
        Trace adding = tracer.begin("average");
        inboxes.forEach(inbox -> adding.add(new Accumulate(inbox, message)));
        return new Graphs(first ? Optional.of(adding.end()) : Optional.empty(), updating.end());
    }

    /** Before a run of steps. */
    void begin(Program program) {
        program.write(draft.random(), optimizer.random(program));
    }

    /** After each replica's step has been started. */
    void settle(List<Program> programs, List<Graphs> graphs) {
        Program first = programs.getFirst();
        for (int replica = 1; replica < programs.size(); replica++) {
            first.copy(inboxes.get(replica - 1), programs.get(replica), message);
        }
        first.run(graphs.getFirst().sum.orElseThrow());
        for (int replica = programs.size() - 1; replica >= 0; replica--) {
            if (replica > 0) {
                programs.get(replica).copy(message, first, message);
            }
            programs.get(replica).run(graphs.get(replica).update);
        }
    }
}
