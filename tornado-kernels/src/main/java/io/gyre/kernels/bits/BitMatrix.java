package io.gyre.kernels.bits;

import io.gyre.kernels.Engine;
import io.gyre.kernels.quantize.Coding;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Program;
import io.gyre.runtime.RefusedException;
import io.gyre.runtime.TaskGraph;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An immutable matrix of integers of 1 to 8 bits, split into planes and packed. Products are exact.
 *
 * <pre>{@code
 * BitMatrix a = BitMatrix.of(new int[] {1, 0, 1, 1}, 2, 2, Coding.unsigned(1));
 * BitMatrix x = BitMatrix.of(new int[] {-4, 3}, 2, 1, Coding.signed(3));
 * int[] sums = a.times(Engine.on(device), x); // -4, -1
 * }</pre>
 */
public final class BitMatrix {
    private final Planes byRows;
    private volatile @Nullable Planes byColumns;

    private BitMatrix(Planes byRows) {
        this.byRows = byRows;
    }

    /** Packs a row-major matrix. A value that the coding does not have is refused. */
    public static BitMatrix of(int[] values, int rows, int columns, Coding coding) {
        requireShape(values.length, rows, columns);
        for (int i = 0; i < values.length; i++) {
            long shifted = (long) values[i] + coding.zero();
            if (shifted < 0 || values[i] > coding.integer(coding.top()) || shifted % coding.stride() != 0) {
                throw new RefusedException(
                        "the value " + values[i] + " in row " + i / columns + ", column " + i % columns
                                + " has no code (use " + coding.integer(0) + " to " + coding.integer(coding.top())
                                + (coding.stride() == 1 ? ")" : ", in steps of " + coding.stride() + ")"));
            }
        }
        return ofCodes(
                rows,
                columns,
                coding,
                (row, column) -> (values[row * columns + column] + coding.zero()) / coding.stride());
    }

    static BitMatrix ofCodes(int rows, int columns, Coding coding, IntBinaryOperator code) {
        return new BitMatrix(pack(Layout.ofRows(rows, columns, coding), code));
    }

    static void requireShape(int length, int rows, int columns) {
        if (rows < 1 || columns < 1 || length != (long) rows * columns) {
            throw new RefusedException(length + " values are not a matrix of " + rows + " x " + columns);
        }
    }

    public int rows() {
        return byRows.layout().lines();
    }

    public int columns() {
        return byRows.layout().depth();
    }

    public Coding coding() {
        return byRows.layout().coding();
    }

    public int get(int row, int column) {
        return coding().integer(byRows.code(Objects.checkIndex(row, rows()), Objects.checkIndex(column, columns())));
    }

    /** One bit of every code, where plane 0 is the least significant. */
    public BitMatrix plane(int plane) {
        Objects.checkIndex(plane, coding().bits());
        return ofCodes(rows(), columns(), Coding.unsigned(1), (row, column) -> (byRows.code(row, column) >> plane) & 1);
    }

    /** This matrix as the left operand of a {@link BitGemm} in a task graph of your own. */
    public Planes asLeft() {
        return byRows;
    }

    /** As the right operand, which is packed on first use. */
    public Planes asRight() {
        Planes packed = byColumns;
        if (packed == null) {
            packed = pack(Layout.ofColumns(columns(), rows(), coding()), (column, row) -> byRows.code(row, column));
            byColumns = packed;
        }
        return packed;
    }

    /**
     * The row-major product. Each call compiles and runs a program, so repeated products belong in a task graph.
     *
     * @throws RefusedException if the shapes do not fit, or a sum could overflow 32 bits
     */
    public int[] times(Engine engine, BitMatrix right) {
        Buffer sums = Buffer.state(Element.INT, (long) rows() * right.columns());
        BitGemm product = new BitGemm(asLeft(), right.asRight(), new Epilogue.Sums(sums));
        TaskGraph graph = new TaskGraph("product", engine.planner().tasks(product));
        try (Program program = engine.device().compile(List.of(graph))) {
            program.run(graph);
            return program.readInts(sums);
        }
    }

    private static Planes pack(Layout layout, IntBinaryOperator code) {
        return Planes.of(layout, (codes, line) -> Arrays.setAll(codes, position -> code.applyAsInt(line, position)));
    }
}
