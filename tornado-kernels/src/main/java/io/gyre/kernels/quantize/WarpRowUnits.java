package io.gyre.kernels.quantize;

import io.gyre.kernels.Planner;
import io.gyre.kernels.Runs;
import io.gyre.kernels.WarpVariant;
import io.gyre.kernels.spmm.TeamGrid;
import io.gyre.ptx.Grid;
import io.gyre.ptx.Warp;
import io.gyre.runtime.Task;
import java.util.List;

/** A team of lanes shares a row, so that its reads are dense. Its sums are exact, so it gives the definition's bits. */
public final class WarpRowUnits extends WarpVariant<RowUnits> {
    private static final int THREADS = 256;
    private static final int RUN = 8;

    /** A lane's {@link RowUnits#share shares} of such a row fit an int. */
    private static final int WIDEST = 1024 * Warp.SIZE;

    /** Above and below this bit, a team's sum of those fits a float. */
    private static final int LOW_BITS = 12;

    public WarpRowUnits() {
        super(RowUnits.class);
    }

    @Override
    public boolean supports(RowUnits units, Planner planner) {
        return units.columns() <= WIDEST;
    }

    @Override
    public List<Task> tasks(RowUnits units, Planner planner) {
        int team = Integer.highestOneBit(Math.clamp(units.columns() / RUN, 1, Warp.SIZE));
        TeamGrid grid = new TeamGrid(units.rows(), 1, team, THREADS, true);
        return List.of(grid.task(
                WarpRowUnits.class, "measure", units.x(), units.units(), units.columns(), units.coding(), grid));
    }

    static void measure(float[] x, float[] units, int columns, Coding coding, TeamGrid grid) {
        int team = grid.team();
        int row = TeamGrid.item(grid);
        int start = row * columns;
        int first = (Grid.thread() & (team - 1)) * RUN;
        float largest = 0f;
        for (int column = first; column < columns; column += team * RUN) {
            for (float value : load(x, start, column, columns)) {
                largest = Math.max(largest, Math.abs(value));
            }
        }
        largest = Warp.max(largest, team);
        float density = Coding.density(largest, 1);
        int shares = 0;
        int nonZeros = 0;
        for (int column = first; column < columns; column += team * RUN) {
            for (float value : load(x, start, column, columns)) {
                shares += RowUnits.share(value, density);
                nonZeros += value == 0f ? 0 : 1;
            }
        }
        float high = Warp.sum(shares >> LOW_BITS, team);
        float low = Warp.sum(shares & ((1 << LOW_BITS) - 1), team);
        nonZeros = (int) Warp.sum(nonZeros, team);
        if (first == 0 && !TeamGrid.isSpare(grid)) {
            units[row] =
                    RowUnits.unit(largest, high * (1 << LOW_BITS) + low, nonZeros, coding.bits(), coding.magnitude());
        }
    }

    private static float[] load(float[] x, int start, int column, int columns) {
        float[] run = new float[RUN];
        Runs.load(run, x, start + column, columns - column, columns);
        return run;
    }
}
