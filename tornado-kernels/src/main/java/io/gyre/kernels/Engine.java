package io.gyre.kernels;

import io.gyre.runtime.Device;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;

/**
 * Where and how operations run.
 *
 * @param portable whether to use definitions in place of tuned variants
 * @param deterministic whether to leave out variants whose results depend on the timing of threads
 * @param forced variants to use whatever their preference, each as {@code name}, or as {@code operation:name}
 * @param log is told which variant each operation gets
 */
public record Engine(
        Device device,
        Precision precision,
        boolean portable,
        boolean deterministic,
        List<String> forced,
        Consumer<String> log) {
    /** What a run names as its device. */
    public record Identity(String device, String card, Precision precision) implements Serializable {}

    public Engine {
        forced = List.copyOf(forced);
    }

    /** The device with its tuned variants, at TF32 on a GPU and FP32 on a CPU. */
    public static Engine on(Device device) {
        return new Engine(
                device,
                device.computeCapability() > 0 ? Precision.TF32 : Precision.FP32,
                false,
                false,
                List.of(),
                _ -> {});
    }

    public Engine withDevice(Device newDevice) {
        return new Engine(newDevice, precision, portable, deterministic, forced, log);
    }

    public Engine withPrecision(Precision newPrecision) {
        return new Engine(device, newPrecision, portable, deterministic, forced, log);
    }

    public Engine withPortable(boolean newPortable) {
        return new Engine(device, precision, newPortable, deterministic, forced, log);
    }

    public Engine withDeterministic(boolean wanted) {
        return new Engine(device, precision, portable, wanted, forced, log);
    }

    public Engine withForced(List<String> newForced) {
        return new Engine(device, precision, portable, deterministic, newForced, log);
    }

    public Engine withLog(Consumer<String> newLog) {
        return new Engine(device, precision, portable, deterministic, forced, newLog);
    }

    public Identity identity() {
        return new Identity(device.name(), device.card(), precision);
    }

    /** A planner for one job. */
    public Planner planner() {
        return new Planner(this);
    }
}
