package io.gyre.runtime.cuda;

import io.gyre.runtime.Buffer;
import java.lang.foreign.Arena;
import java.util.function.Supplier;

/** Work that a CUDA library does as a task. */
@FunctionalInterface
public interface LibraryCall {
    /**
     * Makes handles and workspaces, once the constants are on the device. Returns what puts the work on the stream,
     * which runs while the stream is being captured, and so must not allocate or wait.
     */
    Runnable prepare(Session session);

    /** What a call may use of the program that it is part of. All of it lasts as long as the program. */
    interface Session {
        long stream();

        long address(Buffer buffer);

        /** Device memory for a workspace. */
        long allocate(long bytes);

        /** Host memory. */
        Arena arena();

        /** A handle that is made once for all calls of the program that pass an equal key. */
        long shared(Object key, Supplier<Long> create);

        /** Runs when the program closes, the latest first. */
        void onClose(Runnable release);
    }
}
