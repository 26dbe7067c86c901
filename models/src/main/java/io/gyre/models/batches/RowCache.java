package io.gyre.models.batches;

import io.gyre.kernels.cache.CopyMatched;
import io.gyre.kernels.cache.Locate;
import io.gyre.kernels.cache.Pool;
import io.gyre.models.tensor.Tensor;
import io.gyre.models.tensor.Tracer.Trace;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.HostRows;
import io.gyre.runtime.Program;
import io.gyre.runtime.Task;
import io.gyre.runtime.TaskGraph;
import io.gyre.runtime.Transfer;
import java.util.Arrays;

/** Features that lie on the host, and the rows of them that the device holds: see {@link Pool}. */
public final class RowCache {
    /** What one batch in flight has of it. */
    public record Claim(Locate locate, Tensor features) {}

    private final HostRows host;
    private final Transfer transfer;
    private final boolean match;
    private final Pool pool;
    private final Buffer values;
    private final Task.Fetch filling;

    /**
     * An empty cache.
     *
     * @param overlapped whether a batch's rows arrive while those of the one before are in use */
    public RowCache(HostRows host, Transfer transfer, int cached, int batchRows, boolean match, boolean overlapped) {
        this.host = host;
        this.transfer = transfer;
        this.match = match;
        pool = Pool.of(host.rows(), cached, batchRows, match || overlapped ? 2 : 1);
        values = Buffer.state(Element.FLOAT, (long) pool.rows() * host.columns());
        filling = new Task.Fetch(
                host,
                new Transfer.Extract(),
                Buffer.state(new int[] {cached, 0}),
                Buffer.state(Element.INT, cached),
                values);
    }

    /** The most rows that could be cached besides, given so many more bytes. */
    public int room(long bytes) {
        long rows =
                Math.min(bytes / (host.rowBytes() + 2 * Integer.BYTES), Buffer.LONGEST / host.columns() - pool.rows());
        return Math.clamp(rows, 0, host.rows() - pool.cached());
    }

    public int cached() {
        return pool.cached();
    }

    /** The features of these nodes, once the claim's operation and then its {@link #transfer} have run. */
    public Claim claim(Buffer nodes) {
        Buffer places = Buffer.state(Element.INT, nodes.length());
        Locate locate = new Locate(
                pool, match, nodes, Buffer.state(Element.INT, 3), Buffer.state(Element.INT, nodes.length()), places);
        return new Claim(locate, Tensor.of(values, pool.rows(), host.columns()).gather(places));
    }

    public TaskGraph transfer(Trace trace, Claim claim) {
        Locate locate = claim.locate;
        if (match) {
            trace.add(new CopyMatched(locate.header(), locate.moves(), pool.regionRows(), host.columns(), values));
        }
        return trace.end(new Task.Fetch(host, transfer, locate.header(), locate.moves(), values));
    }

    /** The graph that {@link #fill} runs. */
    public TaskGraph filling(Trace trace) {
        return trace.end(filling);
    }

    /** Caches the first of the ranked nodes, and forgets all other rows. */
    public void fill(Program program, TaskGraph graph, int[] ranked) {
        int[] chosen = Arrays.stream(ranked, 0, pool.cached()).sorted().toArray();
        int[] where = new int[host.rows()];
        Arrays.fill(where, -1);
        for (int row = 0; row < chosen.length; row++) {
            where[chosen[row]] = row;
        }
        program.write(pool.where(), where);
        program.write(filling.list(), chosen);
        program.run(graph);
    }

    /** The bytes that batches have fetched since the last call. */
    public long takeFetchedBytes(Program program) {
        long rows = (long) program.readFloats(pool.fetched())[0];
        program.write(pool.fetched(), new float[1]);
        return rows * host.rowBytes();
    }
}
