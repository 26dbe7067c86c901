package io.gyre.cli;

import io.gyre.graph.InputException;
import io.gyre.graph.Spelling;
import io.gyre.kernels.Engine;
import io.gyre.kernels.EngineChoice;
import io.gyre.kernels.Precision;
import io.gyre.runtime.Device;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

    @Option(
            names = "--gpu-memory",
            paramLabel = "SIZE",
            description = "The most device memory for a job's buffers, such as 500M or 2G (default: all that is free).")
    Optional<String> memory;

    @Mixin
    VariantsOption variants;

    @Option(names = "--verbose", description = "Say which variant each operation gets.")
    boolean verbose;

    EngineChoice choice() {
        return new EngineChoice(
                device,
                precision,
                kernels == Kernels.PORTABLE,
                deterministic,
                forced,
                memory.map(size -> bytes("--gpu-memory", size)).orElse(null));
    }

    /** Opens the device for as long as the work takes. */
    void use(Console console, Consumer<Engine> work) {
        EngineChoice choice = choice();
        try (Device opened = choice.open()) {
            Engine engine = choice.on(opened);
            work.accept(verbose ? engine.withLog(console::note) : engine);
        }
    }

    static long bytes(String option, String size) {
        Matcher parts = Pattern.compile("(\\d+(?:\\.\\d+)?) ?([KMGT])(i?)B?", Pattern.CASE_INSENSITIVE)
                .matcher(size.strip());
        if (!parts.matches()) {
            throw new InputException(
                    option + " is \"" + size + "\" (use a size with its unit, such as 500M, 1.5G or 2GiB)");
        }
        int power = 1 + "KMGT".indexOf(parts.group(2).toUpperCase(Locale.ROOT));
        return (long)
                (Double.parseDouble(parts.group(1)) * Math.pow(parts.group(3).isEmpty() ? 1000 : 1024, power));
    }

    static String describe(Engine.Identity used) {
        return used.device() + " (" + used.card() + ", " + Spelling.of(used.precision()) + ")";
    }
}
