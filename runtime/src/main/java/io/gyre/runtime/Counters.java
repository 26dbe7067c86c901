package io.gyre.runtime;

import java.util.concurrent.atomic.AtomicLongArray;

/** What a device has done for all of its programs so far. */
public final class Counters {
    /** What is counted. */
    public enum Event {
        /** Buffers that were given memory. */
        ALLOCATIONS,
        /** Tasks that were started. */
        LAUNCHES,
        /** Transfers that the host made. */
        COPIES,
        /** The times that the host waited for the device. */
        WAITS,
        /** The bytes of {@link Task.Fetch}es whose rows the host knew. */
        FETCHED_BYTES
    }

    private final AtomicLongArray counts = new AtomicLongArray(Event.values().length);

    @SuppressWarnings("EnumOrdinal")
    public long get(Event event) {
        return counts.get(event.ordinal());
    }

    @SuppressWarnings("EnumOrdinal")
    public void add(Event event, long amount) {
        counts.addAndGet(event.ordinal(), amount);
    }
}
