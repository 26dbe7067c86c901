package io.gyre.kernels.dense;

import io.gyre.kernels.Operation;
import io.gyre.kernels.Operation.Output;
import io.gyre.kernels.Precision;
import io.gyre.kernels.Storage;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** c (m x n) = a (m x k) times b (k x n). A transposed operand is stored as k x m, or as n x k. */
public record Dense(Buffer a, boolean transposeA, Buffer b, boolean transposeB, int m, int n, int k, Buffer c)
        implements Operation {
    public Dense {
        if (m < 1 || n < 1 || k < 1) {
            throw new IllegalArgumentException("a product cannot be " + m + " x " + n + " x " + k);
        }
        a.require("a", Element.FLOAT, (long) m * k);
        b.require("b", Element.FLOAT, (long) k * n);
        c.require("c", Element.FLOAT, (long) m * n);
    }

    /** The columns of a, as it is stored. */
    int columnsOfA() {
        return transposeA ? m : k;
    }

    int columnsOfB() {
        return transposeB ? k : n;
    }

    /** The operands whose rows can lie in 16 bits. */
    List<Buffer> halves() {
        return Stream.of(Map.entry(a, columnsOfA()), Map.entry(b, columnsOfB()))
                .filter(operand -> Storage.canHold(operand.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    static void multiply(
            int first,
            int count,
            float[] a,
            float[] b,
            float[] c,
            int m,
            int n,
            int k,
            boolean transposeA,
            boolean transposeB) {
        for (@Parallel int t = 0; t < count; t++) {
            int row = (first + t) / n;
            int column = (first + t) % n;
            double total = 0;
            for (int i = 0; i < k; i++) {
                total += (double) a[transposeA ? i * m + row : row * k + i]
                        * b[transposeB ? column * k + i : i * n + column];
            }
            c[first + t] = (float) total;
        }
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(Dense.class, "multiply", (long) m * n, a, b, c, m, n, k, transposeA, transposeB);
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(c, n));
    }

    @Override
    public boolean sumsProducts() {
        return true;
    }

    @Override
    public double tolerance(Precision precision) {
        return Math.min(precision.tolerance(), Precision.TF32.tolerance());
    }
}
