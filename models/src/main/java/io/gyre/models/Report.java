package io.gyre.models;

import io.gyre.graph.output.Csv;
import io.gyre.models.files.Plot;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.StatUtils;

/**
 * How training went. Scores and the loss are those of each run's best validation epoch, averaged over the runs.
 *
 * @param deviceBytes the device memory that a run's buffers took
 */
public record Report(Metric metric, List<Run> runs, long deviceBytes) {
    /** One run: its epochs, the one that was kept, that one's test score, and the {@link Report#baseline}. */
    public record Run(List<Epoch> history, Epoch best, double test, double baseline) {}

    public double valid() {
        return mean(run -> run.best.valid());
    }

    public double test() {
        return mean(Run::test);
    }

    /** The test score of giving every node the answer that is commonest among the training nodes. */
    public double baseline() {
        return mean(Run::baseline);
    }

    /** The sample standard deviation of the runs' test scores; 0 for one run. */
    public double testDeviation() {
        return Math.sqrt(StatUtils.variance(runs.stream().mapToDouble(Run::test).toArray()));
    }

    public double loss() {
        return mean(run -> run.best.loss());
    }

    /** The median over all epochs. */
    public double epochMillis() {
        return StatUtils.percentile(
                history().stream().mapToDouble(Epoch::millis).toArray(), 50);
    }

    public List<Epoch> history() {
        return runs.stream().flatMap(run -> run.history.stream()).toList();
    }

    public void writeCsv(Path file) {
        List<Epoch> history = history();
        Csv.write(file, List.of("run", "epoch", "loss", "valid", "millis"), history.size(), row -> {
            Epoch epoch = history.get(row);
            Object valid = Double.isNaN(epoch.valid()) ? "" : epoch.valid();
            return new Object[] {epoch.run(), epoch.number(), (float) epoch.loss(), valid, (float) epoch.millis()};
        });
    }

    /** Draws the loss and the validation score as a PNG. Returns false if this host cannot draw, as without fonts. */
    public boolean writePlot(Path file) {
        Plot plot = new Plot("epoch");
        for (Epoch epoch : history()) {
            plot.add("training loss", "run " + epoch.run(), epoch.number(), epoch.loss());
            plot.add("validation " + metric, "run " + epoch.run(), epoch.number(), epoch.valid());
        }
        return plot.write(file);
    }

    private double mean(ToDoubleFunction<Run> value) {
        return runs.stream().mapToDouble(value).average().orElseThrow();
    }
}
