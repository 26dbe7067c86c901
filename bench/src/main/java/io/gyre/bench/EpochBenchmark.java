package io.gyre.bench;

import io.gyre.graph.Dataset;
import io.gyre.kernels.Engine;
import io.gyre.kernels.Precision;
import io.gyre.models.BatchPass;
import io.gyre.models.TrainedModel;
import io.gyre.runtime.Device;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** What JMH runs in each fork: one pass over all batches. {@link EpochComparison} has checked it, and sets the parameters. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class EpochBenchmark {
    @Param("gcn:2:synthetic:small")
    public String input;

    /** The folder of a saved model. */
    @Param("")
    public String model;

    @Param("cpu")
    public String device;

    @Param("FP32")
    public String precision;

    @Param("true")
    public boolean resident;

    @Param("1")
    public int leastEdges;

    @Param("1")
    public int repeats;

    private Device opened;
    private BatchPass pass;

    @Setup
    public void prepare() {
        opened = Device.open(device);
        Dataset data = EpochCase.parse(input).data();
        Engine engine = Engine.on(opened).withPrecision(Precision.valueOf(precision));
        pass = TrainedModel.load(Path.of(model))
                .pass(engine, data, EpochCase.batches(data), new BatchPass.Options(resident, leastEdges));
    }

    @Benchmark
    public void run() {
        for (int i = 0; i < repeats; i++) {
            pass.run();
        }
    }

    @TearDown
    public void close() {
        pass.close();
        opened.close();
    }
}
