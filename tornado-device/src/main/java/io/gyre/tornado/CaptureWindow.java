package io.gyre.tornado;

/**
 * Knows whether a graph can still be captured as a CUDA graph. TornadoVM keeps a ring of events, which only a capture
 * empties. To reuse a place in it, it waits for the old event there, and waiting ruins a capture. So a graph whose first
 * run comes that late, such as a test after training, is launched task by task instead.
 */
final class CaptureWindow {
    /** At least as many as a launch or a transfer takes. */
    private static final int EVENTS_PER_ACTION = 3;

    private final long capacity = Integer.getInteger("tornado.eventpool.size", 1024);
    /** The profiler cannot see into a captured graph. */
    private final boolean profiling = Boolean.getBoolean("tornado.profiler");

    private long events;

    /** Notes launches or transfers. */
    void spend(int actions) {
        events += (long) EVENTS_PER_ACTION * actions;
    }

    /** Whether a graph of this many launches may be captured now. If so, it is taken that it will be. */
    boolean tryCapture(int launches) {
        if (profiling || events + (long) EVENTS_PER_ACTION * launches >= capacity) {
            return false;
        }
        events = 0;
        return true;
    }
}
