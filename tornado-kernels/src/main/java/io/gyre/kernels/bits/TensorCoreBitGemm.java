package io.gyre.kernels.bits;

import io.gyre.kernels.Planner;
import io.gyre.kernels.WarpVariant;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Products of codes on the tensor cores: plane by plane, or as bytes. */
public abstract sealed class TensorCoreBitGemm extends WarpVariant<BitGemm> {
    /** An index costs a dependent load, so a constant left operand gets one only if no more of its tiles are non-zero. */
    private static final double MOST_NON_ZERO = 0.5;

    /** On the 1-bit instruction, which jumps over tiles of zeros in a constant left operand. */
    public static final class Bmma extends TensorCoreBitGemm {
        public Bmma() {
            super("bmma");
        }

        @Override
        public List<Task> tasks(BitGemm product, Planner planner) {
            Planes left = product.left();
            Tiles tiles = left.words().role() == Buffer.Role.CONSTANT
                            && left.layout().coding().zero() == 0
                            && left.layout().steps() > 1
                    ? planner.once(left, Tiles.class, () -> Tiles.nonZero(left, MOST_NON_ZERO))
                    : Tiles.NONE;
            return multiply(
                    product,
                    tiles.isPresent() ? tiles : dense(left.words()),
                    product.right().words(),
                    false,
                    planner);
        }
    }

    /** On the int8 instruction, which does as much work in a cycle as the other does for 8 pairs of planes. */
    public static final class Int8 extends TensorCoreBitGemm {
        public Int8() {
            super("int8");
        }

        @Override
        public boolean supports(BitGemm product, Planner planner) {
            return Bytes.canWiden(product.left().layout())
                    && Bytes.canWiden(product.right().layout());
        }

        /** It must save more than the two passes that widen the operands cost. */
        @Override
        public int preference(BitGemm product, Planner planner) {
            int pairs =
                    product.left().layout().bits() * product.right().layout().bits();
            double saved = (pairs - Byte.SIZE)
                    * (double) product.rows()
                    * product.columns()
                    * Math.max(Layout.STEP, product.depth());
            double widened = ((double) product.rows() + product.columns()) * product.depth();
            return saved > 1e10 + 4000 * widened ? 2 : 0;
        }

        @Override
        public List<Task> tasks(BitGemm product, Planner planner) {
            Buffer left = Bytes.newBuffer(product.left().layout());
            Buffer right = Bytes.newBuffer(product.right().layout());
            List<Task> tasks = new ArrayList<>(
                    List.of(Bytes.widening(product.left(), left), Bytes.widening(product.right(), right)));
            tasks.addAll(multiply(product, dense(left), right, true, planner));
            return tasks;
        }
    }

    private TensorCoreBitGemm(String name) {
        super(BitGemm.class, name);
    }

    private static Tiles dense(Buffer words) {
        return new Tiles(Buffer.NO_INTS, Buffer.NO_INTS, words);
    }

    private static List<Task> multiply(BitGemm product, Tiles left, Buffer right, boolean bytes, Planner planner) {
        WarpTile tile = new WarpTile(product.left().layout(), product.right().layout(), bytes, 1, 1);
        int processors = planner.device().processors();
        Panel rows = Panel.ofRows(tile, left.isPresent() ? Panel.Sources.INDEXED : Panel.Sources.DENSE, processors);
        if (!(product.epilogue() instanceof Epilogue.Sums) && Finish.canFuse(product.epilogue())) {
            return List.of(PanelKernel.task(rows, left, right, null, Buffer.NO_INTS, product.epilogue()));
        }
        Optional<StagedKernel.Shape> staged =
                StagedKernel.shapeFor(tile, processors).filter(_ -> !left.isPresent());
        Panel panel = left.isPresent() ? rows : Panel.ofSums(tile, processors);
        return product.outcome()
                .after(
                        sums -> staged.map(shape -> StagedKernel.task(shape, left.words(), right, sums))
                                .orElseGet(() -> PanelKernel.task(
                                        panel, left, right, null, Buffer.NO_INTS, new Epilogue.Sums(sums))),
                        Task.class);
    }
}
