package io.gyre.runtime.cuda;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import io.gyre.ptx.Warp;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Counters;
import io.gyre.runtime.HostRows;
import io.gyre.runtime.Task;
import io.gyre.runtime.Transfer;
import java.lang.foreign.MemorySegment;
import java.util.function.LongConsumer;
import java.util.function.ToLongFunction;

/**
 * Zero-copy and hybrid transfer, from a pinned copy of the matrix. A kernel's indices are ints, so the matrix is cut into
 * windows, with a launch for each. A hybrid transfer's windows are as large as its staging buffer.
 */
final class PinnedFetch {

    private final Driver driver;
    private final CudaSession session;
    private final Task.Fetch fetch;
    private final HostRows from;
    private final int blockRows;
    private final int windowRows;
    private final MemorySegment pinned;
    private final long bounds;
    private final long function;

    PinnedFetch(Driver driver, CudaSession session, Task.Fetch fetch, ToLongFunction<Task.Lowerable> assemble) {
        this.driver = driver;
        this.session = session;
        this.fetch = fetch;
        from = fetch.from();
        boolean hybrid = fetch.transfer() instanceof Transfer.Hybrid;
        blockRows = hybrid
                ? Math.clamp(
                        Transfer.Hybrid.blockRows(from.rowBytes()),
                        1,
                        Math.max(1, fetch.staging().length() / from.columns()))
                : 0;
        windowRows = hybrid
                ? fetch.staging().length() / from.columns() / blockRows * blockRows
                : Buffer.LONGEST / from.columns();
        long bytes = from.rows() * from.rowBytes();
        pinned = MemorySegment.ofAddress(session.shared(from, () -> {
                    MemorySegment copy = session.pinned(bytes);
                    from.gather(row -> row, from.rows(), copy);
                    return copy.address();
                }))
                .reinterpret(bytes);
        MemorySegment firsts = session.pinned((windows() + 1L) * Integer.BYTES);
        for (int window = 0; window <= windows(); window++) {
            firsts.setAtIndex(JAVA_INT, window, (int) Math.min(from.rows(), (long) window * windowRows));
        }
        bounds = session.allocate(firsts.byteSize());
        session.copyToDevice(bounds, firsts, session.stream());
        Buffer floats = fetch.into();
        Buffer ints = fetch.list();
        int warps = PinnedGather.BLOCKS * PinnedGather.THREADS / Warp.SIZE;
        // The buffers only give the kernel's parameters their types.
        function = assemble.applyAsLong(Task.warps(
                PinnedGather.class,
                "gather",
                PinnedGather.BLOCKS,
                PinnedGather.THREADS,
                floats,
                floats,
                ints,
                ints,
                ints,
                ints,
                floats,
                new PinnedGather.Shape(from.columns(), blockRows, warps)));
    }

    private int windows() {
        return Math.ceilDiv(from.rows(), windowRows);
    }

    /** It can be captured. */
    void zeroCopy(long stream) {
        for (int window = 0; window < windows(); window++) {
            launch(window, bounds, stream);
        }
    }

    LongConsumer hybrid(double threshold) {
        RowList list = new RowList(session, fetch);
        int blocks = Math.ceilDiv(from.rows(), blockRows);
        MemorySegment marks = session.pinned((long) blocks * Integer.BYTES);
        long whole = session.allocate(marks.byteSize());
        return stream -> {
            int count = list.read(stream);
            int[] wanted = new int[blocks];
            for (int i = 0; i < count; i++) {
                wanted[list.row(i) / blockRows]++;
            }
            long rows = 0;
            for (int block = 0; block < blocks; block++) {
                boolean dense = wanted[block] > threshold * blockRows;
                marks.setAtIndex(JAVA_INT, block, dense ? 1 : 0);
                rows += dense ? Math.min(blockRows, from.rows() - block * blockRows) : wanted[block];
            }
            session.copyToDevice(whole, marks, stream);
            for (int window = 0; window < windows(); window++) {
                stage(window, marks, stream);
                launch(window, whole, stream);
            }
            session.counters().add(Counters.Event.FETCHED_BYTES, rows * from.rowBytes());
        };
    }

    /** One copy for each run of marked blocks. */
    private void stage(int window, MemorySegment marks, long stream) {
        int first = window * (windowRows / blockRows);
        int end = (int) Math.min(marks.byteSize() / Integer.BYTES, first + windowRows / blockRows);
        long blockBytes = blockRows * from.rowBytes();
        for (int start = first, stop; start < end; start = stop + 1) {
            stop = start;
            while (stop < end && marks.getAtIndex(JAVA_INT, stop) != 0) {
                stop++;
            }
            if (stop > start) {
                long bytes = Math.min(pinned.byteSize(), stop * blockBytes) - start * blockBytes;
                session.copyToDevice(
                        session.address(fetch.staging()) + (start - first) * blockBytes,
                        pinned.asSlice(start * blockBytes, bytes),
                        stream);
                session.counters().add(Counters.Event.COPIES, 1);
            }
        }
    }

    /** With unified addressing, the GPU knows pinned memory by the host's own address. */
    private void launch(int window, long whole, long stream) {
        driver.launch(function, PinnedGather.BLOCKS, PinnedGather.THREADS, stream, new long[] {
            pinned.address() + from.rowBytes() * window * windowRows,
            session.address(fetch.staging()),
            whole,
            bounds + (long) window * Integer.BYTES,
            session.address(fetch.header()),
            session.address(fetch.list()),
            session.address(fetch.into())
        });
    }
}
