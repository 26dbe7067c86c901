package io.gyre.runtime.cuda;

import io.gyre.runtime.Counters;
import io.gyre.runtime.HostRows;
import io.gyre.runtime.Task;
import java.lang.foreign.MemorySegment;
import java.util.function.LongConsumer;

/** Extract-and-load. The host gathers into one half of a pinned buffer while the other half is being copied. */
final class Extraction implements LongConsumer {
    private static final long HALF_BYTES = 32 << 20;

    private final CudaSession session;
    private final HostRows from;
    private final RowList list;
    private final int halfRows;
    private final MemorySegment staging;

    Extraction(CudaSession session, Task.Fetch fetch) {
        this.session = session;
        from = fetch.from();
        list = new RowList(session, fetch);
        halfRows = Math.clamp(
                HALF_BYTES / from.rowBytes(), 1, Math.max(1, fetch.list().length()));
        staging = session.pinned(2 * from.rowBytes() * halfRows);
    }

    @Override
    public void accept(long stream) {
        int count = list.read(stream);
        for (int part = 0; part < Math.ceilDiv(count, halfRows); part++) {
            int first = part * halfRows;
            int rows = Math.min(halfRows, count - first);
            MemorySegment half = staging.asSlice(part % 2 * from.rowBytes() * halfRows, rows * from.rowBytes());
            from.gather(i -> list.row(first + i), rows, half);
            session.await(stream);
            session.copyToDevice(list.destination() + first * from.rowBytes(), half, stream);
            session.counters().add(Counters.Event.COPIES, 1);
            session.counters().add(Counters.Event.WAITS, 1);
        }
        session.counters().add(Counters.Event.FETCHED_BYTES, count * from.rowBytes());
    }
}
