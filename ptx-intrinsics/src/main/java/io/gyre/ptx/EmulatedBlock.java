package io.gyre.ptx;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/**
 * One block under the emulator: a virtual thread for each lane, of which only one runs at a time. A warp runs as far
 * ahead of the others as its barriers allow.
 */
final class EmulatedBlock {
    private final int number;
    private final Thread[] threads;
    private final Meeting everyone;
    private final Meeting[] warps;
    private final List<Object> sharedArrays = new ArrayList<>();
    private final Deque<Integer> ready = new ArrayDeque<>();
    private final CompletableFuture<Void> done = new CompletableFuture<>();
    private volatile int turn = -1;
    private int finished;

    EmulatedBlock(int number, int size) {
        this.number = number;
        threads = new Thread[size];
        everyone = new Meeting(size);
        warps = new Meeting[size / Warp.SIZE];
        for (int warp = 0; warp < warps.length; warp++) {
            warps[warp] = new Meeting(Warp.SIZE);
        }
    }

    int number() {
        return number;
    }

    void run(Runnable kernel) {
        for (int i = 0; i < threads.length; i++) {
            int thread = i;
            threads[thread] = Thread.ofVirtual().unstarted(() -> runLane(thread, kernel));
            ready.add(thread);
        }
        passTurn();
        try {
            done.join();
        } catch (CompletionException e) {
            throw new IllegalStateException("block " + number + ", thread " + turn + ": " + e.getCause(), e.getCause());
        } finally {
            for (Thread thread : threads) {
                LockSupport.unpark(thread);
            }
        }
    }

    Object[] meetWarp(int thread, Object value) {
        return warps[thread / Warp.SIZE].meet(thread, value);
    }

    void meetBlock(int thread) {
        everyone.meet(thread, thread);
    }

    /** The block's shared array of this ordinal, made by the first lane that asks. */
    Object shared(int ordinal, Supplier<Object> allocate) {
        if (ordinal == sharedArrays.size()) {
            sharedArrays.add(allocate.get());
        }
        return sharedArrays.get(ordinal);
    }

    private void runLane(int thread, Runnable kernel) {
        try {
            new Lane(this, thread).run(kernel);
            if (++finished == threads.length) {
                done.complete(null);
            } else {
                passTurn();
            }
        } catch (RuntimeException | Error e) {
            done.completeExceptionally(e);
        }
    }

    private void passTurn() {
        Integer next = ready.poll();
        if (next == null) {
            throw new IllegalStateException("some threads wait at a barrier or exchange that the others never reach");
        }
        turn = next;
        if (threads[next].isAlive()) {
            LockSupport.unpark(threads[next]);
        } else {
            threads[next].start();
        }
    }

    private final class Meeting {
        private final List<Integer> waiting = new ArrayList<>();
        private Object[] values;

        Meeting(int size) {
            values = new Object[size];
        }

        Object[] meet(int thread, Object value) {
            Object[] round = values;
            round[thread % round.length] = value;
            if (waiting.size() == round.length - 1) {
                waiting.reversed().forEach(ready::addFirst);
                waiting.clear();
                values = new Object[round.length];
                return round;
            }
            waiting.add(thread);
            passTurn();
            while (turn != thread) {
                if (done.isDone()) {
                    throw new CancellationException();
                }
                LockSupport.park();
            }
            return round;
        }
    }
}
