package io.gyre.spark;

import io.gyre.graph.Dataset;
import io.gyre.graph.InputException;
import io.gyre.graph.output.Scratch;
import io.gyre.graph.stored.GraphFile;
import io.gyre.kernels.EngineChoice;
import io.gyre.models.Workers;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** Spark's executors as {@link Workers}. A round is one Spark job with a task for each part, so Spark itself repeats a task that is lost. */
public final class SparkWorkers implements Workers {
    /** For the command: a context of its own, as {@code spark-submit} or {@link LocalCluster} has configured it. */
    public static final class Provider implements Workers.Provider {
        @Override
        public Workers start(int count, EngineChoice engine, Optional<Path> converted) {
            SparkConf conf = new SparkConf()
                    .setIfMissing("spark.app.name", "gyre")
                    .setIfMissing("spark.driver.maxResultSize", "0");
            if (LocalCluster.isWanted()) {
                LocalCluster.configure(conf, count);
            }
            JavaSparkContext spark = new JavaSparkContext(conf);
            SparkWorkers workers = new SparkWorkers(spark, count, engine, converted);
            workers.owned.add(spark::close);
            return workers;
        }
    }

    private final JavaSparkContext spark;
    private final int count;
    private final EngineChoice engine;
    private final Optional<Path> converted;
    private final List<Runnable> owned = new ArrayList<>();
    private final IdentityHashMap<Dataset, Path> written = new IdentityHashMap<>();

    /**
     * The context stays the caller's.
     *
     * @param count the parts, of which each executor should get one
     * @param converted the data in Gyre's own format, on storage that all executors have. With a local master it may be empty, and a temporary file then serves.
     */
    public SparkWorkers(JavaSparkContext spark, int count, EngineChoice engine, Optional<Path> converted) {
        InputException.require(count >= 1, "--workers", count, "1 or more");
        this.spark = spark;
        this.count = count;
        this.engine = engine;
        this.converted = converted;
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public EngineChoice engine() {
        return engine;
    }

    @Override
    public Path locate(Dataset data) {
        return converted.orElseGet(() -> written.computeIfAbsent(data, this::convert));
    }

    private Path convert(Dataset data) {
        if (!spark.master().startsWith("local")) {
            throw new InputException(
                    data.name()
                            + ": on a cluster, the data must be a .gyre file on storage that all executors have (make one with gyre convert)");
        }
        Path parent = Path.of(System.getProperty("java.io.tmpdir"));
        try {
            Scratch scratch = Scratch.in(parent);
            owned.add(scratch::close);
            Path file = scratch.folder().resolve("data.gyre");
            GraphFile.write(file, data);
            return file;
        } catch (IOException e) {
            throw InputException.unwritable(parent, e);
        }
    }

    @Override
    public <S extends Serializable> Crew<S> hire(S site) {
        return new SparkCrew<>(spark, spark.broadcast(site));
    }

    @Override
    public void close() {
        owned.reversed().forEach(Runnable::run);
        owned.clear();
    }
}
