package io.gyre.kernels;

import io.gyre.runtime.Device;

/** A variant that runs as plain Java on the CPU. */
public abstract class HostVariant<O extends Operation> extends PreferredVariant<O> {
    protected HostVariant(Class<O> operation, String name) {
        super(operation, name, Device.Feature.HOST_JAVA);
    }
}
