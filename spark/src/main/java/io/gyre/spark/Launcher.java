package io.gyre.spark;

import io.gyre.graph.InputException;
import io.gyre.graph.output.Scratch;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs the command in a new JVM, which is the driver of a {@link LocalCluster}. The JVM that calls it lacks Spark's classes, so it must
 * touch none.
 */
public final class Launcher implements ToolProvider {
    static final String LOOPBACK = "127.0.0.1";

    /** The property that marks a driver which was started here. It holds the process to outlive by no more than a moment. */
    static final String PARENT = "gyre.spark.parent";

    /** As {@code spark-submit} would give them to a driver. Spark gives its executors their own. */
    private static final List<String> FLAGS = Stream.concat(
                    Stream.of(
                            "--add-modules=jdk.incubator.vector",
                            "--enable-native-access=ALL-UNNAMED",
                            "--sun-misc-unsafe-memory-access=allow",
                            "-Djava.net.preferIPv4Stack=true"),
                    Stream.of(
                                    "java.lang",
                                    "java.lang.invoke",
                                    "java.nio",
                                    "java.util",
                                    "java.util.concurrent",
                                    "jdk.internal.ref",
                                    "sun.nio.ch")
                            .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED"))
            .toList();

    /** Of all that Spark logs, only the loss of an executor. */
    private static final String LOGGING = """
            rootLogger.level = off
            rootLogger.appenderRef.err.ref = err
            appender.err.type = Console
            appender.err.name = err
            appender.err.target = SYSTEM_ERR
            appender.err.layout.type = PatternLayout
            appender.err.layout.pattern = Spark: %m%n%ex{0}
            logger.tasks.name = org.apache.spark.scheduler.TaskSchedulerImpl
            logger.tasks.level = error
            """;

    @Override
    public String name() {
        return "gyre-spark";
    }

    /** If this JVM is told to stop, it passes that on and waits, so that the driver can save a checkpoint. */
    @SuppressWarnings("SystemConsoleNull") // Since JDK 25, it is null again where there is no terminal.
    @Override
    public int run(PrintWriter out, PrintWriter err, String... arguments) {
        Path parent = Path.of(System.getProperty("java.io.tmpdir"));
        AtomicReference<Optional<Process>> started = new AtomicReference<>(Optional.empty());
        try (Scratch home = Scratch.in(parent, () -> started.get().ifPresent(Launcher::stop))) {
            ProcessBuilder builder = driver(home.folder(), List.of(arguments));
            Process driver = (System.console() == null ? builder : builder.inheritIO()).start();
            started.set(Optional.of(driver));
            CompletableFuture<Void> errors = CompletableFuture.runAsync(() -> driver.errorReader()
                    .lines()
                    .filter(line -> !line.startsWith("WARNING: Using incubator"))
                    .forEach(err::println));
            driver.inputReader().lines().forEach(out::println);
            errors.join();
            return driver.onExit().join().exitValue();
        } catch (IOException e) {
            throw InputException.unwritable(parent, e);
        }
    }

    /** Through its handle, which leaves its output open. */
    private static void stop(Process driver) {
        driver.toHandle().destroy();
        driver.onExit().join();
    }

    /** Spark's jars come first, since it insists on its own versions of the libraries that Gyre uses too. */
    private static ProcessBuilder driver(Path home, List<String> arguments) throws IOException {
        Path own = Path.of(URI.create(Launcher.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
        Files.createSymbolicLink(home.resolve("jars"), own.resolveSibling("jars"));
        Files.createFile(home.resolve("RELEASE"));
        Path conf = Files.createDirectory(home.resolve("conf"));
        Files.writeString(conf.resolve("log4j2.properties"), LOGGING);
        Stream<Path> command = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(entry -> Path.of(entry).toAbsolutePath());
        List<String> words = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        words.addAll(FLAGS);
        System.getProperties().stringPropertyNames().stream()
                .filter(name -> name.startsWith("spark."))
                .forEach(name -> words.add("-D" + name + "=" + System.getProperty(name)));
        words.addAll(List.of(
                "-Xmx" + (Runtime.getRuntime().maxMemory() >> 20) + "m",
                "-Djava.io.tmpdir=" + home,
                "-D" + PARENT + "=" + ProcessHandle.current().pid(),
                "-cp",
                Stream.concat(Stream.of(conf, home.resolve("jars").resolve("*"), own), command)
                        .map(Path::toString)
                        .collect(Collectors.joining(File.pathSeparator)),
                "io.gyre.spark.GyreSpark"));
        words.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(words);
        Map<String, String> environment = builder.environment();
        environment.keySet().removeIf(name -> name.startsWith("SPARK_"));
        environment.putAll(Map.of(
                "JAVA_HOME",
                System.getProperty("java.home"),
                "SPARK_HOME",
                home.toString(),
                "SPARK_SCALA_VERSION",
                "2.13",
                "SPARK_LOCAL_IP",
                LOOPBACK,
                "SPARK_LOCAL_HOSTNAME",
                LOOPBACK));
        return builder;
    }
}
