package io.gyre.bench;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.gyre.graph.InputException;
import io.gyre.kernels.bits.BitGemm;
import io.gyre.kernels.bits.Layout;
import io.gyre.kernels.bits.Planes;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.RefusedException;
import io.gyre.runtime.Task;
import io.gyre.runtime.cuda.LibraryCall.Session;
import io.gyre.runtime.cuda.NativeLibrary;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * cuBLAS's product of 8-bit integers into 32-bit sums. Both operands lie with their depth in order, the one layout that
 * its int8 tensor-core kernels take. The contenders are cuBLASLt's best guesses.
 *
 * @see <a href="https://docs.nvidia.com/cuda/cublas/#cublasltmatmul">cublasLtMatmul</a>
 */
final class CublasInt8 {
    private static final int REAL_8I = 3;
    private static final int REAL_32I = 10;
    private static final int COMPUTE_32I = 72;
    private static final int TRANSPOSE_A = 3;
    private static final int MOST_WORKSPACE = 1;
    private static final int GUESSES = 8;
    private static final int GUESS_BYTES = 96;
    private static final long WORKSPACE_BYTES = 64 << 20;

    /** Its kernels want each line to start at a multiple of this. */
    private static final int ALIGNMENT = 16;

    /** cuBLAS is column-major, so its first operand is our right one. */
    private record Operands(Buffer first, Buffer second, Buffer sums, int m, int n, int k) {}

    private CublasInt8() {}

    /** The ways to do a product of integers that fit a signed byte, and to do its transpose, which may be faster. */
    static Map<String, Peer> algorithms(BitGemm product) {
        if (product.rows() % 4 != 0 || product.columns() % 4 != 0) {
            throw new InputException(
                    "cuBLAS multiplies int8 only where M and N are multiples of 4 (use another --shape)");
        }
        NativeLibrary library = NativeLibrary.find(
                        "libcublasLt.so.13", "libcublasLt.so.12", "cublasLt64_13.dll", "cublasLt64_12.dll")
                .orElseThrow(
                        () -> new RefusedException(
                                "cuBLAS was not found (install the CUDA toolkit, or put libcublasLt.so.13 or .12 on LD_LIBRARY_PATH)"));
        int k = Math.ceilDiv(product.depth(), ALIGNMENT) * ALIGNMENT;
        Buffer left = bytes(product.left(), k);
        Buffer right = bytes(product.right(), k);
        Buffer sums = product.outputs().getFirst().buffer();
        BitGemm transposed = new BitGemm(otherSide(product.right()), otherSide(product.left()), product.epilogue());
        Map<String, Peer> peers = new LinkedHashMap<>();
        for (int guess = 0; guess < GUESSES; guess++) {
            peers.put(
                    "cublas-int8-" + guess,
                    peer(
                            product,
                            library,
                            new Operands(right, left, sums, product.columns(), product.rows(), k),
                            guess));
            peers.put(
                    "cublas-int8-t" + guess,
                    peer(
                            transposed,
                            library,
                            new Operands(left, right, sums, product.rows(), product.columns(), k),
                            guess));
        }
        return peers;
    }

    private static Peer peer(BitGemm product, NativeLibrary library, Operands operands, int guess) {
        return new Peer(
                product,
                List.of(new Task.Library(
                        "cublasLtMatmul",
                        List.of(operands.first, operands.second, operands.sums),
                        session -> prepare(library, operands, guess, session))));
    }

    private static Planes otherSide(Planes planes) {
        Layout layout = planes.layout();
        return Planes.of(
                new Layout(layout.lines(), layout.depth(), layout.coding(), !layout.left()),
                (codes, line) -> Arrays.setAll(codes, position -> planes.code(line, position)));
    }

    private static Buffer bytes(Planes planes, int stride) {
        Layout layout = planes.layout();
        int[] words = (int[]) Buffer.state(Element.INT, (long) layout.lines() * stride / Integer.BYTES)
                .hostArray();
        IntStream.range(0, layout.lines()).parallel().forEach(line -> {
            for (int i = 0; i < layout.depth(); i++) {
                words[line * (stride / Integer.BYTES) + i / Integer.BYTES] |=
                        (layout.coding().integer(planes.code(line, i)) & 0xFF) << (i % Integer.BYTES * Byte.SIZE);
            }
        });
        return Buffer.constant(words);
    }

    private static Runnable prepare(NativeLibrary library, Operands operands, int guess, Session session) {
        Arena arena = session.arena();
        long handle = owned(library, session, "cublasLt");
        long product = owned(library, session, "cublasLtMatmulDesc", COMPUTE_32I, REAL_32I);
        library.call(
                "cublasLtMatmulDescSetAttribute", product, TRANSPOSE_A, arena.allocateFrom(JAVA_INT, 1), Integer.BYTES);
        long first = owned(library, session, "cublasLtMatrixLayout", REAL_8I, operands.k, operands.m, operands.k);
        long second = owned(library, session, "cublasLtMatrixLayout", REAL_8I, operands.k, operands.n, operands.k);
        long sums = owned(library, session, "cublasLtMatrixLayout", REAL_32I, operands.m, operands.n, operands.m);
        long preference = owned(library, session, "cublasLtMatmulPreference");
        library.call(
                "cublasLtMatmulPreferenceSetAttribute",
                preference,
                MOST_WORKSPACE,
                arena.allocateFrom(JAVA_LONG, WORKSPACE_BYTES),
                Long.BYTES);
        MemorySegment guesses = arena.allocate((long) GUESSES * GUESS_BYTES, Long.BYTES);
        MemorySegment found = arena.allocate(JAVA_INT);
        library.call(
                "cublasLtMatmulAlgoGetHeuristic",
                handle,
                product,
                first,
                second,
                sums,
                sums,
                preference,
                GUESSES,
                guesses,
                found);
        if (found.get(JAVA_INT, 0) == 0) {
            throw new RefusedException("cuBLAS has no int8 kernel for this shape (use another --shape)");
        }
        MemorySegment algorithm = guesses.asSlice((long) Math.min(guess, found.get(JAVA_INT, 0) - 1) * GUESS_BYTES);
        long workspace = session.shared(CublasInt8.class, () -> session.allocate(WORKSPACE_BYTES));
        MemorySegment one = arena.allocateFrom(JAVA_INT, 1);
        MemorySegment zero = arena.allocateFrom(JAVA_INT, 0);
        long out = session.address(operands.sums);
        return () -> library.call(
                "cublasLtMatmul",
                handle,
                product,
                one,
                session.address(operands.first),
                first,
                session.address(operands.second),
                second,
                zero,
                out,
                sums,
                out,
                sums,
                algorithm,
                workspace,
                WORKSPACE_BYTES,
                session.stream());
    }

    /** A handle or descriptor that lasts as long as the program. */
    private static long owned(NativeLibrary library, Session session, String kind, Object... arguments) {
        long made = library.create(kind + "Create", arguments);
        session.onClose(() -> library.call(kind + "Destroy", made));
        return made;
    }
}
