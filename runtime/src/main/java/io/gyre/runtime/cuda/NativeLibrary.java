package io.gyre.runtime.cuda;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * One of NVIDIA's C libraries. Their functions take integers and pointers and return a status. On the 64-bit platforms
 * that CUDA supports, each such argument fills one register or stack slot and the caller cleans up. So a single call
 * stub, which is slow to make, serves every function.
 */
public final class NativeLibrary {
    private static final int MOST_ARGUMENTS = 20;

    private final SymbolLookup symbols;
    private final IntFunction<String> statusName;
    private final Map<String, MemorySegment> functions = new ConcurrentHashMap<>();

    private static final class Stub {
        static final MethodHandle CALL = Linker.nativeLinker()
                .downcallHandle(FunctionDescriptor.of(
                        JAVA_INT, Collections.nCopies(MOST_ARGUMENTS, JAVA_LONG).toArray(MemoryLayout[]::new)))
                .asSpreader(long[].class, MOST_ARGUMENTS);
    }

    private NativeLibrary(SymbolLookup symbols, IntFunction<String> statusName) {
        this.symbols = symbols;
        this.statusName = statusName;
    }

    /** Loads the first of these files that is on the system's library path or in the CUDA toolkit. */
    public static Optional<NativeLibrary> find(String... files) {
        String toolkit = System.getenv().getOrDefault("CUDA_HOME", "/usr/local/cuda") + "/lib64/";
        for (String file : Stream.of("", toolkit)
                .flatMap(folder -> Stream.of(files).map(folder::concat))
                .toList()) {
            try {
                return Optional.of(new NativeLibrary(
                        SymbolLookup.libraryLookup(file, Arena.global()), status -> "status " + status));
            } catch (IllegalArgumentException _) {
                // Not there: try the next.
            }
        }
        return Optional.empty();
    }

    NativeLibrary namingStatuses(IntFunction<String> names) {
        return new NativeLibrary(symbols, names);
    }

    /** Calls a function and checks its status. Arguments are {@link Number}s or native {@link MemorySegment}s. */
    public void call(String function, Object... arguments) {
        int status = status(function, arguments);
        if (status != 0) {
            throw new IllegalStateException(function + " failed with " + statusName.apply(status));
        }
    }

    /** Calls a function whose first parameter points to its result, and returns that result. */
    public long create(String function, Object... others) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment result = arena.allocate(JAVA_LONG);
            call(
                    function,
                    Stream.concat(Stream.of(result), List.of(others).stream()).toArray());
            return result.get(JAVA_LONG, 0);
        }
    }

    /** Calls a function and returns its status, for the caller to judge. */
    public int status(String function, Object... arguments) {
        long[] words = new long[MOST_ARGUMENTS];
        for (int i = 0; i < arguments.length; i++) {
            words[i] = arguments[i] instanceof MemorySegment segment
                    ? segment.address()
                    : ((Number) arguments[i]).longValue();
        }
        MemorySegment address = functions.computeIfAbsent(function, symbols::findOrThrow);
        try {
            return (int) Stub.CALL.invokeExact(address, words);
        } catch (Throwable e) {
            throw new IllegalStateException("cannot call " + function + Arrays.toString(arguments), e);
        }
    }
}
