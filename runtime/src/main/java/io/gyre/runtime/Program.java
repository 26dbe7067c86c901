package io.gyre.runtime;

import io.gyre.runtime.Counters.Event;
import java.lang.reflect.Array;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Task graphs compiled together over shared buffers. Runs, reads and writes take effect in the order in which they are
 * made. One thread at a time may use a program.
 */
public abstract class Program implements AutoCloseable {
    private final MemoryPlan plan;
    private final Counters counters;
    private boolean closed;

    protected Program(MemoryPlan plan, Counters counters) {
        this.plan = plan;
        this.counters = counters;
        counters.add(Event.ALLOCATIONS, plan.allocations().size());
    }

    /** Starts a graph; it may still be running when this returns. */
    public final void run(TaskGraph graph) {
        requireOpen();
        counters.add(Event.LAUNCHES, graph.tasks().size());
        start(graph);
    }

    /**
     * Starts graphs whose lanes may overlap, so none may read or write what one of another lane writes. Those of one lane
     * run in order. All begin after what came before, and end before what follows. One whose transfers the host directs
     * holds up those after it in the list.
     */
    public final void runTogether(List<TaskGraph> graphs) {
        requireOpen();
        graphs.forEach(graph -> counters.add(Event.LAUNCHES, graph.tasks().size()));
        start(graphs);
    }

    /** Waits until all that was started has finished. */
    public final void await() {
        requireOpen();
        counters.add(Event.WAITS, 1);
        finish();
    }

    public final float[] readFloats(Buffer state) {
        return (float[]) read(state);
    }

    public final int[] readInts(Buffer state) {
        return (int[]) read(state);
    }

    /** Returns a new array with the contents of a state buffer. */
    public final Object read(Buffer state) {
        Object array = state.element().newArray(state.length());
        checkTransfer(state, array);
        download(state, array);
        return array;
    }

    /** Replaces the contents of a state buffer by those of an array of the same type and length. */
    public final void write(Buffer state, Object array) {
        checkTransfer(state, array);
        upload(state, array);
    }

    /**
     * Fills a bundle, with an array for each of its members. What follows an array that is shorter than its member is
     * undefined.
     */
    public final void write(Bundle bundle, List<Object> arrays) {
        requireOpen();
        List<Buffer> members = bundle.members();
        if (arrays.size() != members.size()
                || IntStream.range(0, arrays.size())
                        .anyMatch(i -> arrays.get(i).getClass()
                                        != members.get(i).element().arrayType()
                                || Array.getLength(arrays.get(i))
                                        > members.get(i).length())) {
            throw new IllegalArgumentException("the arrays do not fit " + members);
        }
        if (members.stream().anyMatch(this::uses)) {
            countTransfer();
            upload(bundle, arrays);
        }
    }

    /**
     * Replaces a state buffer by one of another program, which may be on another device. In both programs, that follows all that came
     * before, and precedes all that comes after. Between two programs on {@code cuda}, the host does not wait for it.
     */
    public final void copy(Buffer state, Program other, Buffer from) {
        requireState(state);
        other.requireState(from);
        if (state.element() != from.element() || state.length() != from.length()) {
            throw new IllegalArgumentException(from + " does not fit " + state);
        }
        receive(state, other, from);
    }

    /** Whether any task touches the buffer. If none does, it has no memory here. */
    public final boolean uses(Buffer buffer) {
        return plan.has(buffer);
    }

    /** The device memory that the buffers take. */
    public final long bytes() {
        return plan.bytes();
    }

    public final boolean isClosed() {
        return closed;
    }

    @Override
    public final void close() {
        if (!closed) {
            closed = true;
            release();
        }
    }

    protected final MemoryPlan plan() {
        return plan;
    }

    protected final Counters counters() {
        return counters;
    }

    protected static IllegalArgumentException unknown(TaskGraph graph) {
        return new IllegalArgumentException("the graph " + graph.name() + " is not part of this program");
    }

    protected abstract void start(TaskGraph graph);

    /** Runs them in turn. */
    protected void start(List<TaskGraph> graphs) {
        graphs.forEach(this::start);
    }

    protected abstract void finish();

    protected abstract void download(Buffer state, Object array);

    protected abstract void upload(Buffer state, Object array);

    /** Fills the members one by one. */
    protected void upload(Bundle bundle, List<Object> arrays) {
        for (int i = 0; i < arrays.size(); i++) {
            Buffer member = bundle.members().get(i);
            if (uses(member)) {
                Object whole = member.hostArray();
                System.arraycopy(arrays.get(i), 0, whole, 0, Array.getLength(arrays.get(i)));
                upload(member, whole);
            }
        }
    }

    /** Through the host. */
    protected void receive(Buffer state, Program other, Buffer from) {
        write(state, other.read(from));
    }

    protected abstract void release();

    private void requireState(Buffer state) {
        requireOpen();
        if (plan.owner(state).role() != Buffer.Role.STATE) {
            throw new IllegalArgumentException("the host can read and write only state, not " + state);
        }
    }

    private void checkTransfer(Buffer state, Object array) {
        requireState(state);
        if (array.getClass() != state.element().arrayType() || Array.getLength(array) != state.length()) {
            throw new IllegalArgumentException("the array does not have the type and length of " + state);
        }
        countTransfer();
    }

    private void countTransfer() {
        counters.add(Event.COPIES, 1);
        counters.add(Event.WAITS, 1);
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("the program is closed");
        }
    }
}
