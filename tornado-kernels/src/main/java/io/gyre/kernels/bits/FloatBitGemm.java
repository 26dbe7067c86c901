package io.gyre.kernels.bits;

import io.gyre.kernels.HostVariant;
import io.gyre.kernels.Planner;
import io.gyre.kernels.dense.Dense;
import io.gyre.kernels.dense.VectorDense;
import io.gyre.kernels.quantize.Coding;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/** Floats hold every integer up to 2^24. Where no sum can pass that, a CPU unpacks both operands, and its dense product is exact. */
public final class FloatBitGemm extends HostVariant<BitGemm> {
    /** With fewer columns, unpacking the left operand costs more than the faster product saves. */
    private static final int LEAST_COLUMNS = 32;

    /** A larger left operand stays packed, so that bits still save memory. */
    private static final long MOST_UNPACKED = 1 << 26;

    /** For each byte, a long whose bytes are its bits. */
    private static final long[] SPREAD = LongStream.range(0, 256)
            .map(bits -> Long.expand(bits, 0x0101010101010101L))
            .toArray();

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
        float[] integers = new float[1 << Coding.MOST_BITS];
        for (int code = 0; code <= layout.coding().top(); code++) {
            integers[code] = layout.coding().integer(code);
        }
        int lineWords = Math.ceilDiv(layout.depth(), Integer.SIZE);
        float[] padded = new float[lineWords * Integer.SIZE];
        long[] codes = new long[lineWords * Integer.BYTES];
        for (int line = first; line < first + count; line++) {
            Arrays.fill(codes, 0);
            for (int word = 0; word < lineWords; word++) {
                for (int plane = 0; plane < layout.bits(); plane++) {
                    int bits = words[layout.index(line, plane, word)];
                    for (int i = 0; i < Integer.BYTES; i++) {
                        codes[Integer.BYTES * word + i] |= SPREAD[(bits >>> (Byte.SIZE * i)) & 0xff] << plane;
                    }
                }
            }
            for (int at = 0; at < codes.length; at++) {
                for (int i = 0; i < Long.BYTES; i++) {
                    padded[Long.BYTES * at + i] = integers[(int) (codes[at] >>> (Byte.SIZE * i)) & 0xff];
                }
            }
            System.arraycopy(padded, 0, lines, line * layout.depth(), layout.depth());
        }
    }

    static void toInts(int first, int count, float[] floats, int[] sums) {
        for (int i = first; i < first + count; i++) {
            sums[i] = (int) floats[i];
        }
    }
}
