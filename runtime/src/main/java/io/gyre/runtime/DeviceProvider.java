package io.gyre.runtime;

/** A kind of device, found through {@link java.util.ServiceLoader}. */
public interface DeviceProvider {
    String name();

    /** {@link Device#best} tries higher numbers first. */
    int preference();

    /** Whether the way in which the JVM was started asks for this device, so that no other will do as the default. */
    default boolean wasAskedFor() {
        return false;
    }

    /** Opens the device, or throws a {@link RefusedException} that says why it is unavailable. */
    Device open();
}
