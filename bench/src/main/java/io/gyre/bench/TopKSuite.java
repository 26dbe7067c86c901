package io.gyre.bench;

import io.gyre.kernels.Operation;
import io.gyre.kernels.Samples;
import io.gyre.kernels.maxk.MaxkSamples;
import io.gyre.kernels.maxk.TopK;
import io.gyre.runtime.Buffer;
import java.util.List;

/** Row-wise top-k into CBSR, of uniform values. An input is such as {@code 232965x256:32}. */
final class TopKSuite implements Suite {
    @Override
    public List<String> defaultShapes() {
        return List.of("232965x256");
    }

    @Override
    public List<String> inputs(Request request, boolean gpu) {
        request.allow("--maxk");
        return request.shapesOr(defaultShapes()).stream()
                .flatMap(shape -> {
                    int columns = AnyOperationSuite.sizes(shape)[1];
                    return request.maxKOr(List.of(Math.min(32, columns)), columns).stream()
                            .map(k -> shape + ":" + k);
                })
                .toList();
    }

    @Override
    public Operation operation(String input) {
        String[] words = input.split(":", 2);
        int[] sizes = AnyOperationSuite.sizes(words[0]);
        int k = Integer.parseInt(words[1]);
        return new TopK(
                new Samples(0).matrix(sizes[0], sizes[1]),
                Buffer.NO_FLOATS,
                Buffer.NO_FLOATS,
                MaxkSamples.toFill(sizes[0], sizes[1], k),
                Samples.out((long) sizes[0] * k));
    }
}
