package io.gyre.bench.study;

import io.gyre.graph.InputException;
import io.gyre.models.DivergedException;
import io.gyre.models.Epoch;
import io.gyre.models.Report;
import io.gyre.models.files.Plot;
import io.gyre.runtime.NoRoomException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;

/** Trains settings for the same time each, to see which first gets near the best validation score of all. */
final class Race {
    /** Less than this is within the noise of one run. */
    private static final double MARGIN = 0.01;

    /**
     * @param group the panel that shows it
     * @param preparation the seconds that it took before training, which count against it
     */
    record Entry(Setting setting, String group, double preparation, Report report) {
        /** The training time until it first reached a score; NaN if it never did. */
        double secondsTo(double target) {
            double millis = 0;
            for (Epoch epoch : report.history()) {
                millis += epoch.millis();
                if (epoch.valid() >= target) {
                    return millis / 1e3;
                }
            }
            return Double.NaN;
        }
    }

    /** @param start the seconds until its first score, besides that epoch */
    private record Fit(Report report, double start) {}

    private final Lab lab;
    private final double baseStart;
    private final List<Entry> entries = new ArrayList<>();

    /** A first run that does not count spares the first setting the JVM's warm-up. */
    Race(Lab lab) {
        this.lab = lab;
        if (lab.engine.deterministic()) {
            throw new InputException("this study follows the clock (leave out --deterministic)");
        }
        lab.progress.accept("warming up");
        Report report = fit(lab.base, Integer.MAX_VALUE, lab.warmUpSeconds()).report;
        if (Double.isNaN(report.valid())) {
            throw new InputException(lab.data.name() + ": has too few validation nodes to define " + report.metric()
                    + ", by which this study judges (mark more as valid)");
        }
        baseStart = fit(lab.base, 1, lab.plan.seconds()).start;
    }

    private Fit fit(Setting setting, int epochs, double seconds) {
        long begun = System.nanoTime();
        double[] start = new double[1];
        Report report = lab.trainer(setting)
                .epochs(epochs)
                .timeLimit(seconds)
                .onEpoch(epoch -> start[0] =
                        epoch.number() > 1 ? start[0] : (System.nanoTime() - begun) / 1e9 - epoch.millis() / 1e3)
                .fit(lab.model, lab.data)
                .report();
        return new Fit(report, start[0]);
    }

    /** One that does not fit the device, or diverges, is left out with a note. */
    void run(String group, Setting setting, double preparation) {
        run(group, setting, _ -> preparation);
    }

    /** For a setting that prepares itself inside its job: what counts is how much longer that takes to start than the base setting's. */
    void runWithOwnPreparation(String group, Setting setting) {
        run(group, setting, start -> Math.max(0, start - baseStart));
    }

    private void run(String group, Setting setting, DoubleUnaryOperator preparation) {
        lab.progress.accept(setting.name());
        try {
            Fit fit = fit(setting, lab.plan.epochs(), lab.plan.seconds());
            entries.add(new Entry(setting, group, preparation.applyAsDouble(fit.start), fit.report));
        } catch (NoRoomException | DivergedException e) {
            lab.leaveOut(setting, e);
        }
    }

    List<Entry> entries() {
        if (entries.isEmpty()) {
            throw new InputException("no setting could be trained: " + lab.notes.getLast());
        }
        return entries;
    }

    double target() {
        return entries().stream()
                        .mapToDouble(entry -> entry.report.valid())
                        .max()
                        .orElseThrow()
                - MARGIN;
    }

    Entry winner() {
        return lab.least(entries(), Entry::setting, entry -> entry.preparation + entry.secondsTo(target()));
    }

    String reason(Entry winner) {
        return String.format(
                Locale.ROOT,
                "it was the first to a validation %s of %.3f, which is %s under the best, after %.3f s",
                winner.report.metric(),
                target(),
                MARGIN,
                winner.preparation + winner.secondsTo(target()));
    }

    /** With the curves as its details and its plot. */
    Findings findings(String subject) {
        Table summary =
                new Table("setting", "epochs", "epochMillis", "valid", "test", "preparationSeconds", "secondsToTarget");
        Table curves = new Table("setting", "epoch", "seconds", "loss", "valid");
        Plot plot = new Plot("seconds of training").withLogarithmicX();
        for (Entry entry : entries()) {
            String name = entry.setting.name();
            Report report = entry.report;
            summary.add(
                    name,
                    report.history().size(),
                    report.epochMillis(),
                    report.valid(),
                    report.test(),
                    entry.preparation,
                    entry.secondsTo(target()));
            double seconds = 0;
            for (Epoch epoch : report.history()) {
                seconds += epoch.millis() / 1e3;
                curves.add(name, epoch.number(), seconds, epoch.loss(), epoch.valid());
                plot.add("validation " + report.metric() + ", " + entry.group, name, seconds, epoch.valid());
            }
        }
        Entry winner = winner();
        return lab.findings(summary, curves, plot, subject, winner.setting, reason(winner));
    }
}
