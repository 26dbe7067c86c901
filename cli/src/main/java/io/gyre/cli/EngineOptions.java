package io.gyre.cli;

import io.gyre.kernels.Engine;
import io.gyre.kernels.Precision;
import io.gyre.runtime.Device;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Where and how to compute. */
final class EngineOptions {
    enum Kernels {
        TUNED,
        PORTABLE
    }

    @Option(
            names = "--device",
            paramLabel = "NAME",
            description = "cuda, tornado or cpu (default: tornado under its launcher, else the fastest).")
    @Nullable
    String device;

    @Option(
            names = "--precision",
            paramLabel = "tf32|fp32|half",
            description = "Whether dense products may use TF32 (default: on a GPU), and activations 16 bits too.")
    @Nullable
    Precision precision;

    @Option(
            names = "--kernels",
            paramLabel = "tuned|portable",
            description = "Whether to use tuned variants (the default), or only definitions.")
    Kernels kernels = Kernels.TUNED;

    @Option(
            names = "--variant",
            paramLabel = "NAME",
            description = "Force a variant, such as spmm:warp. May be repeated.")
    List<String> forced = new ArrayList<>();

    @Option(
            names = "--deterministic",
            description = "Leave out kernels whose rounding depends on the timing of threads.")
    boolean deterministic;

    @Mixin
    VariantsOption variants;

    @Option(names = "--verbose", description = "Say which variant each operation gets.")
    boolean verbose;

    /** Opens the device for as long as the work takes. */
    void use(Console console, Consumer<Engine> work) {
        try (Device opened = device == null ? Device.best() : Device.open(device)) {
            Engine engine = Engine.on(opened)
                    .withPortable(kernels == Kernels.PORTABLE)
                    .withDeterministic(deterministic)
                    .withForced(forced);
            engine = precision == null ? engine : engine.withPrecision(precision);
            work.accept(verbose ? engine.withLog(console::note) : engine);
        }
    }

    static String describe(Engine engine) {
        return engine.device().name() + " (" + engine.device().card() + ", " + Choices.spelling(engine.precision())
                + ")";
    }
}
