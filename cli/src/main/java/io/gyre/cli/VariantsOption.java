package io.gyre.cli;

import io.gyre.models.Extensions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;

/** Code from outside Gyre, which is installed before any command runs. */
final class VariantsOption {
    private static final String NAME = "--variants";

    @Option(
            names = NAME,
            paramLabel = "PATH",
            description = "A jar, a folder or a Java file with variants or activations of your own.")
    List<Path> paths = new ArrayList<>();

    static void install(ParseResult parsed) {
        ParseResult command = parsed.hasSubcommand() ? parsed.subcommand() : parsed;
        command.matchedOptionValue(NAME, List.<Path>of()).forEach(Extensions::install);
    }
}
