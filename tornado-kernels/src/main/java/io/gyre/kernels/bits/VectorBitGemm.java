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
        return (long) product.depth() * product.columns() <= Buffer.LONGEST;
    }

    @Override
    public List<Task> tasks(BitGemm product, Planner planner) {
        Layout right = product.right().layout();
        Buffer integers = Buffer.scratch(Element.INT, (long) product.depth() * product.columns());
        List<Task> tasks = new ArrayList<>();
        tasks.add(Task.loop(
                Loops.class, "unpack", product.depth(), product.right().words(), integers, right));
        tasks.addAll(product.outcome()
                .after(
                        sums -> Task.loop(
                                Loops.class,
                                "multiply",
                                product.rows(),
                                product.left().words(),
                                integers,
                                sums,
                                product.left().layout(),
                                right.lines()),
                        Task.class));
        return tasks;
    }

    static final class Loops {
        private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;

        private Loops() {}

        static void unpack(int first, int count, int[] words, int[] integers, Layout layout) {
            for (int position = first; position < first + count; position++) {
                for (int line = 0; line < layout.lines(); line++) {
                    int code = layout.code(words, line, position);
                    integers[position * layout.lines() + line] = layout.coding().integer(code);
                }
            }
        }

        static void multiply(int first, int count, int[] left, int[] right, int[] sums, Layout layout, int columns) {
            int depth = layout.depth();
            int[] ofZeros = new int[columns];
            int[] starts = IntStream.range(0, depth)
                    .map(position -> position * columns)
                    .toArray();
            int[] factors = new int[depth];
            Arrays.fill(factors, -layout.coding().zero());
            combine(right, starts, factors, layout.coding().zero() == 0 ? 0 : depth, new int[columns], ofZeros, 0);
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
                        starts[terms] = (32 * word + bit) * columns;
                        factors[terms++] = layout.coding().stride() * code;
                    }
                }
                combine(right, starts, factors, terms, ofZeros, sums, row * columns);
            }
        }

        /** Writes {@code base} plus the multiples of the rows that begin at {@code starts}. */
        private static void combine(int[] rows, int[] starts, int[] factors, int terms, int[] base, int[] out, int at) {
            int column = 0;
            for (; column + INTS.length() <= base.length; column += INTS.length()) {
                IntVector sum = IntVector.fromArray(INTS, base, column);
                for (int i = 0; i < terms; i++) {
                    sum = IntVector.fromArray(INTS, rows, starts[i] + column)
                            .mul(factors[i])
                            .add(sum);
                }
                sum.intoArray(out, at + column);
            }
            for (; column < base.length; column++) {
                int sum = base[column];
                for (int i = 0; i < terms; i++) {
                    sum += rows[starts[i] + column] * factors[i];
                }
                out[at + column] = sum;
            }
        }
    }
}
