package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.models.batches.Clusters;
import io.gyre.models.batches.Slot;
import io.gyre.models.layers.Block;
import io.gyre.models.layers.Network;
import io.gyre.models.tensor.Tensor;
import io.gyre.models.tensor.Tracer.Trace;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Program;
import io.gyre.runtime.TaskGraph;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Gatherers;

/**
 * A step for each batch of clusters, which are grouped afresh in every epoch. A batch's nodes, edges and targets are one
 * transfer; its features are gathered on the device.
 */
final class ClusterSteps implements Steps {
    private final Model model;
    private final WholeInput input;
    private final Dataset data;
    private final Clusters clusters;
    private final Slot slot;
    private final Buffer targets;
    private final BitSet trains = new BitSet();

    ClusterSteps(Model model, WholeInput input, Dataset data, int[] train, Clusters clusters) {
        this.model = model;
        this.input = input;
        this.data = data;
        this.clusters = clusters;
        slot = Slot.forAny(data.graph(), clusters);
        targets = Loss.targets(data.labels(), data.graph().nodes(), train);
        Arrays.stream(train).forEach(trains::set);
    }

    @Override
    public Loss trace(Trace trace, Network network, Buffer random, Buffer classWeights) {
        Buffer nodes = slot.add(Element.INT, slot.nodes(), batch -> batch.entriesOf(node -> node, 0));
        int columns = targets.length() / data.graph().nodes();
        Buffer wanted = slot.add(
                targets.element(),
                (long) slot.nodes() * columns,
                batch -> targets.hostArray() instanceof float[] marks
                        ? batch.rowsOf(marks, columns, -1)
                        : batch.entriesOf(node -> targets.constantInts()[node], -1));
        Block block = new Block(input.engine(), data.graph(), data.ids(), slot);
        Tensor logits = Forward.trainingLogits(model, network, List.of(block), input.rows(nodes), random, nodes);
        // Every training node weighs the same, whichever batch it is in.
        return Loss.trace(trace, logits, wanted, (float) clusters.batches() / trains.cardinality(), classWeights);
    }

    @Override
    public Job.Losses run(Program program, TaskGraph step, Buffer loss, long seed) {
        double total = 0;
        float first = 0;
        int ahead = 2 * Runtime.getRuntime().availableProcessors();
        for (List<List<Integer>> window : clusters.shuffle(seed).stream()
                .gather(Gatherers.windowFixed(ahead))
                .toList()) {
            List<List<Object>> packed = window.parallelStream()
                    .map(parts -> clusters.batch(parts, slot.nodes()))
                    .filter(batch -> Arrays.stream(batch.nodes()).anyMatch(trains::get))
                    .map(slot::pack)
                    .toList();
            for (List<Object> batch : packed) {
                slot.load(program, batch);
                program.run(step);
                total += program.readFloats(loss)[0];
                first = first == 0 ? (float) total : first;
            }
        }
        return new Job.Losses((float) (total / clusters.batches()), first);
    }
}
