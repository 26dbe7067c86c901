package io.gyre.bench;

import io.gyre.graph.InputException;
import io.gyre.kernels.Operation;
import io.gyre.kernels.Samples;
import java.util.List;
import java.util.stream.Stream;

/** Any operation that has no vendor's counterpart, on random operands. A shape is ROWSxCOLUMNS. */
record AnyOperationSuite(String name) implements Suite {
    AnyOperationSuite {
        List<String> names = new Samples(0)
                .everyOperation(1, 2).stream().map(Operation::name).distinct().toList();
        if (!names.contains(name)) {
            throw new InputException("there is no suite \"" + name + "\" (choose " + String.join(", ", names)
                    + ", maxk, epoch, sampling, block, sampled-epoch, adjacency-size, zero-tiles or quantized-epoch)");
        }
    }

    @Override
    public List<String> defaultShapes() {
        return List.of("19717x64", "232965x256");
    }

    @Override
    public Operation operation(String input) {
        int[] sizes = sizes(input);
        return new Samples(0)
                .everyOperation(sizes[0], sizes[1]).stream()
                        .filter(operation -> operation.name().equals(name))
                        .findFirst()
                        .orElseThrow();
    }

    static int[] sizes(String input) {
        if (!input.matches("[1-9]\\d{0,8}x([2-9]|[1-9]\\d{1,3})")) {
            throw new InputException("--shape is \"" + input + "\" (use ROWSxCOLUMNS, with 2 to 9999 columns)");
        }
        return Stream.of(input.split("x", 2)).mapToInt(Integer::parseInt).toArray();
    }
}
