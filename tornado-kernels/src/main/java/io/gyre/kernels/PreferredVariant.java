package io.gyre.kernels;

import io.gyre.runtime.Device;
import java.util.Set;

/** What Gyre's own variants share: each is preferred to the definition, unless it says otherwise. */
public abstract class PreferredVariant<O extends Operation> implements Variant<O> {
    private final Class<O> operation;
    private final String name;
    private final Set<Device.Feature> needs;

    protected PreferredVariant(Class<O> operation, String name, Device.Feature... needs) {
        this.operation = operation;
        this.name = name;
        this.needs = Set.of(needs);
    }

    @Override
    public final String name() {
        return name;
    }

    @Override
    public final Class<O> operation() {
        return operation;
    }

    @Override
    public final Set<Device.Feature> needs() {
        return needs;
    }

    @Override
    public int preference(O wanted, Planner planner) {
        return 1;
    }
}
