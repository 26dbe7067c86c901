package io.gyre.kernels;

import io.gyre.runtime.Device;
import io.gyre.runtime.Task;
import java.util.List;
import java.util.Set;

/** Does an operation that is made of others, each with its own best variant. */
public abstract class Steps<O extends Operation> implements Variant<O> {
    private final Class<O> operation;

    protected Steps(Class<O> operation) {
        this.operation = operation;
    }

    protected abstract List<Operation> steps(O whole);

    @Override
    public String name() {
        return "steps";
    }

    @Override
    public final Class<O> operation() {
        return operation;
    }

    @Override
    public Set<Device.Feature> needs() {
        return Set.of();
    }

    @Override
    public int preference(O whole, Planner planner) {
        return 1;
    }

    @Override
    public final List<Task> tasks(O whole, Planner planner) {
        return steps(whole).stream()
                .flatMap(step -> planner.tasks(step).stream())
                .toList();
    }
}
