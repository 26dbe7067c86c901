package io.gyre.cli;

import io.gyre.kernels.Engine;
import io.gyre.kernels.Precision;
import io.gyre.runtime.Device;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where and how to compute. */
final class EngineOptions {
    @Option(names = "--device", paramLabel = "NAME", description = "cuda or cpu (default: the fastest available).")
    @Nullable
    String device;

    @Option(
            names = "--precision",
            paramLabel = "tf32|fp32",
            description = "Whether dense products may use TF32 (default: on a GPU).")
    @Nullable
    Precision precision;

    @Option(names = "--verbose", description = "Say which variant each operation gets.")
    boolean verbose;

    /** Opens the device for as long as the work takes. */
    void use(Console console, Consumer<Engine> work) {
        try (Device opened = device == null ? Device.best() : Device.open(device)) {
            Engine engine = Engine.on(opened);
            engine = precision == null ? engine : engine.withPrecision(precision);
            work.accept(verbose ? engine.withLog(console::note) : engine);
        }
    }

    static String describe(Engine engine) {
        return engine.device().name() + " (" + engine.device().card() + ", " + Choices.spelling(engine.precision())
                + ")";
    }
}
