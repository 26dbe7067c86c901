package io.gyre.bench;

import io.gyre.kernels.Engine;
import io.gyre.kernels.Operation;
import io.gyre.kernels.Planner;
import io.gyre.kernels.Precision;
import io.gyre.runtime.Device;
import io.gyre.runtime.Task;
import java.util.List;
import java.util.Objects;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** What JMH runs in each fork: one variant or peer on one input. {@link Bench} has checked it, and sets the parameters. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class KernelBenchmark {
    @Param("spmm")
    public String suite;

    @Param("synthetic:small")
    public String input;

    @Param("256")
    public int width;

    @Param("cpu")
    public String device;

    @Param("FP32")
    public String precision;

    @Param("definition")
    public String variant;

    @Param("1")
    public int repeats;

    private Device opened;
    private Replay replay;

    @Setup
    public void prepare() {
        opened = Device.open(device);
        Suite named = Suite.named(suite);
        Operation operation = named.operation(input, width);
        Planner planner =
                Engine.on(opened).withPrecision(Precision.valueOf(precision)).planner();
        List<Task> tasks = planner.variants(operation).contains(variant)
                ? planner.tasks(operation, variant)
                : Objects.requireNonNull(named.peers(input, operation, planner).get(variant))
                        .tasks();
        replay = new Replay(opened, tasks, repeats);
    }

    @Benchmark
    public void run() {
        replay.run();
    }

    @TearDown
    public void close() {
        replay.close();
        opened.close();
    }
}
