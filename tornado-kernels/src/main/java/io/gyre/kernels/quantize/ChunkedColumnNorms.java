package io.gyre.kernels.quantize;

import io.gyre.kernels.Planner;
import io.gyre.kernels.PreferredVariant;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.ArrayList;
import java.util.List;

/** A norm is the norm of its chunks' norms. Short chunks give a GPU enough threads, and stay in a CPU's cache. */
public final class ChunkedColumnNorms extends PreferredVariant<ColumnNorms> {
    private static final int CHUNK = 64;

    public ChunkedColumnNorms() {
        super(ColumnNorms.class, "chunked");
    }

    @Override
    public List<Task> tasks(ColumnNorms norms, Planner planner) {
        List<Task> tasks = new ArrayList<>();
        Buffer x = norms.x();
        int rows = norms.rows();
        while (rows > CHUNK) {
            int chunks = Math.ceilDiv(rows, CHUNK);
            Buffer partials = Buffer.scratch(Element.FLOAT, (long) chunks * norms.columns());
            tasks.add(new ColumnNorms(x, rows, norms.columns(), norms.largest(), 1, partials).inChunks(CHUNK));
            x = partials;
            rows = chunks;
        }
        tasks.add(
                new ColumnNorms(x, rows, norms.columns(), norms.largest(), norms.factor(), norms.norms()).definition());
        return tasks;
    }
}
