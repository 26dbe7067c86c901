package io.gyre.models;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The epochs of one run so far, and the weights of the best: the latest, among equals. */
final class RunLog {
    /** A stable cross-entropy stays finite long after a run is lost, so this much growth counts as divergence too. */
    private static final double EXPLOSION = 1e6;

    private final List<Epoch> history = new ArrayList<>();
    private Map<String, float[]> weights = Map.of();
    private float untrained;
    private int best;
    private int raised;
    private double millis;

    static RunLog of(Checkpoint checkpoint) {
        RunLog log = new RunLog();
        log.untrained = checkpoint.course().untrained();
        checkpoint.course().history().forEach(epoch -> log.add(epoch, checkpoint::kept));
        return log;
    }

    /** Refuses the losses of the next epoch, if they show divergence. */
    void check(Job.Losses losses) {
        untrained = history.isEmpty() ? losses.first() : untrained;
        if (!Float.isFinite(losses.mean())) {
            throw new DivergedException(history.size() + 1, "the loss is no longer finite");
        }
        if (losses.mean() > EXPLOSION * Math.max(1, untrained)) {
            throw new DivergedException(
                    history.size() + 1, "the loss has grown from " + untrained + " to " + losses.mean());
        }
    }

    /** Without a validation score, every epoch replaces the one before, and counts as progress. */
    void add(Epoch epoch, Supplier<Map<String, float[]>> itsWeights) {
        history.add(epoch);
        millis += epoch.millis();
        raised = history.size() > 1 && epoch.valid() <= best().valid() ? raised : history.size();
        if (!(epoch.valid() < best().valid())) {
            best = history.size() - 1;
            weights = itsWeights.get();
        }
    }

    boolean isOver(Fitting.Schedule schedule) {
        return history.size() >= schedule.epochs()
                || history.size() - raised >= schedule.patience()
                || millis >= 1e3 * schedule.seconds();
    }

    List<Epoch> history() {
        return Collections.unmodifiableList(history);
    }

    Epoch best() {
        return history.get(best);
    }

    Map<String, float[]> weights() {
        return weights;
    }

    float untrained() {
        return untrained;
    }
}
