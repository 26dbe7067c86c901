package io.gyre.models;

import io.gyre.graph.Labels;
import io.gyre.models.layers.Network;
import io.gyre.models.tensor.Tensor;
import io.gyre.models.tensor.Tracer.Trace;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Program;
import io.gyre.runtime.TaskGraph;
import java.util.List;

/** The steps of an epoch: what they see of the data, and how they are run. */
interface Steps {
    /** The forward pass and the loss of one step. */
    Loss trace(Trace trace, Network network, Buffer random, Buffer classWeights);

    /** Runs an epoch to its end. The seed decides its batches. */
    Job.Losses run(Program program, TaskGraph step, Buffer loss, long seed);

    /** One step on the whole graph. */
    @SuppressWarnings("ArrayRecordComponent")
    record Whole(Model model, WholeInput input, Labels labels, int[] train, Buffer nodes) implements Steps {
        @Override
        public Loss trace(Trace trace, Network network, Buffer random, Buffer classWeights) {
            Tensor logits =
                    Forward.trainingLogits(model, network, List.of(input.block()), input.floats(), random, nodes);
            return Loss.trace(trace, logits, labels, train, classWeights);
        }

        @Override
        public Job.Losses run(Program program, TaskGraph step, Buffer loss, long seed) {
            program.run(step);
            float value = program.readFloats(loss)[0];
            return new Job.Losses(value, value);
        }
    }
}
