package io.gyre.spark;

import com.sun.management.OperatingSystemMXBean;
import io.gyre.graph.InputException;
import java.lang.management.ManagementFactory;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.SparkConf;

/**
 * A Spark cluster on this host, with a process for each executor. All of it listens on loopback only, and takes work only from those
 * who know a secret of this run.
 */
final class LocalCluster {
    /** Spark's own least, with a little room. */
    private static final long LEAST_MEGABYTES = 512;

    private LocalCluster() {}

    /** Whether the {@link Launcher} started this JVM. */
    static boolean isWanted() {
        return Long.getLong(Launcher.PARENT) != null;
    }

    /** Ends this JVM if its launcher is killed. The executors then follow by themselves. */
    static void followLauncher() {
        var _ = ProcessHandle.of(Long.getLong(Launcher.PARENT))
                .map(ProcessHandle::onExit)
                .orElse(CompletableFuture.completedFuture(ProcessHandle.current()))
                .thenRun(() -> System.exit(1));
    }

    /** The executors share the cores, and the heap that the driver may have. Each runs one task at a time. A Ctrl-C reaches them too, and with {@code -Xrs} ends them at once, so that Spark replaces them without a long wait. */
    static void configure(SparkConf conf, int count) {
        long most = (ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class)
                                .getTotalMemorySize()
                        >> 20)
                / LEAST_MEGABYTES;
        if (count > most) {
            throw new InputException("--workers is " + count + ", but this host has memory for " + most
                    + " at most (use fewer, or spark-submit)");
        }
        long megabytes = Math.max(LEAST_MEGABYTES, (Runtime.getRuntime().maxMemory() >> 20) / count);
        conf.setMaster("local-cluster[" + count + ",1," + megabytes + "]")
                .set("spark.executor.memory", megabytes + "m")
                .set("spark.executor.extraClassPath", System.getProperty("java.class.path"))
                .set(
                        "spark.executor.extraJavaOptions",
                        "-Xrs -Djava.net.preferIPv4Stack=true -XX:ActiveProcessorCount="
                                + Math.max(1, Runtime.getRuntime().availableProcessors() / count))
                .set("spark.cores.max", "" + count)
                .set("spark.scheduler.minRegisteredResourcesRatio", "1")
                .set("spark.driver.host", Launcher.LOOPBACK)
                .set("spark.driver.bindAddress", Launcher.LOOPBACK)
                .set("spark.authenticate", "true")
                .set("spark.authenticate.secret", UUID.randomUUID().toString())
                .set("spark.ui.enabled", "false")
                .set("spark.ui.killEnabled", "false")
                .set("spark.master.ui.decommission.allow.mode", "DENY");
    }
}
