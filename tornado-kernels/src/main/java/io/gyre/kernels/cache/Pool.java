package io.gyre.kernels.cache;

import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;

/**
 * The rows of a host's matrix that lie on the device: a static cache, and then one or two regions, which batches take in turn.
 *
 * @param where for each node, the row that it was last given, or -1
 * @param owners for each row of a region, the node that it was last given to
 * @param turn one int: the first row of the latest batch's region
 * @param fetched one float that grows by the rows that each batch fetches
 */
public record Pool(int cached, int regionRows, int regions, Buffer where, Buffer owners, Buffer turn, Buffer fetched) {
    public Pool {
        owners.require("owners", Element.INT, cached + (long) regions * regionRows);
    }

    /** An empty pool. The host must fill {@code where}. */
    public static Pool of(int nodes, int cached, int regionRows, int regions) {
        return new Pool(
                cached,
                regionRows,
                regions,
                Buffer.state(Element.INT, nodes),
                Buffer.state(Element.INT, cached + (long) regions * regionRows),
                Buffer.state(new int[1]),
                Buffer.state(new float[1]));
    }

    public int rows() {
        return cached + regions * regionRows;
    }
}
