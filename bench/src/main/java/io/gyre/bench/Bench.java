package io.gyre.bench;

import io.gyre.graph.InputException;
import io.gyre.kernels.Engine;
import io.gyre.models.files.Plot;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** Runs one suite: every result is checked first, and then timed with JMH beside its peer. */
public final class Bench {
    private final Jmh jmh;
    private final Comparison comparison;
    private final List<Measurement> measured = new ArrayList<>();
    private final Map<String, PeerFiles> dumps = new HashMap<>();

    /** @param suite such as {@code bitgemm}, or the name of any operation */
    public Bench(String suite, Engine engine, Request request) {
        jmh = new Jmh(suite);
        comparison = switch (suite) {
            case PassComparison.NAME -> new PassComparison(engine, request, jmh);
            case EpochComparison.NAME -> new EpochComparison(engine, request, jmh);
            case SampledEpochComparison.NAME -> new SampledEpochComparison(engine, request, jmh);
            case SamplingComparison.SAMPLING, SamplingComparison.BLOCK ->
                new SamplingComparison(suite, engine, request, jmh);
            default -> new OperationComparison(suite, engine, request, jmh);
        };
    }

    public List<String> inputs() {
        return comparison.inputs();
    }

    /** Has {@link #run} write each graph there too, for the scripts in {@code bench/}. No file is replaced. */
    public void dumpTo(Path folder) {
        Map<List<Path>, String> graphs = new HashMap<>();
        for (String input : inputs()) {
            PeerFiles files = comparison.peerFiles(input, folder);
            files.requireNew();
            String other = graphs.putIfAbsent(files.paths(), files.graph());
            if (other == null) {
                dumps.put(input, files);
            } else if (!other.equals(files.graph())) {
                throw new InputException(
                        other + " and " + files.graph() + " have one name, so --dump cannot write both (rename one)");
            }
        }
    }

    /** Measures one of the {@link #inputs}. */
    public List<Measurement> run(String input) {
        Optional.ofNullable(dumps.remove(input)).ifPresent(PeerFiles::write);
        List<Measurement> measurements = comparison.run(input);
        measured.addAll(measurements);
        return measurements;
    }

    /** For each line of the plot, the geometric mean of its speedups so far. */
    public Map<String, Double> meanSpeedups() {
        Map<String, DescriptiveStatistics> lines = new LinkedHashMap<>();
        for (Measurement measurement : measured) {
            comparison
                    .place(measurement)
                    .ifPresent(point -> lines.computeIfAbsent(point.line(), _ -> new DescriptiveStatistics())
                            .addValue(measurement.speedup()));
        }
        Map<String, Double> means = new LinkedHashMap<>();
        lines.forEach((line, speedups) -> means.put(line, speedups.getGeometricMean()));
        return means;
    }

    /** The plot of all that was run, if the suite has one. */
    public Optional<Plot> plot() {
        List<Comparison.Point> points = measured.stream()
                .map(comparison::place)
                .flatMap(Optional::stream)
                .toList();
        return points.stream().findFirst().map(first -> {
            Plot plot = new Plot(first.xLabel()).withMarkers();
            points.forEach(point -> plot.add(point.panel(), point.line(), point.x(), point.y()));
            return plot;
        });
    }

    /** Writes JMH's own JSON for all that was run. */
    public void write(Path file) {
        jmh.write(file);
    }
}
