package io.gyre.cli;

import io.gyre.graph.InputException;
import io.gyre.models.Workers;
import io.gyre.runtime.RefusedException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Work on Spark. A JVM that lacks Spark's jars hands the whole command to one that has them. */
final class WorkersOption {
    private static final String JAR = "gyre-spark.jar";

    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    @Option(
            names = "--workers",
            paramLabel = "N",
            description =
                    "Share the work among N Spark executors: started on this host, or those of spark-submit. Training then samples neighbours.")
    Optional<Integer> count;

    /** The status of the other JVM, if the command needs one. */
    OptionalInt handOver(List<String> arguments) {
        if (count.isEmpty()) {
            return OptionalInt.empty();
        }
        InputException.require(count.get() >= 1, "--workers", count.get(), "1 or more");
        if (provider().isPresent()) {
            return OptionalInt.empty();
        }
        if (arguments.stream().anyMatch(argument -> argument.startsWith("--variants"))) {
            throw new InputException("--workers takes no --variants (use spark-submit, and give it their jar)");
        }
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {jar().toUri().toURL()}, Gyre.class.getClassLoader())) {
            ToolProvider launcher = ServiceLoader.load(ToolProvider.class, loader).stream()
                    .map(ServiceLoader.Provider::get)
                    .filter(tool -> tool.name().equals("gyre-spark"))
                    .findAny()
                    .orElseThrow();
            return OptionalInt.of(launcher.run(
                    command.commandLine().getOut(), command.commandLine().getErr(), arguments.toArray(String[]::new)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Beside this jar in a release, and in its own module in a checkout. */
    private static Path jar() {
        Path own = Path.of(URI.create(
                Gyre.class.getProtectionDomain().getCodeSource().getLocation().toString()));
        return Stream.of("spark/" + JAR, "../../spark/target/" + JAR)
                .map(place -> own.resolveSibling(place).normalize())
                .filter(Files::exists)
                .findFirst()
                .orElseThrow(
                        () -> new RefusedException(
                                "--workers needs Gyre's Spark module (in a checkout, run ./gyre with --workers once; in a release, unpack its -spark archive over it)"));
    }

    private static Optional<Workers.Provider> provider() {
        return ServiceLoader.load(Workers.Provider.class, Gyre.class.getClassLoader())
                .findFirst();
    }

    /** For as long as the work takes. */
    void use(EngineOptions engine, DataOptions data, Consumer<Workers> work) {
        try (Workers workers = provider().orElseThrow().start(count.orElseThrow(), engine.choice(), data.converted())) {
            work.accept(workers);
        }
    }
}
