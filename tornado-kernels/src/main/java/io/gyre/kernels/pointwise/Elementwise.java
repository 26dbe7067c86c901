package io.gyre.kernels.pointwise;

import io.gyre.kernels.Keys;
import io.gyre.kernels.Runs;
import io.gyre.kernels.Stored;
import io.gyre.kernels.Stored.Form;
import io.gyre.ptx.Grid;
import io.gyre.ptx.Warp;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Device;
import io.gyre.runtime.Task;
import java.util.List;

/**
 * The warp kernel of all element-wise work: y = dropout(relu(x + addend + bias)), times a scale for each row, times
 * {@code gateScale} where the gate is positive and 0 elsewhere. Every stage is optional. A thread takes a run of
 * columns, in wide accesses: with one column, too few bytes are in flight to use the memory's bandwidth.
 *
 * <p>A y in 16 bits needs a unit that brings its largest value just under 2^15, which is known only afterwards. So one
 * launch tries the unit of the run before, and notes the largest value. A second ends at once if that unit was right, and
 * otherwise does the work again. The result thus depends on the inputs alone.
 */
record Elementwise(
        Stored x,
        Stored addend,
        Buffer bias,
        boolean relu,
        Dropout dropout,
        Buffer rowScale,
        Stored gate,
        float gateScale,
        int rows,
        int columns) {
    static final Stored ABSENT = Stored.floats(Buffer.NO_FLOATS, 0);

    private static final int THREADS = 256;
    private static final int WARPS = THREADS / Warp.SIZE;

    record Stages(
            boolean biased,
            boolean relu,
            boolean renumbered,
            int site,
            int threshold,
            float keptScale,
            boolean scalesRows,
            float gateScale) {}

    /** @param checks whether this is the second launch */
    record Shape(int rows, int columns, Form x, Form addend, Form gate, Form y, int blocks, boolean checks) {
        int run() {
            return y.half() ? Stored.RUN : 4;
        }

        /** The padding of rows in 16 bits is filled too. */
        int runsPerRow() {
            return y.half() ? y.stride() * 2 / run() : Math.ceilDiv(columns, run());
        }

        int runs() {
            return rows * runsPerRow();
        }
    }

    List<Task> tasks(Stored y, Device device) {
        int needed = Math.ceilDiv(shape(y, 1, false).runs(), THREADS);
        if (!y.isHalf()) {
            return List.of(launch(y, Buffer.NO_INTS, shape(y, needed, false)));
        }
        int blocks = Math.clamp(needed, 1, 16 * device.processors());
        Buffer notes = Buffer.scratch(Element.INT, blocks + 1L);
        return List.of(launch(y, notes, shape(y, blocks, false)), launch(y, notes, shape(y, blocks, true)));
    }

    private Shape shape(Stored y, int blocks, boolean checks) {
        return new Shape(rows, columns, x.form(), addend.form(), gate.form(), y.form(), blocks, checks);
    }

    private Task launch(Stored y, Buffer notes, Shape shape) {
        Stages stages = new Stages(
                bias.isPresent(),
                relu,
                dropout.nodes().isPresent(),
                dropout.site(),
                dropout.threshold(),
                dropout.scale(),
                rowScale.isPresent(),
                gateScale);
        return Task.warps(
                Elementwise.class,
                "apply",
                shape.blocks,
                THREADS,
                x.words(),
                x.unit(),
                addend.words(),
                addend.unit(),
                bias,
                dropout.random(),
                dropout.nodes(),
                rowScale,
                gate.words(),
                gate.unit(),
                y.words(),
                y.unit(),
                notes,
                stages,
                shape);
    }

    /** @param notes the bits of each block's largest magnitude, which are ordered as it is; then those of the unit tried */
    static void apply(
            float[] x,
            float[] xUnit,
            float[] addend,
            float[] addendUnit,
            float[] bias,
            int[] random,
            int[] nodes,
            float[] rowScale,
            float[] gate,
            float[] gateUnit,
            float[] y,
            float[] yUnit,
            int[] notes,
            Stages stages,
            Shape shape) {
        boolean half = shape.y.half();
        int unit = !half ? 0 : shape.checks ? rightUnit(notes, shape) : Float.floatToRawIntBits(yUnit[0]);
        if (shape.checks && unit == notes[shape.blocks]) {
            return;
        }
        float factor = Float.intBitsToFloat((254 << 23) - unit);
        int most = 0;
        for (int run = Grid.block() * THREADS + Grid.thread(); run < shape.runs(); run += shape.blocks * THREADS) {
            int row = shape.rows == 1 ? 0 : run / shape.runsPerRow();
            int column = (run - row * shape.runsPerRow()) * shape.run();
            float[] values = Stored.load(shape.run(), x, xUnit, shape.x, row, column, shape.columns);
            float[] addends = Stored.load(shape.run(), addend, addendUnit, shape.addend, row, column, shape.columns);
            float[] gates = Stored.load(shape.run(), gate, gateUnit, shape.gate, row, column, shape.columns);
            float[] biases = new float[shape.run()];
            Runs.load(biases, bias, column, stages.biased ? shape.columns - column : 0, shape.columns);
            int rowKey = Keys.of(random[0], random[1], stages.site, stages.renumbered ? nodes[row] : row);
            for (int i = 0; i < values.length; i++) {
                float value = Pointwise.activate(
                        values[i] + addends[i] + biases[i],
                        rowKey,
                        column + i,
                        stages.relu,
                        stages.threshold,
                        stages.keptScale);
                value = stages.scalesRows ? value * rowScale[row] : value;
                value = !shape.gate.present() ? value : gates[i] > 0f ? value * stages.gateScale : 0f;
                most = Math.max(most, Float.floatToRawIntBits(value) & Integer.MAX_VALUE);
                values[i] = half ? value * factor : value;
            }
            if (!half) {
                Runs.store(y, row * shape.columns + column, values, shape.columns - column, shape.columns);
                return;
            }
            Stored.storeHalves(y, shape.y, row, column, values);
        }
        if (half) {
            note(yUnit, notes, most, unit, shape);
        }
    }

    private static void note(float[] yUnit, int[] notes, int most, int unit, Shape shape) {
        int ofBlock = shape.checks ? 0 : largestOfBlock(most);
        if (Grid.thread() > 0) {
            return;
        }
        if (shape.checks) {
            yUnit[0] = Float.intBitsToFloat(unit);
        } else {
            notes[Grid.block()] = ofBlock;
            notes[shape.blocks] = unit;
        }
    }

    /** Units are a factor of 16 apart, so that they seldom change. Values down to 2^-25 of the largest keep all 11 bits. */
    private static int rightUnit(int[] notes, Shape shape) {
        int most = 0;
        for (int block = Grid.thread(); block < shape.blocks; block += THREADS) {
            most = Math.max(most, notes[block]);
        }
        return ((Math.max(largestOfBlock(most) >> 23, 15) | 3) - 14) << 23;
    }

    private static int largestOfBlock(int value) {
        int[] ofWarps = Grid.sharedInts(WARPS);
        int most = Warp.max(value);
        if ((Grid.thread() & (Warp.SIZE - 1)) == 0) {
            ofWarps[Grid.thread() >> 5] = most;
        }
        Grid.barrier();
        return Warp.max(ofWarps[Grid.thread() & (WARPS - 1)]);
    }
}
