package io.gyre.runtime.cuda;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import io.gyre.runtime.Counters;
import io.gyre.runtime.Task;
import java.lang.foreign.MemorySegment;

/** The rows that a fetch wants, brought to the host for the transfers that it directs. */
final class RowList {
    private final CudaSession session;
    private final Task.Fetch fetch;
    private final MemorySegment header;
    private final MemorySegment rows;

    RowList(CudaSession session, Task.Fetch fetch) {
        this.session = session;
        this.fetch = fetch;
        header = session.pinned(2 * Integer.BYTES);
        rows = session.pinned(fetch.list().bytes());
    }

    /** Waits for the stream, and returns how many rows are wanted. */
    int read(long stream) {
        session.copyToHost(header, session.address(fetch.header()), stream);
        int count = header.getAtIndex(JAVA_INT, 0);
        session.copyToHost(rows.asSlice(0, (long) count * Integer.BYTES), session.address(fetch.list()), stream);
        session.counters().add(Counters.Event.COPIES, 2);
        session.counters().add(Counters.Event.WAITS, 2);
        return count;
    }

    int row(int index) {
        return rows.getAtIndex(JAVA_INT, index);
    }

    /** Where the first row goes. */
    long destination() {
        return session.address(fetch.into())
                + header.getAtIndex(JAVA_INT, 1) * fetch.from().rowBytes();
    }
}
