package io.gyre.runtime.cuda;

import io.gyre.runtime.Buffer;
import io.gyre.runtime.Bundle;
import io.gyre.runtime.Counters;
import io.gyre.runtime.MemoryPlan;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;

/** One program's stream, device memory and other native resources, and its transfers. */
final class CudaSession implements LibraryCall.Session, AutoCloseable {
    /** That of the program's own stream. A lower one is served first, and 0 last. */
    static final int PRIORITY = -1;

    private static final int STREAM_NON_BLOCKING = 1;
    private static final int EVENT_WITHOUT_TIMING = 2;
    private static final long STAGING_BYTES = 8 << 20;

    /** Where a bundle lies on the device, and where the host lays it out. */
    private record Place(long address, MemorySegment staging) {}

    private final NativeLibrary api;
    private final MemoryPlan plan;
    private final Arena arena = Arena.ofShared();
    private final Deque<Runnable> releases = new ConcurrentLinkedDeque<>();
    private final Map<Buffer, Long> addresses = new HashMap<>();
    private final Map<Object, Long> handles = new HashMap<>();
    private final Map<Bundle, Place> bundles = new HashMap<>();
    private final List<Long> streams = new ArrayList<>();
    private final Counters counters;
    private long stream;
    private long mark;
    private MemorySegment staging = MemorySegment.NULL;

    CudaSession(Driver driver, MemoryPlan plan, Counters counters) {
        this.counters = counters;
        this.api = driver.api;
        this.plan = plan;
    }

    /** Allocates and fills the buffers. If this fails, {@link #close} frees what was made. */
    void open() {
        stream = newStream(PRIORITY);
        mark = newEvent();
        staging = pinned(STAGING_BYTES);
        for (Buffer buffer : plan.allocations()) {
            addresses.put(
                    buffer,
                    buffer.bundle()
                            .map(bundle -> place(bundle).address + bundle.offset(buffer))
                            .orElseGet(() -> allocate(buffer.bytes())));
            if (buffer.contents().isPresent()) {
                upload(buffer, buffer.contents().get());
            } else if (buffer.role() == Buffer.Role.STATE) {
                api.call("cuMemsetD8Async", address(buffer), 0, buffer.bytes(), stream);
            }
        }
    }

    long newStream(int priority) {
        long made = api.create("cuStreamCreateWithPriority", STREAM_NON_BLOCKING, priority);
        onClose(() -> api.call("cuStreamDestroy_v2", made));
        streams.add(made);
        return made;
    }

    long newEvent() {
        long event = api.create("cuEventCreate", EVENT_WITHOUT_TIMING);
        onClose(() -> api.call("cuEventDestroy_v2", event));
        return event;
    }

    /** Returns an event for all that is on its stream so far. It holds until the next call. */
    long mark() {
        api.call("cuEventRecord", mark, stream);
        return mark;
    }

    /** The event may be another GPU's. */
    void waitFor(long event) {
        api.call("cuStreamWaitEvent", stream, event, 0);
    }

    Counters counters() {
        return counters;
    }

    /** From pinned memory. The host goes on while it runs. */
    void copyToDevice(long address, MemorySegment host, long on) {
        api.call("cuMemcpyHtoDAsync_v2", address, host, host.byteSize(), on);
    }

    /** Into pinned memory, which is filled when this returns. */
    void copyToHost(MemorySegment host, long address, long on) {
        api.call("cuMemcpyDtoHAsync_v2", host, address, host.byteSize(), on);
        await(on);
    }

    MemorySegment pinned(long bytes) {
        MemorySegment memory = MemorySegment.ofAddress(api.create("cuMemAllocHost_v2", Math.max(bytes, 1)))
                .reinterpret(bytes);
        onClose(() -> api.call("cuMemFreeHost", memory));
        return memory;
    }

    private Place place(Bundle bundle) {
        return bundles.computeIfAbsent(bundle, _ -> new Place(allocate(bundle.bytes()), pinned(bundle.bytes())));
    }

    /** One copy, which ends where the last array does. The host goes on while it runs. */
    void upload(Bundle bundle, List<Object> arrays) {
        Place place = place(bundle);
        // The copy before this one may still be reading the staging memory.
        await();
        long end = 0;
        for (int i = 0; i < arrays.size(); i++) {
            MemorySegment host = segment(arrays.get(i));
            long offset = bundle.offset(bundle.members().get(i));
            MemorySegment.copy(host, 0, place.staging, offset, host.byteSize());
            end = offset + host.byteSize();
        }
        copyToDevice(place.address, place.staging.asSlice(0, end), stream);
    }

    void upload(Buffer buffer, Object array) {
        MemorySegment host = segment(array);
        for (long done = 0; done < buffer.bytes(); done += STAGING_BYTES) {
            long bytes = Math.min(STAGING_BYTES, buffer.bytes() - done);
            MemorySegment.copy(host, done, staging, 0, bytes);
            copyToDevice(address(buffer) + done, staging.asSlice(0, bytes), stream);
            await();
        }
    }

    void download(Buffer buffer, Object array) {
        MemorySegment host = segment(array);
        for (long done = 0; done < buffer.bytes(); done += STAGING_BYTES) {
            long bytes = Math.min(STAGING_BYTES, buffer.bytes() - done);
            copyToHost(staging.asSlice(0, bytes), address(buffer) + done, stream);
            MemorySegment.copy(staging, 0, host, done, bytes);
        }
    }

    private static MemorySegment segment(Object array) {
        return array instanceof int[] ints ? MemorySegment.ofArray(ints) : MemorySegment.ofArray((float[]) array);
    }

    void await() {
        await(stream);
    }

    void await(long on) {
        api.call("cuStreamSynchronize", on);
    }

    @Override
    public long stream() {
        return stream;
    }

    @Override
    public long address(Buffer buffer) {
        return Objects.requireNonNull(addresses.get(plan.owner(buffer)));
    }

    @Override
    public long allocate(long bytes) {
        long address = api.create("cuMemAlloc_v2", Math.max(bytes, 1));
        onClose(() -> api.call("cuMemFree_v2", address));
        return address;
    }

    @Override
    public Arena arena() {
        return arena;
    }

    @Override
    public long shared(Object key, Supplier<Long> create) {
        return handles.computeIfAbsent(key, _ -> create.get());
    }

    @Override
    public void onClose(Runnable release) {
        releases.push(release);
    }

    /** Releases everything, even after a failure, and then reports the first. */
    @Override
    public void close() {
        streams.forEach(on -> releases.push(() -> await(on)));
        RuntimeException failure = null;
        for (Runnable release : releases) {
            try {
                release.run();
            } catch (RuntimeException e) {
                failure = failure == null ? e : failure;
            }
        }
        arena.close();
        if (failure != null) {
            throw failure;
        }
    }
}
