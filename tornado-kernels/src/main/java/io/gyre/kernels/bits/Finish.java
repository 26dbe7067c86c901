package io.gyre.kernels.bits;

import io.gyre.kernels.Runs;
import io.gyre.kernels.quantize.Coding;
import io.gyre.kernels.quantize.RowUnits;
import io.gyre.ptx.Grid;
import io.gyre.ptx.Memory;
import io.gyre.ptx.Warp;

/**
 * The fused {@link Epilogue} of a panel. A team of lanes takes each row, four columns to a lane at a time, and so can
 * find the row's unit by shuffles. Codes go back to shared memory, from where each thread packs whole words.
 *
 * @param coding that of the result's codes, if it has any
 */
record Finish(Panel panel, int kind, Rescaling.Parts parts, Coding coding, boolean toPlanes, boolean toFields) {
    private static final int SUMS = 0;
    private static final int REALS = 1;
    private static final int BY_ROW = 2;
    private static final int BY_COLUMN = 3;

    /** What is staged in shared memory for each column: its unit, its bias, and the unit of its codes. */
    private static final int PER_COLUMN = 3;

    private static final int QUAD = 4;

    static Finish of(Panel panel, Epilogue epilogue) {
        Coding none = Coding.unsigned(1);
        return switch (epilogue) {
            case Epilogue.Sums _ -> new Finish(panel, SUMS, Rescaling.NONE.parts(), none, false, false);
            case Epilogue.Reals reals ->
                new Finish(panel, REALS, reals.rescaling().parts(), none, false, false);
            case Epilogue.Requantized(Rescaling rescaling, Codes codes) ->
                new Finish(
                        panel,
                        codes.byRow() ? BY_ROW : BY_COLUMN,
                        rescaling.parts(),
                        codes.coding(),
                        codes.planes().isPresent(),
                        codes.fields().isPresent());
        };
    }

    /** A row's unit needs the whole row in one panel. */
    static boolean canFuse(Epilogue epilogue) {
        return !(epilogue instanceof Epilogue.Requantized(Rescaling _, Codes codes)
                && codes.byRow()
                && codes.columns() > Panel.WIDEST);
    }

    Layout layout() {
        return Codes.layout(panel.allRows(), panel.allColumns(), coding, kind == BY_ROW);
    }

    /** Planes by columns are padded with rows, which blocks of their own fill with zeros. */
    long blocks() {
        return kind == BY_COLUMN && toPlanes ? (long) layout().lineWords() * panel.across() : panel.blocks();
    }

    /** Whether block i has rows 32 i to 32 i + 31, all of each, and a block past the last row is harmless. */
    boolean takesWholeRows() {
        return kind != SUMS && panel.rows() == Panel.FUSED_ROWS && panel.across() == 1;
    }

    int sharedInts() {
        return panel.sharedInts() + PER_COLUMN * panel.columns();
    }

    int team() {
        int most = Math.clamp(panel.threads() / panel.rows(), kind == SUMS ? 8 : 1, Warp.SIZE);
        return Math.min(Integer.highestOneBit(most), Integer.lowestOneBit(panel.columns() / QUAD));
    }

    int quads() {
        return panel.columns() / QUAD / team();
    }

    int columnRounds() {
        return Math.ceilDiv(panel.columns(), panel.threads());
    }

    /** Starts the loads of this thread's row factor and of the columns that it stages, so that the product hides them. */
    static float[] fetch(
            float[] rowUnits,
            float[] rowScale,
            float[] columnUnits,
            float[] bias,
            float[] units,
            int firstRow,
            int firstColumn,
            Finish finish) {
        Panel panel = finish.panel;
        Rescaling.Parts parts = finish.parts;
        int row = Math.min(firstRow + Grid.thread() / finish.team(), panel.allRows() - 1);
        float[] factors = new float[2 + PER_COLUMN * finish.columnRounds()];
        factors[0] = parts.rowUnits() ? rowUnits[row] : 1f;
        factors[1] = parts.rowScale() ? rowScale[row] : 1f;
        for (int round = 0; round < finish.columnRounds(); round++) {
            int column = Math.min(firstColumn + Grid.thread() + round * panel.threads(), panel.allColumns() - 1);
            factors[2 + PER_COLUMN * round] = parts.columnUnits() ? columnUnits[column] : 1f;
            factors[3 + PER_COLUMN * round] = parts.biased() ? bias[column] : 0f;
            factors[4 + PER_COLUMN * round] = finish.kind == BY_COLUMN ? units[column] : 0f;
        }
        return factors;
    }

