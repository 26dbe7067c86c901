package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.runtime.HostRows;
import java.lang.foreign.MemorySegment;

/** How a data set's nodes become the rows that the first layer takes. */
sealed interface Inputs permits Encoding, Embeddings {
    int width();

    /** A row for each node, made as it is read. Data that does not fit is refused. */
    HostRows rows(Dataset data);

    /** All of those rows. */
    default float[] values(Dataset data) {
        HostRows rows = rows(data);
        float[] values = new float[Features.elements(rows.rows(), rows.columns())];
        rows.gather(row -> row, rows.rows(), MemorySegment.ofArray(values));
        return values;
    }
}
