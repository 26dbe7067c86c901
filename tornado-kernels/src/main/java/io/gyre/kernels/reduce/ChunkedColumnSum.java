package io.gyre.kernels.reduce;

import io.gyre.kernels.HostVariant;
import io.gyre.kernels.Planner;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.Arrays;
import java.util.List;

/** A CPU thread reads a chunk of rows in memory order, and the definition then sums the chunks' results. */
public final class ChunkedColumnSum extends HostVariant<ColumnSum> {
    private static final int CHUNK = 128;

    public ChunkedColumnSum() {
        super(ColumnSum.class, "chunked");
    }

    @Override
    public int preference(ColumnSum sum, Planner planner) {
        return sum.rows() > CHUNK ? 1 : 0;
    }

    @Override
    public List<Task> tasks(ColumnSum sum, Planner planner) {
        int chunks = Math.ceilDiv(sum.rows(), CHUNK);
        Buffer partials = Buffer.scratch(Element.FLOAT, (long) chunks * sum.columns());
        return List.of(
                Task.loop(ChunkedColumnSum.class, "sum", chunks, sum.x(), partials, sum.rows(), sum.columns()),
                new ColumnSum(partials, chunks, sum.columns(), sum.sums()).definition());
    }

    static void sum(int first, int count, float[] x, float[] partials, int rows, int columns) {
        // A row is copied out because the JIT vectorises a sum of two arrays only when their indices are equal.
        float[] line = new float[columns];
        float[] totals = new float[columns];
        for (int chunk = first; chunk < first + count; chunk++) {
            Arrays.fill(totals, 0f);
            for (int row = 0; row < Math.min(CHUNK, rows - chunk * CHUNK); row++) {
                System.arraycopy(x, (chunk * CHUNK + row) * columns, line, 0, columns);
                for (int column = 0; column < columns; column++) {
                    totals[column] += line[column];
                }
            }
            System.arraycopy(totals, 0, partials, chunk * columns, columns);
        }
    }
}
