package io.gyre.kernels.pointwise;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** y = x times factor, element by element. If it is {@code broadcast}, the factor is one row. */
public record Product(Buffer x, Buffer factor, boolean broadcast, int rows, int columns, Buffer y)
        implements Operation {

    public Product {
        x.require("x", Element.FLOAT, (long) rows * columns);
        factor.require("factor", Element.FLOAT, (broadcast ? 1L : rows) * columns);
        y.require("y", Element.FLOAT, (long) rows * columns);
    }

    static void apply(int first, int count, float[] x, float[] factor, float[] y, int columns, boolean broadcast) {
        for (@Parallel int t = 0; t < count; t++) {
            y[first + t] = x[first + t] * factor[broadcast ? (first + t) % columns : first + t];
        }
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(Product.class, "apply", (long) rows * columns, x, factor, y, columns, broadcast);
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(y, columns));
    }
}
