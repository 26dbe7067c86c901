package io.gyre.kernels;

import static io.gyre.runtime.Buffer.Element.FLOAT;
import static io.gyre.runtime.Buffer.Element.INT;

import io.gyre.kernels.bits.BitSamples;
import io.gyre.kernels.dense.Dense;
import io.gyre.kernels.loss.AddLoss;
import io.gyre.kernels.loss.Classify;
import io.gyre.kernels.loss.PickTargets;
import io.gyre.kernels.loss.SigmoidLoss;
import io.gyre.kernels.loss.SoftmaxLoss;
import io.gyre.kernels.maxk.MaxkSamples;
import io.gyre.kernels.norm.RowMoments;
import io.gyre.kernels.norm.RowProjections;
import io.gyre.kernels.norm.Standardize;
import io.gyre.kernels.norm.StandardizeGradient;
import io.gyre.kernels.optimizer.Accumulate;
import io.gyre.kernels.optimizer.Adam;
import io.gyre.kernels.optimizer.Pack;
import io.gyre.kernels.optimizer.Tick;
import io.gyre.kernels.optimizer.Unpack;
import io.gyre.kernels.optimizer.Updates;
import io.gyre.kernels.pointwise.Dropout;
import io.gyre.kernels.pointwise.Gate;
import io.gyre.kernels.pointwise.GatedSum;
import io.gyre.kernels.pointwise.GatherRows;
import io.gyre.kernels.pointwise.JoinColumns;
import io.gyre.kernels.pointwise.Pointwise;
import io.gyre.kernels.pointwise.Product;
import io.gyre.kernels.quantize.Coding;
import io.gyre.kernels.quantize.ColumnNorms;
import io.gyre.kernels.quantize.Round;
import io.gyre.kernels.quantize.RowUnits;
import io.gyre.kernels.reduce.ColumnSum;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.kernels.spmm.Spmm;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Seeded random operands, and operations made of them that are ready for a {@link VariantCheck}. */
public final class Samples {
    private final SplittableRandom random;

    public Samples(long seed) {
        random = new SplittableRandom(seed);
    }

