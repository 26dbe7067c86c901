package io.gyre.runtime.cuda;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.gyre.runtime.RefusedException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * One of the GPUs that the CUDA driver shows, and the calls on it that need more than plain arguments.
 *
 * @see <a href="https://docs.nvidia.com/cuda/cuda-driver-api/">The driver API</a>
 */
final class Driver implements AutoCloseable {
    private static final int MULTIPROCESSOR_COUNT = 16;
    private static final int COMPUTE_CAPABILITY_MAJOR = 75;
    private static final int COMPUTE_CAPABILITY_MINOR = 76;
    private static final int JIT_ERROR_LOG_BUFFER = 5;
    private static final int JIT_ERROR_LOG_BUFFER_SIZE = 6;
    private static final int CAPTURE_MODE_RELAXED = 2;
    private static final int TEXT_BYTES = 4096;

    final NativeLibrary api;
    private final long device;
    private final long context;

    Driver(int ordinal) {
        NativeLibrary library = NativeLibrary.find("libcuda.so.1", "nvcuda.dll")
                .orElseThrow(() -> new RefusedException("no NVIDIA driver is installed"));
        api = library.namingStatuses(status -> statusName(library, status));
        int status = api.status("cuInit", 0);
        if (status != 0) {
            throw new RefusedException("the NVIDIA driver reports " + statusName(library, status));
        }
        device = api.create("cuDeviceGet", ordinal);
        if (computeCapability() < 80) {
            throw new RefusedException(name() + " has a compute capability below 8.0");
        }
        context = api.create("cuDevicePrimaryCtxRetain", device);
    }

    private static String statusName(NativeLibrary library, int status) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment name = arena.allocate(ADDRESS);
            return library.status("cuGetErrorName", status, name) == 0
                    ? name.get(ADDRESS, 0).reinterpret(TEXT_BYTES).getString(0)
                    : "status " + status;
        }
    }

    /** Makes the GPU the calling thread's current one. */
    void enter() {
        api.call("cuCtxSetCurrent", context);
    }

    int gpus() {
        return (int) api.create("cuDeviceGetCount");
    }

    /** Copies from the memory of another GPU, or of this one, on a stream of this one. The driver picks the way. */
    void copy(long to, Driver other, long from, long bytes, long stream) {
        api.call("cuMemcpyPeerAsync", to, context, from, other.context, bytes, stream);
    }

    String name() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment name = arena.allocate(TEXT_BYTES);
            api.call("cuDeviceGetName", name, TEXT_BYTES, device);
            return name.getString(0);
        }
    }

    int computeCapability() {
        return 10 * attribute(COMPUTE_CAPABILITY_MAJOR) + attribute(COMPUTE_CAPABILITY_MINOR);
    }

    int multiprocessors() {
        return attribute(MULTIPROCESSOR_COUNT);
    }

    private int attribute(int attribute) {
        return (int) api.create("cuDeviceGetAttribute", attribute, device);
    }

    long freeBytes() {
        try (Arena arena = Arena.ofConfined()) {
            return api.create("cuMemGetInfo_v2", arena.allocate(JAVA_LONG));
        }
    }

    /** Assembles PTX, and returns the module. */
    long load(String task, String ptx) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment log = arena.allocate(TEXT_BYTES);
            MemorySegment options = arena.allocateFrom(JAVA_INT, JIT_ERROR_LOG_BUFFER, JIT_ERROR_LOG_BUFFER_SIZE);
            MemorySegment values = arena.allocateFrom(JAVA_LONG, log.address(), TEXT_BYTES - 1);
            try {
                return api.create("cuModuleLoadDataEx", arena.allocateFrom(ptx), 2, options, values);
            } catch (IllegalStateException e) {
                throw new IllegalStateException("the driver cannot assemble " + task + ": " + log.getString(0), e);
            }
        }
    }

    long function(long module, String entry) {
        try (Arena arena = Arena.ofConfined()) {
            return api.create("cuModuleGetFunction", module, arena.allocateFrom(entry));
        }
    }

    void launch(long function, int blocks, int threads, long stream, long[] addresses) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment values = arena.allocateFrom(JAVA_LONG, addresses);
            MemorySegment parameters = arena.allocate(JAVA_LONG, addresses.length);
            for (int i = 0; i < addresses.length; i++) {
                parameters.setAtIndex(JAVA_LONG, i, values.address() + (long) i * Long.BYTES);
            }
            api.call("cuLaunchKernel", function, blocks, 1, 1, threads, 1, 1, 0, stream, parameters, 0);
        }
    }

    /** Records what {@code work} puts on the stream, and returns it as an executable graph. */
    long capture(long stream, Runnable work) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment result = arena.allocate(JAVA_LONG);
            api.call("cuStreamBeginCapture_v2", stream, CAPTURE_MODE_RELAXED);
            try {
                work.run();
            } catch (RuntimeException e) {
                // The stream must leave capture mode. If that fails too, it is for the same cause.
                if (api.status("cuStreamEndCapture", stream, result) == 0) {
                    api.call("cuGraphDestroy", result.get(JAVA_LONG, 0));
                }
                throw e;
            }
            api.call("cuStreamEndCapture", stream, result);
            try {
                return api.create("cuGraphInstantiateWithFlags", result.get(JAVA_LONG, 0), 0);
            } finally {
                api.call("cuGraphDestroy", result.get(JAVA_LONG, 0));
            }
        }
    }

    @Override
    public void close() {
        api.call("cuDevicePrimaryCtxRelease_v2", device);
    }
}
