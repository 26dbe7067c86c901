package io.gyre.kernels;

import io.gyre.runtime.Device;
import java.util.Set;

/** A variant that runs as plain Java on the CPU, and is preferred to the definition. */
public abstract class HostVariant<O extends Operation> implements Variant<O> {
    private final Class<O> operation;
    private final String name;

    protected HostVariant(Class<O> operation, String name) {
        this.operation = operation;
        this.name = name;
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
        return Set.of(Device.Feature.HOST_JAVA);
    }

    @Override
    public int preference(O wanted, Planner planner) {
        return 1;
    }
}
