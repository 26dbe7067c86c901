package io.gyre.cli;

import io.gyre.graph.Dataset;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.format.NeutronConfig;
import io.gyre.runtime.Device;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;

/** A NeutronBench configuration, which supplies the data and every option that the command line leaves out. */
final class ConfigOption {
    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "A .cfg file of NeutronBench. Other options override it.")
    Optional<Path> file;

    /** The command parsed again, with the file's options after its own. */
    ParseResult apply(ParseResult parsed, EngineOptions engine, Console console) {
        if (file.isEmpty()) {
            return parsed;
        }
        ConfigKeys keys = new ConfigKeys(new NeutronConfig(file.get()), () -> {
            try (Device device = engine.choice().open()) {
                return device.features().contains(Device.Feature.PINNED_ROWS);
            }
        });
        List<String> added = keys.options.entrySet().stream()
                .filter(option -> !parsed.subcommand().hasMatchedOption(option.getKey()))
                .flatMap(option -> Stream.of(option.getKey(), option.getValue()))
                .toList();
        keys.notes.forEach(console::note);
        console.note(file.get() + " stands for " + String.join(" ", added));
        return parsed.commandSpec()
                .commandLine()
                .parseArgs(Stream.concat(parsed.originalArgs().stream(), added.stream())
                        .toArray(String[]::new));
    }

    Dataset open(DataOptions data, Console console) {
        return file.isEmpty() || data.isNamed()
                ? data.open(LoadOptions.defaults(), console)
                : data.open(LoadOptions.defaults(), console, new NeutronConfig(file.get())::open);
    }
}
