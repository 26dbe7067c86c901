package io.gyre.kernels.dense;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import io.gyre.kernels.Planner;
import io.gyre.kernels.Precision;
import io.gyre.kernels.Variant;
import io.gyre.runtime.Device;
import io.gyre.runtime.Task;
import io.gyre.runtime.cuda.LibraryCall.Session;
import io.gyre.runtime.cuda.NativeLibrary;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * cuBLAS, where it is installed.
 *
 * @see <a href="https://docs.nvidia.com/cuda/cublas/#cublasgemmex">cublasGemmEx</a>
 */
public final class CublasDense implements Variant<Dense> {
    private static final int REAL_32F = 0;
    private static final int COMPUTE_32F = 68;
    private static final int COMPUTE_32F_FAST_TF32 = 77;
    private static final int DEFAULT_ALGORITHM = -1;
    private static final long WORKSPACE_BYTES = 32 << 20;

    /** Loaded on first use. */
    private static final class Cublas {
        static final Optional<NativeLibrary> LIBRARY =
                NativeLibrary.find("libcublas.so.13", "libcublas.so.12", "cublas64_13.dll", "cublas64_12.dll");
    }

    @Override
    public String name() {
        return "cublas";
    }

    @Override
    public Class<Dense> operation() {
        return Dense.class;
    }

    @Override
    public Set<Device.Feature> needs() {
        return Set.of(Device.Feature.CUDA_LIBRARIES);
    }

    @Override
    public boolean supports(Dense dense, Planner planner) {
        return Cublas.LIBRARY.isPresent();
    }

    /** Narrow products are faster on our own kernel, and small ones never repay the second that cuBLAS takes to load. */
    @Override
    public int preference(Dense dense, Planner planner) {
        return Math.min(dense.n(), dense.k()) >= 64 && (long) dense.m() * dense.n() * dense.k() >= 1L << 31 ? 2 : 0;
    }

    @Override
    public List<Task> tasks(Dense dense, Planner planner) {
        int compute = planner.precision() != Precision.FP32 ? COMPUTE_32F_FAST_TF32 : COMPUTE_32F;
        return List.of(new Task.Library(
                "cublasGemmEx", List.of(dense.a(), dense.b(), dense.c()), session -> prepare(dense, compute, session)));
    }

    private static Runnable prepare(Dense dense, int compute, Session session) {
        NativeLibrary cublas = Cublas.LIBRARY.orElseThrow();
        long handle = session.shared(CublasDense.class, () -> {
            long workspace = session.allocate(WORKSPACE_BYTES);
            long made = cublas.create("cublasCreate_v2");
            session.onClose(() -> cublas.call("cublasDestroy_v2", made));
            cublas.call("cublasSetStream_v2", made, session.stream());
            cublas.call("cublasSetWorkspace_v2", made, workspace, WORKSPACE_BYTES);
            return made;
        });
        MemorySegment one = session.arena().allocateFrom(JAVA_FLOAT, 1f);
        MemorySegment zero = session.arena().allocateFrom(JAVA_FLOAT, 0f);
        // cuBLAS is column-major, so it is asked for c's transpose: b's times a's.
        return () -> cublas.call(
                "cublasGemmEx",
                handle,
                dense.transposeB() ? 1 : 0,
                dense.transposeA() ? 1 : 0,
                dense.n(),
                dense.m(),
                dense.k(),
                one,
                session.address(dense.b()),
                REAL_32F,
                dense.transposeB() ? dense.k() : dense.n(),
                session.address(dense.a()),
                REAL_32F,
                dense.transposeA() ? dense.m() : dense.k(),
                zero,
                session.address(dense.c()),
                REAL_32F,
                dense.n(),
                compute,
                DEFAULT_ALGORITHM);
    }
}
