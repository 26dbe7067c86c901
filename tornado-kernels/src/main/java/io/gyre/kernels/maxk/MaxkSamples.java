package io.gyre.kernels.maxk;

import io.gyre.kernels.Operation;
import io.gyre.kernels.Samples;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Seeded random operands for this package's operations. */
public final class MaxkSamples {
    private MaxkSamples() {}

    /** One of each operation, with every optional operand. It keeps an eighth of the columns. */
    public static List<Operation> everyOperation(Samples samples, SparseMatrix a, int width) {
        int rows = a.rows();
        int k = Math.ceilDiv(width, 8);
        Pattern pattern = pattern(rows, width, k, 0);
        Buffer x = samples.matrix(rows, width);
        Buffer values = samples.matrix(rows, k);
        return List.of(
                new TopK(
                        x,
                        samples.matrix(rows, width),
                        samples.matrix(1, width),
                        toFill(rows, width, k),
                        Samples.out(pattern.slots())),
                new Expand(values, pattern, Samples.out(x.length())),
                new Pick(x, pattern, Samples.out(pattern.slots())),
                new Spgemm(a, values, pattern, Samples.out(x.length())),
                new Sspmm(a, a.transpose(), x, pattern, Samples.out(pattern.slots())));
    }

    public static Pattern toFill(int rows, int width, int k) {
        return new Pattern(rows, width, k, Buffer.state(Element.INT, Pattern.words(rows, width, k)));
    }

    /** Each row keeps k columns, drawn uniformly. */
    public static Pattern pattern(int rows, int width, int k, long seed) {
        int[] columns = (int[]) toFill(rows, width, k).columns().hostArray();
        IntStream.range(0, rows).parallel().forEach(row -> {
            SplittableRandom random = new SplittableRandom(seed + row);
            for (int column = 0, slot = 0; slot < k; column++) {
                if (random.nextInt(width - column) < k - slot) {
                    Pattern.append(columns, row, slot++, column, width, k);
                }
            }
        });
        return new Pattern(rows, width, k, Buffer.constant(columns));
    }
}
