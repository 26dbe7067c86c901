package io.gyre.kernels.bits;

import io.gyre.kernels.HostVariant;
import io.gyre.kernels.Planner;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * On a CPU, counting bits costs a pass for each pair of planes. This unpacks the right operand once, and adds up its rows
 * for the non-zero codes of each row of the left, which for sparse features are few.
 */
public final class VectorBitGemm extends HostVariant<BitGemm> {
    public VectorBitGemm() {
        super(BitGemm.class, "vector");
    }

    @Override
    public boolean supports(BitGemm product, Planner planner) {
        return product.depth() * Loops.padded(product.columns()) <= Buffer.LONGEST;
    }

    @Override
    public List<Task> tasks(BitGemm product, Planner planner) {
        Layout right = product.right().layout();
        Buffer integers = Buffer.scratch(Element.INT, product.depth() * Loops.padded(product.columns()));
        List<Task> tasks = new ArrayList<>();
        tasks.add(Task.loop(
                Loops.class, "unpack", product.depth(), product.right().words(), integers, right));
        tasks.addAll(RowEpilogue.after(
                product.outcome(),
                sums -> Task.loop(
                        Loops.class,
                        "multiply",
                        product.rows(),
                        product.left().words(),
                        integers,
                        sums,
                        product.left().layout(),
                        right.lines())));
        return tasks;
    }

    static final class Loops {
        private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;

        private Loops() {}

        /** Rows of the right operand are whole vectors. What follows their columns is never stored. */
        static long padded(int columns) {
            return (long) Math.ceilDiv(columns, INTS.length()) * INTS.length();
        }

        static void unpack(int first, int count, int[] words, int[] integers, Layout layout) {
            for (int position = first; position < first + count; position++) {
                for (int line = 0; line < layout.lines(); line++) {
                    int code = layout.code(words, line, position);
                    integers[position * (int) padded(layout.lines()) + line] =
                            layout.coding().integer(code);
                }
            }
        }

        static void multiply(int first, int count, int[] left, int[] right, int[] sums, Layout layout, int columns) {
            int depth = layout.depth();
            int stride = (int) padded(columns);
            int[] ofZeros = new int[stride];
            int[] line = new int[stride];
            int[] starts =
                    IntStream.range(0, depth).map(position -> position * stride).toArray();
            int[] factors = new int[depth];
            Arrays.fill(factors, -layout.coding().zero());
            combine(right, starts, factors, layout.coding().zero() == 0 ? 0 : depth, line, ofZeros);
            int[] planes = new int[layout.bits()];
            for (int row = first; row < first + count; row++) {
                int terms = 0;
                for (int word = 0; word < Math.ceilDiv(depth, 32); word++) {
                    int nonZero = 0;
                    for (int plane = 0; plane < planes.length; plane++) {
                        planes[plane] = left[layout.index(row, plane, word)];
                        nonZero |= planes[plane];
                    }
                    for (; nonZero != 0; nonZero &= nonZero - 1) {
                        int bit = Integer.numberOfTrailingZeros(nonZero);
                        int code = 0;
                        for (int plane = 0; plane < planes.length; plane++) {
                            code |= ((planes[plane] >>> bit) & 1) << plane;
                        }
                        starts[terms] = (32 * word + bit) * stride;
                        factors[terms++] = layout.coding().stride() * code;
                    }
                }
                combine(right, starts, factors, terms, ofZeros, line);
                System.arraycopy(line, 0, sums, row * columns, columns);
            }
        }

        /** Writes {@code base} plus the multiples of the rows that begin at {@code starts}. */
        private static void combine(int[] rows, int[] starts, int[] factors, int terms, int[] base, int[] out) {
            for (int column = 0; column < base.length; column += INTS.length()) {
                IntVector sum = IntVector.fromArray(INTS, base, column);
                for (int i = 0; i < terms; i++) {
                    sum = IntVector.fromArray(INTS, rows, starts[i] + column)
                            .mul(factors[i])
                            .add(sum);
                }
                sum.intoArray(out, column);
            }
        }
    }
}
