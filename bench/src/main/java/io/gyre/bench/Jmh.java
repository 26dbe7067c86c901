package io.gyre.bench;

import io.gyre.graph.output.OutputFile;
import io.gyre.kernels.Engine;
import io.gyre.runtime.Device;
import io.gyre.runtime.RefusedException;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Times the work of one suite, and collects the results. */
final class Jmh {
    private static final TimeValue CPU_ITERATION = TimeValue.milliseconds(250);

    /** A GPU's code does not wait for the JIT. */
    private static final TimeValue GPU_ITERATION = TimeValue.milliseconds(80);

    private static final int WARM_UPS = 3;
    private static final int MEASUREMENTS = 5;
    private static final double MOST_MICROS = 3e6;

    private final List<RunResult> results = new ArrayList<>();

    private final String suite;

    Jmh(String suite) {
        this.suite = suite;
    }

    /** The median microseconds for one of the {@code repeats} calls that the work makes in a run. */
    double time(String input, String variant, Engine engine, int repeats, Supplier<Call.Work> work) {
        return time(input, variant, engine, repeats, WARM_UPS + MEASUREMENTS, work);
    }

    /** The same for work that has been run once, and took so long that there may be time for fewer iterations. */
    double timeLong(String input, String variant, Engine engine, double roughMicros, Runnable work) {
        return time(
                input,
                variant,
                engine,
                1,
                Math.clamp((long) (MOST_MICROS / roughMicros), 1, WARM_UPS + MEASUREMENTS),
                () -> new Call.Work(work, () -> {}));
    }

    private double time(
            String input, String variant, Engine engine, int repeats, int iterations, Supplier<Call.Work> work) {
        Device device = engine.device();
        TimeValue iteration = device.computeCapability() > 0 ? GPU_ITERATION : CPU_ITERATION;
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include(Call.class.getName())
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.MICROSECONDS)
                .operationsPerInvocation(repeats)
                .param("suite", suite)
                .param("input", input)
                .param("variant", variant)
                .param("device", device.name())
                .param("precision", engine.precision().name())
                .warmupIterations(Math.max(0, iterations - MEASUREMENTS))
                .warmupTime(iteration)
                .measurementIterations(Math.min(iterations, MEASUREMENTS))
                .measurementTime(iteration)
                .forks(0)
                .shouldFailOnError(true);
        Call.NEXT.set(work);
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        PrintStream logger = new PrintStream(log, true, StandardCharsets.UTF_8);
        try {
            results.add(
                    new Runner(options.build(), OutputFormatFactory.createFormatInstance(logger, VerboseMode.NORMAL))
                            .runSingle());
        } catch (RunnerException e) {
            if (String.valueOf(e.getMessage()).contains("JMH lock")) {
                throw new RefusedException(
                        "another JMH benchmark is running on this host, and would disturb this one (wait for it, or give GYRE_JAVA_OPTIONS=-Djmh.ignoreLock=true)");
            }
            throw new IllegalStateException("JMH failed:\n" + log.toString(StandardCharsets.UTF_8), e);
        } finally {
            Call.NEXT.remove();
        }
        return results.getLast().getPrimaryResult().getStatistics().getPercentile(50);
    }

    /** Writes all results so far in JMH's own format. */
    void write(Path file) {
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        ResultFormatFactory.getInstance(ResultFormatType.JSON, new PrintStream(json, true, StandardCharsets.UTF_8))
                .writeOut(results);
        OutputFile.write(file, json::writeTo);
    }
}
