package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.InputException;
import io.gyre.kernels.Engine;
import io.gyre.kernels.pointwise.Pointwise;
import io.gyre.models.layers.Block;
import io.gyre.models.tensor.Tensor;
import io.gyre.models.tensor.Tracer;
import io.gyre.models.tensor.Tracer.Trace;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Program;
import io.gyre.runtime.TaskGraph;
import java.util.stream.IntStream;

/** Ways to spread features over a graph without learning, as SGC and SIGN need. */
public enum Propagation {
    /** The sum over the neighbours. */
    SUM,
    /** That sum over the number of neighbours. */
    MEAN,
    /** GCN's normalised sum, with a self loop added where one is missing. */
    GCN;

    /** The data's features after this many hops, under their own names. A table's cells are first encoded, over all nodes. */
    public Features apply(Engine engine, Dataset data, int hops) {

        InputException.require(hops >= 0, "--hops", hops, "0 or more");
        if (data.features().columns() == 0) {
            throw new InputException(
                    data.name() + ": has no node features to propagate (add a node table with feature columns)");
        }
        int nodes = data.graph().nodes();
        Encoding encoding = Encoding.fit(data, IntStream.range(0, nodes).toArray(), Scale.NONE, false);
        Buffer state = Buffer.state(encoding.values(data));
        Tensor h = Tensor.of(state, nodes, encoding.width());
        Block block = new Block(engine, data.graph(), data.ids());
        Tracer tracer = new Tracer(engine.planner());
        Trace trace = tracer.begin("hop");
        Tensor next = switch (this) {
            case SUM -> block.sum(h);
            case MEAN -> block.mean(h);
            case GCN -> block.normalizedSum(h);
        };
        trace.add(Pointwise.copy(trace.compute(next), state));
        TaskGraph hop = trace.end();
        try (Program program = tracer.compile()) {
            for (int i = 0; i < hops; i++) {
                program.run(hop);
            }
            float[] values = program.readFloats(state);
            if (!Floats.areFinite(values)) {
                throw new InputException(data.name() + ": the features overflow within " + hops
                        + " hops (use fewer hops, or another --aggregate)");
            }
            return Features.of(nodes, encoding.width(), values, encoding.names());
        }
    }
}
