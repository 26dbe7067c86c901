package io.gyre.kernels;

import io.gyre.runtime.Device;

/** A variant that is made of warp kernels. By default it is named {@code warp}. */
public abstract class WarpVariant<O extends Operation> extends PreferredVariant<O> {
    protected WarpVariant(Class<O> operation) {
        this(operation, "warp");
    }

    protected WarpVariant(Class<O> operation, String name) {
        super(operation, name, Device.Feature.WARP_KERNELS);
    }
}
