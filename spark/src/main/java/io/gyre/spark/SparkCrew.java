package io.gyre.spark;

import io.gyre.graph.InputException;
import io.gyre.models.Workers;
import io.gyre.runtime.RefusedException;
import java.io.Serializable;
import java.util.stream.IntStream;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.resource.ResourceInformation;

/** An executor reads the broadcast site once and keeps it. When the broadcast is destroyed, Spark closes each copy. */
final class SparkCrew<S> implements Workers.Crew<S> {
    private final JavaSparkContext spark;
    private final Broadcast<S> site;

    SparkCrew(JavaSparkContext spark, Broadcast<S> site) {
        this.spark = spark;
        this.site = site;
    }

    @Override
    public <T extends Serializable> T reduce(
            int parts, Workers.Work<S, T> work, Workers.Merge<T> merge, boolean inOrder) {
        Broadcast<S> shared = site;
        JavaRDD<T> results = spark.parallelize(IntStream.range(0, parts).boxed().toList(), parts)
                .map(part -> work.run(shared.value(), part, gpu()));
        try {
            return inOrder ? results.collect().stream().reduce(merge).orElseThrow() : results.treeReduce(merge::apply);
        } catch (Exception e) {
            // Scala throws its SparkException undeclared.
            if (e.getCause() instanceof InputException || e.getCause() instanceof RefusedException) {
                throw (RuntimeException) e.getCause();
            }
            throw e;
        }
    }

    /** The one that Spark has scheduled for this task. Without that, executors take their host's GPUs in turn. */
    private static int gpu() {
        ResourceInformation scheduled = TaskContext.get().resourcesJMap().get("gpu");
        String number = scheduled != null && scheduled.addresses().length > 0
                ? scheduled.addresses()[0]
                : SparkEnv.get().executorId();
        return number.matches("\\d{1,9}") ? Integer.parseInt(number) : 0;
    }

    @Override
    public void close() {
        if (!spark.sc().isStopped()) {
            site.destroy(true);
        }
    }
}
