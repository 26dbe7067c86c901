package io.gyre.kernels;

import io.gyre.runtime.Device;
import java.util.function.Consumer;

/**
 * Where and how operations run.
 *
 * @param log is told which variant each operation gets
 */
public record Engine(Device device, Precision precision, Consumer<String> log) {
    /** The device with its tuned variants, at TF32 on a GPU and FP32 on a CPU. */
    public static Engine on(Device device) {
        return new Engine(device, device.computeCapability() > 0 ? Precision.TF32 : Precision.FP32, _ -> {});
    }

    public Engine withPrecision(Precision newPrecision) {
        return new Engine(device, newPrecision, log);
    }

    public Engine withLog(Consumer<String> newLog) {
        return new Engine(device, precision, newLog);
    }

    /** A planner for one job. */
    public Planner planner() {
        return new Planner(this);
    }
}
