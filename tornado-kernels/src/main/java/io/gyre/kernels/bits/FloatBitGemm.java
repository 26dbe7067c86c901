package io.gyre.kernels.bits;

import io.gyre.kernels.HostVariant;
import io.gyre.kernels.Planner;
import io.gyre.kernels.dense.Dense;
import io.gyre.kernels.dense.VectorDense;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.ArrayList;
import java.util.List;

/** Floats hold every integer up to 2^24. Where no sum can pass that, a CPU unpacks both operands, and its dense product is exact. */
public final class FloatBitGemm extends HostVariant<BitGemm> {
    /** With fewer columns, unpacking the left operand costs more than the faster product saves. */
    private static final int LEAST_COLUMNS = 32;

    /** A larger left operand stays packed, so that bits still save memory. */
    private static final long MOST_UNPACKED = 1 << 26;

    public FloatBitGemm() {
        super(BitGemm.class, "floats");
    }

    @Override
    public boolean supports(BitGemm product, Planner planner) {
        long term = (long) product.left().layout().coding().magnitude()
                * product.right().layout().coding().magnitude();
        return term * product.depth() <= 1 << 24
                && (long) product.depth() * Math.max(product.rows(), product.columns()) <= MOST_UNPACKED;
    }

    /** Features that are not negative are often sparse, and {@link VectorBitGemm} skips their zeros. */
    @Override
    public int preference(BitGemm product, Planner planner) {
        boolean maybeSparse = product.left().words().role() == Buffer.Role.CONSTANT
                && product.left().layout().coding().zero() == 0;
        return product.columns() >= LEAST_COLUMNS && !maybeSparse ? 2 : 0;
    }

    @Override
    public List<Task> tasks(BitGemm product, Planner planner) {
        List<Task> tasks = new ArrayList<>();
        Buffer left = unpacked(product.left(), tasks);
        Buffer right = unpacked(product.right(), tasks);
        Buffer floats = Buffer.scratch(Element.FLOAT, (long) product.rows() * product.columns());
        tasks.addAll(new VectorDense()
                .tasks(
                        new Dense(left, false, right, true, product.rows(), product.columns(), product.depth(), floats),
                        planner));
        tasks.addAll(RowEpilogue.after(
                product.outcome(), sums -> Task.loop(FloatBitGemm.class, "toInts", floats.length(), floats, sums)));
        return tasks;
    }

    private static Buffer unpacked(Planes planes, List<Task> tasks) {
        Layout layout = planes.layout();
        Buffer lines = Buffer.scratch(Element.FLOAT, (long) layout.lines() * layout.depth());
        tasks.add(Task.loop(FloatBitGemm.class, "unpack", layout.lines(), planes.words(), lines, layout));
        return lines;
    }

    static void unpack(int first, int count, int[] words, float[] lines, Layout layout) {
        int[] codes = new int[Integer.SIZE];
        for (int line = first; line < first + count; line++) {
            for (int start = 0; start < layout.depth(); start += Integer.SIZE) {
                for (int plane = layout.bits() - 1; plane >= 0; plane--) {
                    int word = words[layout.index(line, plane, start / Integer.SIZE)];
                    for (int bit = 0; bit < Integer.SIZE; bit++) {
                        codes[bit] = codes[bit] << 1 | (word >>> bit & 1);
                    }
                }
                for (int bit = 0; bit < Math.min(Integer.SIZE, layout.depth() - start); bit++) {
                    lines[line * layout.depth() + start + bit] =
                            layout.coding().integer(codes[bit] & layout.coding().top());
                }
            }
        }
    }

    static void toInts(int first, int count, float[] floats, int[] sums) {
        for (int i = first; i < first + count; i++) {
            sums[i] = (int) floats[i];
        }
    }
}
