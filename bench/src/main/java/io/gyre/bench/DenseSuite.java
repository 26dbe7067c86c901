package io.gyre.bench;

import io.gyre.graph.InputException;
import io.gyre.kernels.Operation;
import io.gyre.kernels.Planner;
import io.gyre.kernels.Samples;
import io.gyre.kernels.dense.Dense;
import io.gyre.runtime.RefusedException;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Dense products, beside cuBLAS. A shape is MxNxK, followed by :tn or :nt to transpose the left or right operand. */
final class DenseSuite implements Suite {
    private static final Pattern SHAPE =
            Pattern.compile("([1-9]\\d{0,8})x([1-9]\\d{0,8})x([1-9]\\d{0,8})(?::(tn|nt))?");

    /** A layer forward and its weight gradient, at the sizes of Pubmed and Reddit; and an input gradient. */
    private static final List<String> LAYERS =
            List.of("19717x64x500", "500x64x19717:tn", "232965x256x602", "602x256x232965:tn", "232965x256x256:nt");

    @Override
    public List<String> defaultShapes() {
        return LAYERS;
    }

    @Override
    public Operation operation(String input) {
        Matcher shape = SHAPE.matcher(input);
        if (!shape.matches()) {
            throw new InputException("--shape is \"" + input
                    + "\" (use MxNxK, such as 4096x256x128, and :tn or :nt after it to transpose)");
        }
        int m = Integer.parseInt(shape.group(1));
        int n = Integer.parseInt(shape.group(2));
        int k = Integer.parseInt(shape.group(3));
        Samples samples = new Samples(0);
        return new Dense(
                samples.matrix(m, k),
                "tn".equals(shape.group(4)),
                samples.matrix(k, n),
                "nt".equals(shape.group(4)),
                m,
                n,
                k,
                Samples.out((long) m * n));
    }

    @Override
    public Map<String, Peer> peers(String input, Operation operation, Planner cuda) {
        if (!cuda.variants(operation).contains("cublas")) {
            throw new RefusedException(
                    "cuBLAS was not found (install the CUDA toolkit, or put libcublas.so.13 or .12 on LD_LIBRARY_PATH)");
        }
        return Map.of("cublas", new Peer(operation, cuda.tasks(operation, "cublas")));
    }

    @Override
    public OptionalDouble arithmetic(Operation operation) {
        Dense dense = (Dense) operation;
        return OptionalDouble.of(2.0 * dense.m() * dense.n() * dense.k());
    }
}
