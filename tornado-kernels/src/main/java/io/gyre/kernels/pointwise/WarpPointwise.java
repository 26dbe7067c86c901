package io.gyre.kernels.pointwise;

import io.gyre.kernels.Planner;
import io.gyre.kernels.Storage;
import io.gyre.kernels.WarpVariant;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Task;
import java.util.List;

/** See {@link Elementwise}. */
public final class WarpPointwise extends WarpVariant<Pointwise> {
    public WarpPointwise() {
        super(Pointwise.class);
    }

    @Override
    public boolean supports(Pointwise pointwise, Planner planner) {
        return pointwise.columns() % 4 == 0;
    }

    @Override
    public List<Buffer> halves(Pointwise pointwise) {
        return Storage.canHold(pointwise.columns())
                ? List.of(pointwise.x(), pointwise.addend(), pointwise.y())
                : List.of();
    }

    @Override
    public List<Task> tasks(Pointwise pointwise, Planner planner) {
        Storage storage = planner.storage();
        int columns = pointwise.columns();
        return new Elementwise(
                        storage.of(pointwise.x(), columns),
                        storage.of(pointwise.addend(), columns),
                        pointwise.bias(),
                        pointwise.relu(),
                        pointwise.dropout(),
                        Buffer.NO_FLOATS,
                        Elementwise.ABSENT,
                        1,
                        pointwise.rows(),
                        columns)
                .tasks(storage.of(pointwise.y(), columns), planner.device());
    }
}
