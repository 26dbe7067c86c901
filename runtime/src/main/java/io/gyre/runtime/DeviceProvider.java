package io.gyre.runtime;

/** A kind of device, found through {@link java.util.ServiceLoader}. */
public interface DeviceProvider {
    String name();

    /** {@link Device#best} tries higher numbers first. */
    int preference();

    /** Opens the device, or throws a {@link RefusedException} that says why it is unavailable. */
    Device open();
}
