package io.gyre.kernels.dense;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import io.gyre.kernels.Planner;
import io.gyre.kernels.Precision;
import io.gyre.kernels.PreferredVariant;
import io.gyre.kernels.Stored;
import io.gyre.kernels.pointwise.Narrowing;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Device;
import io.gyre.runtime.Task;
import io.gyre.runtime.cuda.LibraryCall.Session;
import io.gyre.runtime.cuda.NativeLibrary;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * cuBLAS, where it is installed. At half precision it multiplies 16-bit floats, which keep as many bits as TF32. An
 * operand that lies in 32 bits is copied for that.
 *
 * @see <a href="https://docs.nvidia.com/cuda/cublas/#cublasgemmex">cublasGemmEx</a>
 */
public final class CublasDense extends PreferredVariant<Dense> {
    private static final int REAL_32F = 0;
    private static final int REAL_16F = 2;
    private static final int COMPUTE_32F = 68;
    private static final int COMPUTE_32F_FAST_TF32 = 77;
    private static final int POINTERS_TO_HOST = 0;
    private static final int POINTERS_TO_DEVICE = 1;
    private static final int DEFAULT_ALGORITHM = -1;
    /** From this many rows of a to a column of b, a pass over b costs next to nothing. */
    private static final long TALL = 32;

    private static final long WORKSPACE_BYTES = 32 << 20;

    /** Loaded on first use. */
    private static final class Cublas {
        static final Optional<NativeLibrary> LIBRARY =
                NativeLibrary.find("libcublas.so.13", "libcublas.so.12", "cublas64_13.dll", "cublas64_12.dll");
    }

    public CublasDense() {
        super(Dense.class, "cublas", Device.Feature.CUDA_LIBRARIES);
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
    public List<Buffer> halves(Dense dense) {
        return dense.halves();
    }

    @Override
    public List<Task> tasks(Dense dense, Planner planner) {
        if (planner.precision() != Precision.TF32
                || dense.transposeA()
                || dense.transposeB()
                || dense.m() < TALL * dense.n()) {
            return multiply(dense, planner);
        }
        // Hopper multiplies TF32 at full speed only where both operands lie with their depth in order.
        Buffer turned = Buffer.scratch(Element.FLOAT, (long) dense.k() * dense.n());
        List<Task> tasks = new ArrayList<>(List.of(
                Task.loop(CublasDense.class, "transpose", turned.length(), dense.b(), turned, dense.k(), dense.n())));
        tasks.addAll(multiply(
                new Dense(dense.a(), false, turned, true, dense.m(), dense.n(), dense.k(), dense.c()), planner));
        return tasks;
    }

    static void transpose(int first, int count, float[] b, float[] turned, int k, int n) {
        for (@Parallel int t = 0; t < count; t++) {
            turned[first + t] = b[(first + t) % k * n + (first + t) / k];
        }
    }

    private static List<Task> multiply(Dense dense, Planner planner) {
        List<Task> tasks = new ArrayList<>();
        Stored a = operand(dense.a(), dense.transposeA() ? dense.k() : dense.m(), dense.columnsOfA(), planner, tasks);
        Stored b = operand(dense.b(), dense.transposeB() ? dense.n() : dense.k(), dense.columnsOfB(), planner, tasks);
        Buffer factors = a.isHalf() ? Buffer.scratch(Element.FLOAT, 2) : Buffer.NO_FLOATS;
        if (a.isHalf()) {
            tasks.add(Task.loop(CublasDense.class, "factors", 2, a.unit(), b.unit(), factors));
        }
        int compute = planner.precision() == Precision.TF32 ? COMPUTE_32F_FAST_TF32 : COMPUTE_32F;
        tasks.add(new Task.Library(
                "cublasGemmEx",
                List.of(a.words(), b.words(), factors, dense.c()),
                session -> prepare(dense, a, b, factors, compute, session)));
        return tasks;
    }

    private static Stored operand(Buffer matrix, int rows, int columns, Planner planner, List<Task> tasks) {
        Stored given = planner.storage().of(matrix, columns);
        return given.isHalf() || planner.precision() != Precision.HALF
                ? given
                : new Narrowing(matrix, Buffer.NO_FLOATS, rows, columns)
                        .copy(Math.ceilDiv(columns, Stored.RUN) * Stored.RUN / 2, planner, tasks);
    }

    /** cuBLAS's alpha and beta. */
    static void factors(int first, int count, float[] aUnit, float[] bUnit, float[] factors) {
        for (@Parallel int t = 0; t < count; t++) {
            factors[first + t] = first + t == 0 ? aUnit[0] * bUnit[0] : 0f;
        }
    }

    private static Runnable prepare(Dense dense, Stored a, Stored b, Buffer factors, int compute, Session session) {
        NativeLibrary cublas = Cublas.LIBRARY.orElseThrow();
        long handle = session.shared(CublasDense.class, () -> {
            long workspace = session.allocate(WORKSPACE_BYTES);
            long made = cublas.create("cublasCreate_v2");
            session.onClose(() -> cublas.call("cublasDestroy_v2", made));
            cublas.call("cublasSetStream_v2", made, session.stream());
            cublas.call("cublasSetWorkspace_v2", made, workspace, WORKSPACE_BYTES);
            return made;
        });
        long alpha = factors.isPresent()
                ? session.address(factors)
                : session.arena().allocateFrom(JAVA_FLOAT, 1f, 0f).address();
        int type = a.isHalf() ? REAL_16F : REAL_32F;
        return () -> {
            cublas.call("cublasSetPointerMode_v2", handle, factors.isPresent() ? POINTERS_TO_DEVICE : POINTERS_TO_HOST);
            // cuBLAS is column-major, so it is asked for c's transpose: b's times a's.
            cublas.call(
                    "cublasGemmEx",
                    handle,
                    dense.transposeB() ? 1 : 0,
                    dense.transposeA() ? 1 : 0,
                    dense.n(),
                    dense.m(),
                    dense.k(),
                    alpha,
                    session.address(b.words()),
                    type,
                    b.form().stride() * b.form().density(),
                    session.address(a.words()),
                    type,
                    a.form().stride() * a.form().density(),
                    alpha + Float.BYTES,
                    session.address(dense.c()),
                    REAL_32F,
                    dense.n(),
                    compute,
                    DEFAULT_ALGORITHM);
        };
    }
}
