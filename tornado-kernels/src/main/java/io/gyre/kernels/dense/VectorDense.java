package io.gyre.kernels.dense;

import io.gyre.kernels.HostVariant;
import io.gyre.kernels.Lanes;
import io.gyre.kernels.Planner;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jdk.incubator.vector.FloatVector;

/**
 * b is packed into panels two vectors wide. A thread then takes a band of rows and one part of the reduction axis, and
 * works through it in steps that fit the cache, holding four rows of one panel in registers.
 */
public final class VectorDense extends HostVariant<Dense> {
    private static final int ROWS = 4;
    private static final int BAND = 16 * ROWS;
    /** With {@link #PART_DEPTH}, this also bounds the rounding error. */
    private static final int STEP = 128;

    private static final int PART_DEPTH = 16 * STEP;

    record Shape(int m, int n, int k, boolean transposeA, boolean transposeB, int panelWidth) {
        int panels() {
            return Math.ceilDiv(n, panelWidth);
        }

        int bands() {
            return Math.ceilDiv(m, BAND);
        }
    }

    public VectorDense() {
        super(Dense.class, "vector");
    }

    @Override
    public List<Task> tasks(Dense dense, Planner planner) {
        Shape shape =
                new Shape(dense.m(), dense.n(), dense.k(), dense.transposeA(), dense.transposeB(), 2 * Lanes.COUNT);
        Buffer panels = Buffer.scratch(Element.FLOAT, (long) shape.panels() * shape.panelWidth * shape.k);
        int parts = Math.ceilDiv(shape.k, PART_DEPTH);
        List<Task> tasks = new ArrayList<>(List.of(Task.loop(Loops.class, "pack", shape.k, dense.b(), panels, shape)));
        tasks.addAll(DepthSplit.tasks(
                dense,
                parts,
                planner,
                c -> Task.loop(Loops.class, "multiply", (long) parts * shape.bands(), dense.a(), panels, c, shape)));
        return tasks;
    }

    static final class Loops {
        private static final int PANEL = 2 * Lanes.COUNT;

        private Loops() {}

        static void pack(int first, int count, float[] b, float[] panels, Shape shape) {
            for (int depth = first; depth < first + count; depth++) {
                for (int column = 0; column < shape.n; column += PANEL) {
                    int at = column * shape.k + depth * PANEL;
                    int width = Math.min(PANEL, shape.n - column);
                    if (shape.transposeB) {
                        for (int i = 0; i < width; i++) {
                            panels[at + i] = b[(column + i) * shape.k + depth];
                        }
                    } else {
                        System.arraycopy(b, depth * shape.n + column, panels, at, width);
                    }
                    Arrays.fill(panels, at + width, at + PANEL, 0f);
                }
            }
        }

        static void multiply(int first, int count, float[] a, float[] panels, float[] c, Shape shape) {
            int stride = shape.panels() * PANEL;
            float[] rows = new float[ROWS * STEP];
            float[] band = new float[shape.transposeA ? STEP * BAND : 0];
            float[] sums = new float[BAND * stride];
            for (int item = first; item < first + count; item++) {
                int part = item / shape.bands();
                int firstRow = item % shape.bands() * BAND;
                int height = Math.min(BAND, shape.m - firstRow);
                int end = (int) Math.min(shape.k, (part + 1L) * PART_DEPTH);
                Arrays.fill(sums, 0f);
                for (int depth = part * PART_DEPTH; depth < end; depth += STEP) {
                    int steps = Math.min(STEP, end - depth);
                    if (shape.transposeA) {
                        // Whole stretches are read first, since memory is slow to serve four values at a time.
                        copyRows(a, depth * shape.m + firstRow, shape.m, band, BAND, steps, height);
                    }
                    for (int row = 0; row < height; row += ROWS) {
                        if (shape.transposeA) {
                            transpose(band, row, rows, steps);
                        } else {
                            copyRows(
                                    a,
                                    (firstRow + row) * shape.k + depth,
                                    shape.k,
                                    rows,
                                    STEP,
                                    Math.min(ROWS, height - row),
                                    steps);
                        }
                        for (int column = 0; column < stride; column += PANEL) {
                            addTile(
                                    rows,
                                    panels,
                                    column * shape.k + depth * PANEL,
                                    steps,
                                    sums,
                                    row * stride + column,
                                    stride);
                        }
                    }
                }
                for (int row = 0; row < height; row++) {
                    System.arraycopy(sums, row * stride, c, (part * shape.m + firstRow + row) * shape.n, shape.n);
                }
            }
        }

        /** What lies past the matrix's end keeps what it held; its sums are never stored. */
        private static void copyRows(float[] a, int from, int stride, float[] to, int toStride, int rows, int columns) {
            for (int row = 0; row < rows; row++) {
                System.arraycopy(a, from + row * stride, to, row * toStride, columns);
            }
        }

        private static void transpose(float[] band, int firstRow, float[] rows, int steps) {
            for (int i = 0; i < steps; i++) {
                rows[i] = band[i * BAND + firstRow];
                rows[STEP + i] = band[i * BAND + firstRow + 1];
                rows[2 * STEP + i] = band[i * BAND + firstRow + 2];
                rows[3 * STEP + i] = band[i * BAND + firstRow + 3];
            }
        }

        private static void addTile(
                float[] rows, float[] panels, int from, int steps, float[] sums, int at, int stride) {
            FloatVector low0 = Lanes.all(0);
            FloatVector high0 = low0;
            FloatVector low1 = low0;
            FloatVector high1 = low0;
            FloatVector low2 = low0;
            FloatVector high2 = low0;
            FloatVector low3 = low0;
            FloatVector high3 = low0;
            for (int i = 0; i < steps; i++) {
                FloatVector low = Lanes.load(panels, from + i * PANEL);
                FloatVector high = Lanes.load(panels, from + i * PANEL + Lanes.COUNT);
                FloatVector factor = Lanes.all(rows[i]);
                low0 = low.fma(factor, low0);
                high0 = high.fma(factor, high0);
                factor = Lanes.all(rows[STEP + i]);
                low1 = low.fma(factor, low1);
                high1 = high.fma(factor, high1);
                factor = Lanes.all(rows[2 * STEP + i]);
                low2 = low.fma(factor, low2);
                high2 = high.fma(factor, high2);
                factor = Lanes.all(rows[3 * STEP + i]);
                low3 = low.fma(factor, low3);
                high3 = high.fma(factor, high3);
            }
            Lanes.addTo(sums, at, low0);
            Lanes.addTo(sums, at + Lanes.COUNT, high0);
            Lanes.addTo(sums, at + stride, low1);
            Lanes.addTo(sums, at + stride + Lanes.COUNT, high1);
            Lanes.addTo(sums, at + 2 * stride, low2);
            Lanes.addTo(sums, at + 2 * stride + Lanes.COUNT, high2);
            Lanes.addTo(sums, at + 3 * stride, low3);
            Lanes.addTo(sums, at + 3 * stride + Lanes.COUNT, high3);
        }
    }
}