    static void run(
            int[] sums,
            float[] factors,
            float[] addend,
            float[] floats,
            int[] ints,
            int[] fields,
            int firstRow,
            int firstColumn,
            Finish finish) {
        if (finish.kind == SUMS) {
            Grid.barrier();
            storeSums(sums, ints, firstRow, firstColumn, finish);
            return;
        }
        Panel panel = finish.panel;
        float[] staged = stage(factors, finish);
        Grid.barrier();
        // Threads past the last team repeat its work and store nothing, which keeps them in step for the barriers.
        int row = Math.min(Grid.thread() / finish.team(), panel.rows() - 1);
        boolean active = Grid.thread() < panel.rows() * finish.team();
        int member = Grid.thread() & (finish.team() - 1);
        int columnsLeft = active && firstRow + row < panel.allRows() ? panel.allColumns() - firstColumn : 0;
        int start = (firstRow + row) * panel.allColumns() + firstColumn;
        float[][] values = new float[finish.quads()][];
        for (int quad = 0; quad < finish.quads(); quad++) {
            int column = QUAD * (member + quad * finish.team());
            float[] added = new float[QUAD];
            if (finish.parts.adds()) {
                Runs.load(added, addend, start + column, columnsLeft - column, panel.allColumns());
            }
            values[quad] =
                    rescale(total(sums, row, column, panel), factors[0] * factors[1], staged, column, added, finish);
            if (finish.kind == REALS) {
                Runs.store(floats, start + column, values[quad], columnsLeft - column, panel.allColumns());
            }
        }
        if (finish.kind == REALS) {
            return;
        }
        float density = 0f;
        if (finish.kind == BY_ROW) {
            float unit = rowUnit(values, finish);
            density = Coding.density(unit, finish.coding.stride());
            if (member == 0 && columnsLeft > 0) {
                floats[firstRow + row] = unit;
            }
        }
        Grid.barrier();
        if (active) {
            encode(sums, values, density, staged, row, member, columnsLeft, finish);
        }
        Grid.barrier();
        PanelPacking.pack(sums, ints, fields, firstRow, firstColumn, finish.kind == BY_ROW, finish);
    }

    private static float[] stage(float[] factors, Finish finish) {
        int columns = finish.panel.columns();
        float[] staged = Grid.sharedFloats(PER_COLUMN * columns);
        for (int round = 0; round < finish.columnRounds(); round++) {
            int column = Grid.thread() + round * finish.panel.threads();
            if (column < columns) {
                staged[column] = factors[2 + PER_COLUMN * round];
                staged[columns + column] = factors[3 + PER_COLUMN * round];
                staged[2 * columns + column] = Coding.density(factors[4 + PER_COLUMN * round], finish.coding.stride());
            }
        }
        return staged;
    }

    private static float[] stagedQuad(float[] staged, int which, int column, Panel panel) {
        float[] quad = new float[QUAD];
        Memory.load4(quad, staged, which * panel.columns() + column, true);
        return quad;
    }

    /** Four sums, over all splits of the depth. */
    private static int[] total(int[] sums, int row, int column, Panel panel) {
        int[] total = new int[QUAD];
        for (int split = 0; split < panel.splits(); split++) {
            int[] part = new int[QUAD];
            Memory.load4(part, sums, (split * panel.rows() + row) * panel.stride() + column, true);
            for (int i = 0; i < QUAD; i++) {
                total[i] += part[i];
            }
        }
        return total;
    }

    private static void storeSums(int[] sums, int[] matrix, int firstRow, int firstColumn, Finish finish) {
        Panel panel = finish.panel;
        int perRow = panel.columns() / QUAD;
        for (int done = 0; done < panel.rows() * perRow; done += panel.threads()) {
            int row = (done + Grid.thread()) / perRow;
            int column = (done + Grid.thread()) % perRow * QUAD;
            if (row < panel.rows()) {
                WarpTile.storeQuad(
                        matrix, firstRow + row, firstColumn + column, total(sums, row, column, panel), panel.tile());
            }
        }
    }

    private static float[] rescale(
            int[] sums, float rowFactor, float[] staged, int column, float[] addend, Finish finish) {
        float[] units = stagedQuad(staged, 0, column, finish.panel);
        float[] bias = stagedQuad(staged, 1, column, finish.panel);
        float[] values = new float[QUAD];
        for (int i = 0; i < QUAD; i++) {
            values[i] = Rescaling.value(sums[i], rowFactor, units[i], addend[i], bias[i], finish.parts.relu());
            if (finish.kind == BY_ROW && finish.panel.allColumns() < finish.panel.columns()) {
                values[i] = column + i < finish.panel.allColumns() ? values[i] : 0f;
            }
        }
        return values;
    }

    /** As {@link RowUnits#ofRow}, over the values of a team. */
    private static float rowUnit(float[][] values, Finish finish) {
        float largest = 0f;
        for (float[] quad : values) {
            for (float value : quad) {
                largest = Math.max(largest, Math.abs(value));
            }
        }
        largest = Warp.max(largest, finish.team());
        float density = Coding.density(largest, 1);
        int shares = 0;
        int nonZeros = 0;
        for (float[] quad : values) {
            for (float value : quad) {
                shares += RowUnits.share(value, density);
                nonZeros += value == 0f ? 0 : 1;
            }
        }
        for (int distance = 1; distance < finish.team(); distance *= 2) {
            shares += Warp.shuffle(shares, Grid.thread() ^ distance);
            nonZeros += Warp.shuffle(nonZeros, Grid.thread() ^ distance);
        }
        return RowUnits.unit(largest, shares, nonZeros, finish.coding.bits(), finish.coding.magnitude());
    }

    /** Codes outside the matrix are 0, which is what padding must be. */
    private static void encode(
            int[] codes,
            float[][] values,
            float rowDensity,
            float[] staged,
            int row,
            int member,
            int columnsLeft,
            Finish finish) {
        Coding coding = finish.coding;
        for (int quad = 0; quad < values.length; quad++) {
            int column = QUAD * (member + quad * finish.team());
            float[] densities = stagedQuad(staged, 2, column, finish.panel);
            for (int i = 0; i < QUAD; i++) {
                float density = finish.kind == BY_ROW ? rowDensity : densities[i];
                int code = Coding.encode(values[quad][i], density, coding.origin(), coding.top());
                codes[row * PanelPacking.stride(finish.panel) + column + i] = column + i < columnsLeft ? code : 0;
            }
        }
    }
}
