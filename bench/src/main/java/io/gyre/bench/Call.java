package io.gyre.bench;

import java.util.Objects;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * What JMH runs. It does so in this JVM, on operands that are already built and checked: a fork would take longer to make
 * a large graph again than to time it. The parameters only label JMH's results.
 */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class Call {
    /** Work that is ready to be run again and again. */
    record Work(Runnable run, Runnable close) {}

    /** JMH makes this object itself, in a thread that the caller starts. */
    static final InheritableThreadLocal<Supplier<Work>> NEXT = new InheritableThreadLocal<>();

    @Param("")
    public String suite;

    @Param("")
    public String input;

    @Param("")
    public String variant;

    @Param("")
    public String device;

    @Param("")
    public String precision;

    private Work work;

    @Setup
    public void prepare() {
        work = Objects.requireNonNull(NEXT.get(), "run this through gyre bench").get();
    }

    @Benchmark
    public void run() {
        work.run.run();
    }

    @TearDown
    public void close() {
        work.close.run();
    }
}
