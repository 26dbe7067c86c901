package io.gyre.kernels;

import io.gyre.runtime.Device;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to make an {@link Engine}, in this process or in another.
 *
 * @param device null for the best there is
 * @param precision null for the device's default
 * @param memory the most bytes for its buffers; null for all that are free
 */
public record EngineChoice(
        @Nullable String device,
        @Nullable Precision precision,
        boolean portable,
        boolean deterministic,
        List<String> forced,
        @Nullable Long memory)
        implements Serializable {
    public EngineChoice {
        forced = List.copyOf(forced);
    }

    /** The best device, with its defaults. */
    public static EngineChoice best() {
        return new EngineChoice(null, null, false, false, List.of(), null);
    }

    /** The caller closes it. */
    public Device open() {
        return device == null ? Device.best() : Device.open(device);
    }

    public Engine on(Device opened) {
        Engine engine = Engine.on(memory == null ? opened : opened.capped(memory))
                .withPortable(portable)
                .withDeterministic(deterministic)
                .withForced(forced);
        return precision == null ? engine : engine.withPrecision(precision);
    }
}
