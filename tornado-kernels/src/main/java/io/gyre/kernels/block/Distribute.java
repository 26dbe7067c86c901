package io.gyre.kernels.block;

import io.gyre.kernels.Operation;
import io.gyre.kernels.Planner;
import io.gyre.kernels.Steps;
import io.gyre.kernels.pointwise.Gate;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.kernels.spmm.Spmm;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Device;
import io.gyre.runtime.Task;
import java.util.List;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * y = the transpose of a times x: the gradient of an {@link Aggregate}, for which the transpose is not at hand.
 *
 * @param addend is added to the targets' rows, which come first in y; it may be absent
 * @param gate if it is there, y is the {@link Gate} of that sum, with this {@code scale}
 */
public record Distribute(SparseMatrix a, Buffer x, Buffer addend, Buffer gate, float scale, int width, Buffer y)
        implements Operation.Fused {
    public Distribute {
        x.require("x", Element.FLOAT, (long) a.rows() * width);
        addend.requireIfPresent("addend", (long) a.rows() * width);
        gate.requireIfPresent("gate", (long) a.columns() * width);
        y.require("y", Element.FLOAT, (long) a.columns() * width);
    }

    /** Makes the transpose, and gathers. Every run gives the same bits. */
    public static final class Transposing extends Steps<Distribute> {
        public Transposing() {
            super(Distribute.class, "steps");
        }

        @Override
        protected List<Operation> steps(Distribute distribute) {
            return distribute.steps();
        }
    }

    /** The same with the gate as a step of its own, since a CPU cannot predict its branch. */
    public static final class GatingApart extends Steps<Distribute> {
        public GatingApart() {
            super(Distribute.class, "gate-apart", Device.Feature.HOST_JAVA);
        }

        @Override
        public boolean supports(Distribute whole, Planner planner) {
            return whole.gate.isPresent();
        }

        @Override
        public int preference(Distribute whole, Planner planner) {
            return 2;
        }

        @Override
        protected List<Operation> steps(Distribute whole) {
            Buffer sums = Buffer.scratch(Element.FLOAT, (long) whole.a.columns() * whole.width);
            return Stream.concat(
                            new Distribute(whole.a, whole.x, whole.addend, Buffer.NO_FLOATS, 1, whole.width, sums)
                                    .steps().stream(),
                            Stream.of(new Gate(sums, whole.gate, whole.scale, whole.a.columns(), whole.width, whole.y)))
                    .toList();
        }
    }

    /** The last step: the sums over the edges, if there are any yet, plus the addend and the diagonal's terms, through the gate. */
    record OwnTerms(Distribute whole, Buffer sums) implements Operation {
        @Override
        public Task.Loop definition() {
            SparseMatrix a = whole.a;
            SparseMatrix.Parts parts = SparseMatrix.Parts.of(a);
            return Task.loop(
                    Distribute.class,
                    "finish",
                    (long) a.columns() * whole.width,
                    sums,
                    whole.addend,
                    a.diagonal(),
                    a.rowScale(),
                    a.columnScale(),
                    whole.x,
                    whole.gate,
                    whole.y,
                    a.rows(),
                    whole.width,
                    whole.scale,
                    whole.gate.isPresent(),
                    sums.isPresent(),
                    whole.addend.isPresent(),
                    parts.hasDiagonal(),
                    parts.scalesRows(),
                    parts.scalesColumns());
        }

        @Override
        public List<Output> outputs() {
            return whole.outputs();
        }
    }

    static void finish(
            int first,
            int count,
            float[] sums,
            float[] addend,
            float[] diagonal,
            float[] rowScale,
            float[] columnScale,
            float[] x,
            float[] gate,
            float[] y,
            int targets,
            int width,
            float scale,
            boolean gated,
            boolean summed,
            boolean adds,
            boolean hasDiagonal,
            boolean scalesRows,
            boolean scalesColumns) {
        for (@Parallel int t = 0; t < count; t++) {
            float total = summed ? sums[first + t] : 0f;
            if (first + t < targets * width) {
                int row = (first + t) / width;
                total += adds ? addend[first + t] : 0f;
                if (hasDiagonal) {
                    total += x[first + t]
                            * diagonal[row]
                            * (scalesRows ? rowScale[row] : 1f)
                            * (scalesColumns ? columnScale[row] : 1f);
                }
            }
            y[first + t] = !gated ? total : gate[first + t] > 0f ? total * scale : 0f;
        }
    }

    private List<Operation> steps() {
        Transpose transpose = Transpose.of(a);
        Buffer sums = Buffer.scratch(Element.FLOAT, (long) a.columns() * width);
        return List.of(
                transpose,
                new Spmm(transpose.result().withScales(a.columnScale(), a.rowScale()), x, width, sums),
                new OwnTerms(this, sums));
    }

    @Override
    public List<Task.Loop> definitions() {
        return steps().stream().flatMap(step -> step.definitions().stream()).toList();
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(y, width));
    }

    @Override
    public boolean sumsProducts() {
        return true;
    }
}
