package io.gyre.kernels.block;

import io.gyre.kernels.Operation;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.ptx.Exact;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * Fills the diagonal and the scales of a sampled {@code block} from those of the {@code whole} graph's matrix. A row that
 * kept k of its d edges weighs each d / k times as much, so that its expected sum is the whole graph's.
 *
 * @param nodes the node of each column of the block
 */
public record Restrict(SparseMatrix whole, Buffer nodes, SparseMatrix block) implements Operation {
    public Restrict {
        nodes.require("nodes", Element.INT, block.columns());
        block.rowScale().require("rowScale", Element.FLOAT, block.rows());
    }

    /** Into new scratch. */
    public static Restrict of(SparseMatrix whole, Buffer nodes, SparseMatrix edges) {
        return new Restrict(
                whole,
                nodes,
                edges.withDiagonal(like(whole.diagonal(), edges.rows()))
                        .withScales(
                                Buffer.scratch(Element.FLOAT, edges.rows()),
                                like(whole.columnScale(), edges.columns())));
    }

    private static Buffer like(Buffer optional, int length) {
        return optional.isPresent() ? Buffer.scratch(Element.FLOAT, length) : optional;
    }

    static void fill(
            int first,
            int count,
            int[] starts,
            float[] wholeDiagonal,
            float[] wholeRowScale,
            float[] wholeColumnScale,
            int[] nodes,
            int[] offsets,
            float[] diagonal,
            float[] rowScale,
            float[] columnScale,
            int rows,
            boolean hasDiagonal,
            boolean scalesRows,
            boolean scalesColumns) {
        for (@Parallel int t = 0; t < count; t++) {
            int row = first + t;
            int node = Math.max(nodes[row], 0);
            if (scalesColumns) {
                columnScale[row] = wholeColumnScale[node];
            }
            if (row < rows) {
                int kept = offsets[row + 1] - offsets[row];
                float factor = kept == 0 ? 1f : Exact.divide((float) (starts[node + 1] - starts[node]), (float) kept);
                rowScale[row] = scalesRows ? factor * wholeRowScale[node] : factor;
                if (hasDiagonal) {
                    diagonal[row] = Exact.divide(wholeDiagonal[node], factor);
                }
            }
        }
    }

    @Override
    public Task.Loop definition() {
        SparseMatrix.Parts parts = SparseMatrix.Parts.of(whole);
        return Task.loop(
                Restrict.class,
                "fill",
                parts.scalesColumns() ? block.columns() : block.rows(),
                whole.offsets(),
                whole.diagonal(),
                whole.rowScale(),
                whole.columnScale(),
                nodes,
                block.offsets(),
                own(block.diagonal()),
                block.rowScale(),
                own(block.columnScale()),
                block.rows(),
                parts.hasDiagonal(),
                parts.scalesRows(),
                parts.scalesColumns());
    }

    /** TornadoVM hangs on a task that names an array again after one that it might write. */
    private static Buffer own(Buffer output) {
        return output.isPresent() ? output : Buffer.scratch(Element.FLOAT, 1);
    }

    @Override
    public List<Output> outputs() {
        return Stream.of(block.diagonal(), block.rowScale(), block.columnScale())
                .filter(Buffer::isPresent)
                .map(buffer -> new Output(buffer, 1))
                .toList();
    }
}
