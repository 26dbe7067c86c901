package io.gyre.kernels;

import io.gyre.runtime.Device;
import java.util.Set;

/** A variant that is made of warp kernels. By default it is named {@code warp}, and is preferred to the definition. */
public abstract class WarpVariant<O extends Operation> implements Variant<O> {
    private final Class<O> operation;

    protected WarpVariant(Class<O> operation) {
        this.operation = operation;
    }

    @Override
    public String name() {
        return "warp";
    }

    @Override
    public final Class<O> operation() {
        return operation;
    }

    @Override
    public final Set<Device.Feature> needs() {
        return Set.of(Device.Feature.WARP_KERNELS);
    }

    @Override
    public int preference(O wanted, Planner planner) {
        return 1;
    }
}
