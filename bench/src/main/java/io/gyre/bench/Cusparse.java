package io.gyre.bench;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.kernels.spmm.Spmm;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.RefusedException;
import io.gyre.runtime.Task;
import io.gyre.runtime.cuda.LibraryCall.Session;
import io.gyre.runtime.cuda.NativeLibrary;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * cuSPARSE's SpMM on the same row-major operands. Descriptors, workspace and preprocessing are made before any timing.
 *
 * @see <a href="https://docs.nvidia.com/cuda/cusparse/#cusparsespmm">cusparseSpMM</a>
 */
final class Cusparse {
    private static final Map<String, Integer> CSR_ALGORITHMS =
            Map.of("cusparse-alg1", 4, "cusparse-alg2", 6, "cusparse-alg3", 12);
    private static final int INDEX_32I = 2;
    private static final int REAL_32F = 0;
    private static final int ROW_MAJOR = 2;

    private Cusparse() {}

    /** For a matrix without scales or a diagonal. */
    static Map<String, Peer> algorithms(Spmm spmm) {
        NativeLibrary library = NativeLibrary.find("libcusparse.so.12", "cusparse64_12.dll")
                .orElseThrow(
                        () -> new RefusedException(
                                "cuSPARSE was not found (install the CUDA toolkit, or put libcusparse.so.12 on LD_LIBRARY_PATH)"));
        Buffer values = spmm.a().weights().isPresent()
                ? spmm.a().weights()
                : Buffer.ones(spmm.a().entries());
        List<Buffer> buffers = List.of(spmm.a().offsets(), spmm.a().sources(), values, spmm.x(), spmm.y());
        Map<String, Peer> tasks = new TreeMap<>();
        CSR_ALGORITHMS.forEach((name, algorithm) -> tasks.put(
                name,
                new Peer(
                        spmm,
                        List.of(new Task.Library(
                                name, buffers, session -> prepare(library, spmm, values, algorithm, session))))));
        return tasks;
    }

    private static Runnable prepare(NativeLibrary library, Spmm spmm, Buffer values, int algorithm, Session session) {
        long handle = library.create("cusparseCreate");
        session.onClose(() -> library.call("cusparseDestroy", handle));
        library.call("cusparseSetStream", handle, session.stream());
        SparseMatrix a = spmm.a();
        long sparse = library.create(
                "cusparseCreateCsr",
                a.rows(),
                a.columns(),
                a.entries(),
                session.address(a.offsets()),
                session.address(a.sources()),
                session.address(values),
                INDEX_32I,
                INDEX_32I,
                0,
                REAL_32F);
        session.onClose(() -> library.call("cusparseDestroySpMat", sparse));
        long x = describe(library, session, spmm.x(), a.columns(), spmm.width());
        long y = describe(library, session, spmm.y(), a.rows(), spmm.width());
        MemorySegment one = session.arena().allocateFrom(JAVA_FLOAT, 1f);
        MemorySegment zero = session.arena().allocateFrom(JAVA_FLOAT, 0f);
        MemorySegment bytes = session.arena().allocate(JAVA_LONG);

        Object[] arguments = {handle, 0, 0, one, sparse, x, zero, y, REAL_32F, algorithm, bytes};
        library.call("cusparseSpMM_bufferSize", arguments);
        arguments[arguments.length - 1] = session.allocate(bytes.get(JAVA_LONG, 0));
        library.call("cusparseSpMM_preprocess", arguments);
        return () -> library.call("cusparseSpMM", arguments);
    }

    private static long describe(NativeLibrary library, Session session, Buffer matrix, int rows, int width) {
        long descriptor =
                library.create("cusparseCreateDnMat", rows, width, width, session.address(matrix), REAL_32F, ROW_MAJOR);
        session.onClose(() -> library.call("cusparseDestroyDnMat", descriptor));
        return descriptor;
    }
}
