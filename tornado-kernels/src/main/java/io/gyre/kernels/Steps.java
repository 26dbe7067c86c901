package io.gyre.kernels;

import io.gyre.runtime.Device;
import io.gyre.runtime.Task;
import java.util.List;

/** Does an operation that is made of others, each with its own best variant. */
public abstract class Steps<O extends Operation> extends PreferredVariant<O> {
    protected Steps(Class<O> operation, String name, Device.Feature... needs) {
        super(operation, name, needs);
    }

    protected abstract List<Operation> steps(O whole);

    @Override
    public final List<Task> tasks(O whole, Planner planner) {
        return steps(whole).stream()
                .flatMap(step -> planner.tasks(step).stream())
                .toList();
    }
}
