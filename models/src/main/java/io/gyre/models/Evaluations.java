package io.gyre.models;

import io.gyre.graph.Split;
import io.gyre.models.layers.Network;
import io.gyre.models.tensor.Tracer;
import io.gyre.models.tensor.Tracer.Trace;
import io.gyre.runtime.Program;
import io.gyre.runtime.TaskGraph;
import java.util.Map;

/**
 * The graphs that predict the validation and the test nodes in one pass over the whole graph. A quantized model does so in
 * integers. Validation measures its units, which are then kept with the weights.
 */
final class Evaluations {
    private record Evaluation(TaskGraph graph, Readout readout) {
        Predictions run(Program program) {
            program.run(graph);
            return readout.read(program);
        }
    }

    private final Description description;
    private final Network network;
    private final Evaluation valid;
    private final Evaluation test;

    Evaluations(Tracer tracer, Description description, Network network, WholeInput input, Split split) {
        this.description = description;
        this.network = network;
        valid = trace(tracer.begin("valid"), input, split.valid(), true);
        test = trace(tracer.begin("test"), input, split.test(), false);
    }

    private Evaluation trace(Trace trace, WholeInput input, int[] nodes, boolean measuring) {
        Forward forward = input.inference(network, trace, measuring);
        // Only validation runs often enough to repay skipping rows, and integer products cannot skip any.
        Wanted wanted = measuring && !description.model().isQuantized()
                ? Wanted.of(forward.logits(), nodes)
                : Wanted.amongAll(forward.logits(), nodes);
        Readout readout = new Readout(trace, wanted.logits(), description.target(), wanted.rows());
        forward.keepUnits(trace);
        return new Evaluation(trace.end(), readout);
    }

    Predictions validate(Program program) {
        return valid.run(program);
    }

    Predictions test(Program program, Map<String, float[]> weights) {
        network.write(program, weights);
        return test.run(program);
    }
}