    /** One of every operation, on matrices of this shape, with every optional operand. */
    public List<Operation> everyOperation(int rows, int columns) {
        long size = (long) rows * columns;
        Buffer x = matrix(rows, columns);
        Buffer y = matrix(rows, columns);
        Buffer picks = Buffer.constant(random.ints(rows + 3, 0, rows).toArray());
        Buffer classes = Buffer.constant(random.ints(rows, -1, columns).toArray());
        Buffer marks =
                Buffer.constant(floats(random.ints(size, -1, 2).asDoubleStream().toArray()));
        Dropout dropout = new Dropout(0.3f, 2, Buffer.constant(new int[] {5, 7}));
        SparseMatrix a = sparse(
                rows,
                random.ints(rows, 0, 9).map(draw -> draw == 8 ? 150 : draw).toArray());
        a = a.withWeights(matrix(1, a.entries()))
                .withDiagonal(matrix(1, rows))
                .withScales(matrix(1, rows), matrix(1, rows));
        List<Operation> operations = new ArrayList<>(List.of(
                new Spmm(a, x, columns, out(size)),
                new Dense(x, false, matrix(columns, columns), false, rows, columns, columns, out(size)),
                new ColumnSum(x, rows, columns, out(columns)),
                new Pointwise(x, y, matrix(1, columns), true, dropout, rows, columns, out(size)),
                new Gate(x, y, 2, rows, columns, out(size)),
                new GatedSum(x, matrix(rows, columns), y, 2, rows, columns, out(size)),
                new JoinColumns(x, matrix(rows, 3), rows, columns, 3, out(size + 3L * rows)),
                new Product(x, matrix(1, columns), true, rows, columns, out(size)),
                new GatherRows(x, picks, columns, out((rows + 3L) * columns)),
                new RowMoments(x, rows, columns, out(2L * rows)),
                new Standardize(x, matrix(rows, 2), rows, columns, out(size)),
                new RowProjections(x, y, rows, columns, out(2L * rows)),
                new StandardizeGradient(x, y, matrix(rows, 2), matrix(rows, 2), rows, columns, out(size)),
                new PickTargets(classes, picks, rows + 3, 1, Buffer.state(INT, rows + 3)),
                new PickTargets(marks, picks, rows + 3, columns, out((rows + 3L) * columns)),
                new Pack(List.of(matrix(rows, 1), matrix(1, 3)), Buffer.constant(new int[] {2}), out(rows + 4L)),
                new Unpack(matrix(rows + 4, 1), List.of(out(rows), out(3)), Buffer.state(Element.INT, 1)),
                new Accumulate(matrix(rows, 1), Buffer.state(uniform(rows, -1, 1))),
                new AddLoss(matrix(1, 1), Buffer.NO_INTS, Buffer.state(new float[] {2, 0})),
                new SoftmaxLoss(
                        x,
                        classes,
                        0.1f,
                        Buffer.constant(uniform(columns, 0.5f, 2)),
                        rows,
                        columns,
                        out(rows),
                        out(size)),
                new SigmoidLoss(
                        x,
                        marks,
                        0.1f,
                        Buffer.constant(uniform(columns, 0.5f, 2)),
                        rows,
                        columns,
                        out(size),
                        out(size)),
                new Classify(x, picks, columns, Buffer.state(INT, rows + 3), out(rows + 3)),
                new Tick(
                        Buffer.state(new float[] {0.01f, 0.1f, 0.001f}),
                        Buffer.state(new int[] {5, 7}),
                        Buffer.NO_INTS,
                        Buffer.state(new int[1])),
                adam(x),
                new Updates(List.of(adam(x), adam(matrix(1, columns)))),
                new RowUnits(x, Coding.symmetric(2), rows, columns, out(rows)),
                ColumnNorms.units(x, rows, columns, 2, out(columns)),
                ColumnNorms.units(x, rows, columns, 8, out(columns)),
                new Round(
                        x,
                        Buffer.constant(uniform(columns, 0.1f, 0.3f)),
                        false,
                        Coding.symmetric(2),
                        y,
                        rows,
                        columns,
                        out(size))));
        operations.addAll(new BitSamples(random.nextLong()).everyOperation(rows, columns));
        operations.addAll(MaxkSamples.everyOperation(this, a, columns));
        operations.addAll(new BatchSamples(this, random.split()).everyOperation(a, columns));
        return operations;
    }

    private Adam adam(Buffer gradient) {
        int size = gradient.length();
        return new Adam(
                Buffer.state(uniform(size, -1, 1)),
                gradient,
                Buffer.state(uniform(size, -1, 1)),
                Buffer.state(uniform(size, 0, 1)),
                Buffer.constant(new float[] {0.01f, 0.19f, 0.002f}),
                Buffer.NO_INTS,
                0.05f);
    }

    /** Values from -1 to 1. */
    public Buffer matrix(int rows, int columns) {
        return Buffer.constant(uniform((long) rows * columns, -1, 1));
    }

    /** Rows of these lengths, with random sources. */
    public SparseMatrix sparse(int columns, int... degrees) {
        int[] offsets = IntStream.concat(IntStream.of(0), IntStream.of(degrees)).toArray();
        Arrays.parallelPrefix(offsets, Integer::sum);
        return SparseMatrix.of(
                columns,
                offsets,
                random.ints(offsets[degrees.length], 0, columns).toArray());
    }

    public float[] uniform(long length, float low, float high) {
        float[] values = new float[out(length).length()];
        for (int i = 0; i < values.length; i++) {
            values[i] = random.nextFloat(low, high);
        }
        return values;
    }

    /** A buffer for an output. */
    public static Buffer out(long length) {
        return Buffer.state(FLOAT, length);
    }

    private static float[] floats(double[] values) {
        float[] floats = new float[values.length];
        for (int i = 0; i < values.length; i++) {
            floats[i] = (float) values[i];
        }
        return floats;
    }
}
