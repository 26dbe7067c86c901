package io.gyre.models.batches;

import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import io.gyre.models.layers.Block;
import io.gyre.models.layers.Wiring;
import java.util.List;

/**
 * What a sampler found around some seeds. The arrays are shared, not copied.
 *
 * @param nodes the node of each source of the first block. The sources of each later block are the first of them, and so are the seeds.
 * @param blocks one for each layer, the input's first. Each one's targets are the next one's sources.
 */
@SuppressWarnings("ArrayRecordComponent")
public record MiniBatch(int[] nodes, List<Block> blocks) {
    public MiniBatch {
        blocks = List.copyOf(blocks);
        int rows = nodes.length;
        for (int layer = 0; layer < blocks.size(); layer++) {
            Wiring wiring = blocks.get(layer).wiring();
            if (wiring.sources() != rows) {
                throw new InputException("block " + layer + " has " + wiring.sources() + " sources, but is given "
                        + rows + " rows (list the input's block first)");
            }
            rows = wiring.targets();
        }
    }

    /** The rows of the last layer's result. */
    public int seeds() {
        return blocks.getLast().wiring().targets();
    }

    /** Refuses a batch that does not fit the graph or a model of so many layers, or one of whose blocks is not valid. */
    public void validate(Graph graph, int layers) {
        if (blocks.size() != layers) {
            throw new InputException("the batch has " + blocks.size() + " blocks, but the model " + layers
                    + " layers (give one for each)");
        }
        for (int node : nodes) {
            if (node < 0 || node >= graph.nodes()) {
                throw new InputException(
                        "the batch lists node " + node + ", but nodes are numbered from 0 to " + (graph.nodes() - 1));
            }
        }
        blocks.forEach(Block::validate);
    }
}
