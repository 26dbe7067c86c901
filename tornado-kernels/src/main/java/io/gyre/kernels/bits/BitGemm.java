package io.gyre.kernels.bits;

import io.gyre.kernels.Operation;
import io.gyre.kernels.quantize.Coding;
import io.gyre.runtime.RefusedException;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * The exact product of the integers that two matrices of codes stand for. With planes U_p and V_r, the product of the
 * codes is the sum of 2^(p + r) U_p V_r, and an entry of U_p V_r counts the bits that a row and a column share.
 */
public record BitGemm(Planes left, Planes right, Epilogue epilogue) implements Operation.Fused {
    public BitGemm {
        Layout a = left.layout();
        Layout b = right.layout();
        if (!a.left() || b.left()) {
            throw new IllegalArgumentException("the left operand must be packed by rows, and the right one by columns");
        }
        if (a.depth() != b.depth()) {
            throw new RefusedException(
                    "cannot multiply " + a.lines() + " x " + a.depth() + " and " + b.depth() + " x " + b.lines());
        }
        new Outcome(epilogue, a.lines(), b.lines()).require(a.depth(), a.coding(), b.coding());
    }

    static void multiply(
            int first,
            int count,
            int[] left,
            int[] right,
            int[] sums,
            int columns,
            int depth,
            int leftBits,
            int leftStride,
            int leftZero,
            int rightBits,
            int rightStride,
            int rightZero) {
        for (@Parallel int t = 0; t < count; t++) {
            int row = (first + t) / columns;
            int column = (first + t) % columns;
            int product = 0;
            int rowSum = 0;
            int columnSum = 0;
            for (int word = 0; word <= (depth - 1) / 32; word++) {
                for (int p = 0; p < leftBits; p++) {
                    int u = left[Layout.index(row, p, word, depth, leftBits, true)];
                    product += dot(u, right, column, word, depth, rightBits) << p;
                    rowSum += Integer.bitCount(u) << p;
                }
                columnSum += leftZero == 0 ? 0 : dot(-1, right, column, word, depth, rightBits);
            }
            sums[first + t] =
                    ofIntegers(product, rowSum, columnSum, depth, leftStride, leftZero, rightStride, rightZero);
        }
    }

    /** The sum of the codes, within one word of a column, at the positions that are set in {@code mask}. */
    static int dot(int mask, int[] right, int column, int word, int depth, int bits) {
        int sum = 0;
        for (int plane = 0; plane < bits; plane++) {
            sum += Integer.bitCount(mask & right[Layout.index(column, plane, word, depth, bits, false)]) << plane;
        }
        return sum;
    }

    /** From sums of codes to the sum over their integers. The terms may wrap round, since the result cannot. */
    static int ofIntegers(
            int product,
            int rowSum,
            int columnSum,
            int depth,
            int leftStride,
            int leftZero,
            int rightStride,
            int rightZero) {
        return leftStride * (rightStride * product - rightZero * rowSum)
                - leftZero * (rightStride * columnSum - rightZero * depth);
    }

    public int rows() {
        return left.layout().lines();
    }

    public int columns() {
        return right.layout().lines();
    }

    public int depth() {
        return left.layout().depth();
    }

    Outcome outcome() {
        return new Outcome(epilogue, rows(), columns());
    }

    @Override
    public List<Task.Loop> definitions() {
        Coding a = left.layout().coding();
        Coding b = right.layout().coding();
        return outcome()
                .after(
                        sums -> Task.loop(
                                BitGemm.class,
                                "multiply",
                                (long) rows() * columns(),
                                left.words(),
                                right.words(),
                                sums,
                                columns(),
                                depth(),
                                a.bits(),
                                a.stride(),
                                a.zero(),
                                b.bits(),
                                b.stride(),
                                b.zero()),
                        Task.Loop.class);
    }

    @Override
    public List<Output> outputs() {
        return outcome().outputs();
    }
}
