package io.gyre.models.layers;

import io.gyre.kernels.Operation;
import io.gyre.kernels.block.Degrees;
import io.gyre.kernels.block.Restrict;
import io.gyre.kernels.block.RowOffsets;
import io.gyre.kernels.block.Transpose;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.models.tensor.BlockMatrix;
import io.gyre.models.tensor.Links;
import io.gyre.models.tensor.Tensor;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A bipartite view of someone else's buffers. What is derived from them is computed on the device, in each step that needs it. */
final class View implements Edges {
    /**
     * The graph of which a view is a uniform sample.
     *
     * @param longest no target has more edges
     */
    record Origin(GraphEdges whole, Buffer nodes, int longest) {}

    final Wiring wiring;
    private final @Nullable Origin origin;
    private @Nullable Links links;
    private @Nullable Links reversed;

    View(Wiring wiring, @Nullable Origin origin) {
        this.wiring = wiring;
        this.origin = origin;
    }

    @Override
    public int targets() {
        return wiring.targets();
    }

    @Override
    public Links links() {
        if (links == null) {
            Buffer offsets = wiring.byRows() ? wiring.rows() : Buffer.scratch(Element.INT, targets() + 1L);
            links = new Links(
                    SparseMatrix.of(targets(), wiring.sources(), offsets, wiring.edgeSources())
                            .withWeights(wiring.weights()),
                    wiring.byRows() ? List.of() : List.of(new RowOffsets(wiring.rows(), targets(), offsets)));
        }
        return links;
    }

    @Override
    public Links reversed() {
        if (reversed == null) {
            Transpose transpose = Transpose.of(links().matrix());
            reversed = new Links(transpose.result(), after(links(), transpose));
        }
        return reversed;
    }

    @Override
    public UnaryOperator<Tensor> aggregation(Rule rule) {
        if (origin == null) {
            return byOwnDegrees(rule)::apply;
        }
        Restrict restrict = Restrict.of(origin.whole.matrix(rule), origin.nodes, links().matrix());
        return new BlockMatrix(restrict.block(), origin.longest, after(links(), restrict), origin.nodes)::apply;
    }

    /** A source's degree is that of its edges out. */
    private BlockMatrix byOwnDegrees(Rule rule) {
        boolean symmetric = rule.norm() == Rule.Norm.SYMMETRIC;
        boolean looped = rule.loop() == Rule.Loop.MISSING;
        SparseMatrix a = links().matrix();
        Degrees in = Degrees.of(a, symmetric, looped);
        List<Operation> preparation = after(links(), in);
        Buffer columnScale = Buffer.NO_FLOATS;
        if (symmetric) {
            Degrees out = Degrees.of(reversed().matrix(), true, looped);
            preparation = after(reversed(), in, out);
            columnScale = out.scale();
        }
        Buffer diagonal =
                rule.loop() == Rule.Loop.ALL ? Buffer.ones(targets()) : looped ? in.loops() : Buffer.NO_FLOATS;
        return new BlockMatrix(
                a.withDiagonal(diagonal)
                        .withScales(rule.norm() == Rule.Norm.NONE ? Buffer.NO_FLOATS : in.scale(), columnScale),
                a.entries(),
                preparation,
                wiring.nodes());
    }

    private static List<Operation> after(Links first, Operation... then) {
        return Stream.concat(first.preparation().stream(), Stream.of(then)).toList();
    }
}
