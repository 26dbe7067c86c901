package io.gyre.models.layers;

import io.gyre.models.tensor.Tensor;
import io.gyre.runtime.Buffer;
import java.util.ArrayList;
import java.util.List;

/** Where layers declare their parameters, under dotted names. */
final class Parameters {
    private final String prefix;
    private final List<Parameter> all;

    Parameters() {
        this("", new ArrayList<>());
    }

    private Parameters(String prefix, List<Parameter> all) {
        this.prefix = prefix;
        this.all = all;
    }

    Parameters under(String name) {
        return new Parameters(prefix + name + ".", all);
    }

    Tensor matrix(String name, int inputs, int outputs, double spread) {
        return declare(name, List.of(outputs, inputs), true, 0, spread, Parameter.Kind.LEARNED);
    }

    /** Rows to be looked up. */
    Tensor table(String name, int rows, int columns, double spread) {
        return declare(name, List.of(rows, columns), false, 0, spread, Parameter.Kind.LEARNED);
    }

    Tensor row(String name, int length, float centre, double spread) {
        return declare(name, List.of(length), false, centre, spread, Parameter.Kind.LEARNED);
    }

    /** One row, which is stored as PyTorch Geometric stores the vectors of attention. */
    Tensor heads(String name, int heads, int width) {
        return declare(
                name,
                List.of(1, heads, width / heads),
                false,
                0,
                Linear.xavierSpread(heads, width / heads),
                Parameter.Kind.LEARNED);
    }

    Tensor measured(String name, int length) {
        return declare(name, List.of(length), false, 0, 0, Parameter.Kind.MEASURED);
    }

    void zero(String name) {
        declare(name, List.of(1), false, 0, 0, Parameter.Kind.ZERO);
    }

    List<Parameter> all() {
        return List.copyOf(all);
    }

    private Tensor declare(
            String name, List<Integer> shape, boolean transposed, float centre, double spread, Parameter.Kind kind) {
        int rows = transposed ? shape.getLast() : shape.size() == 1 ? 1 : shape.getFirst();
        int columns = transposed ? shape.getFirst() : shape.size() == 3 ? shape.get(1) * shape.get(2) : shape.getLast();
        Buffer buffer = Buffer.state(Buffer.Element.FLOAT, (long) rows * columns);
        Tensor tensor = Tensor.of(buffer, rows, columns);
        all.add(new Parameter(prefix + name, shape, transposed, buffer, tensor, centre, (float) spread, kind));
        return tensor;
    }
}
