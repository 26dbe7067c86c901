package io.gyre.ptx;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;

/** One emulated GPU thread: what the intrinsics' Java twins work on. */
final class Lane {
    private static final ScopedValue<Lane> CURRENT = ScopedValue.newInstance();

    private final EmulatedBlock block;
    private final int thread;
    private final Deque<List<Runnable>> committedCopies = new ArrayDeque<>();
    private List<Runnable> startedCopies = new ArrayList<>();
    private int sharedArrays;

    Lane(EmulatedBlock block, int thread) {
        this.block = block;
        this.thread = thread;
    }

    static Lane current() {
        return CURRENT.orElseThrow(() -> new IllegalStateException("intrinsics run only on a GPU or the emulator"));
    }

    void run(Runnable kernel) {
        ScopedValue.where(CURRENT, this).run(kernel);
    }

    int thread() {
        return thread;
    }

    int block() {
        return block.number();
    }

    /** Waits for the whole warp, and returns the value that each lane brought. */
    Object[] meetWarp(Object value) {
        return block.meetWarp(thread, value);
    }

    void meetBlock() {
        block.meetBlock(thread);
    }

    Object shared(Supplier<Object> allocate) {
        return block.shared(sharedArrays++, allocate);
    }

    void startCopy(Runnable arrival) {
        startedCopies.add(arrival);
    }

    void commitCopies() {
        committedCopies.add(startedCopies);
        startedCopies = new ArrayList<>();
    }

    void awaitCopies(int groupsLeft) {
        while (committedCopies.size() > groupsLeft) {
            committedCopies.remove().forEach(Runnable::run);
        }
    }
}
