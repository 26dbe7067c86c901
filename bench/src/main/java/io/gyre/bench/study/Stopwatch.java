package io.gyre.bench.study;

import io.gyre.kernels.WrongResultException;
import io.gyre.models.Stepper;
import io.gyre.runtime.NoRoomException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** Times epochs under settings that must all train alike. */
final class Stopwatch {
    /** What an epoch's loss may differ by, as rounding spreads from step to step at the learning rate below. */
    private static final double TOLERANCE = 5e-3;

    private static final double LEARNING_RATE = 1e-3;
    private static final int LEAST_EPOCHS = 3;

    /** @param bytes those that the first epoch brought from the host */
    record Timing(Setting setting, double millis, long bytes) {}

    private final Lab lab;
    private double expectedLoss = Double.NaN;

    Stopwatch(Lab lab) {
        this.lab = lab;
    }

    /** The median of the epochs after the first, within a quarter of the plan's seconds. */
    Timing time(Setting setting) {
        lab.progress.accept(setting.name());
        try (Stepper stepper = lab.trainer(setting).learningRate(LEARNING_RATE).stepper(lab.model, lab.data)) {
            double loss = stepper.epoch();
            long bytes = stepper.fetchedBytes();
            if (Double.isNaN(expectedLoss)) {
                expectedLoss = loss;
                var _ = median(stepper, 0, lab.warmUpSeconds());
            }
            if (!(Math.abs(loss - expectedLoss) <= TOLERANCE * expectedLoss)) {
                throw new WrongResultException(
                        setting.name() + " has the loss " + loss + ", and the first setting " + expectedLoss);
            }
            return new Timing(setting, median(stepper, LEAST_EPOCHS, lab.plan.seconds() / 4), bytes);
        }
    }

    private static double median(Stepper stepper, int leastEpochs, double seconds) {
        DescriptiveStatistics millis = new DescriptiveStatistics();
        for (double total = 0; millis.getN() < leastEpochs || total < 1e3 * seconds; ) {
            long start = System.nanoTime();
            stepper.epoch();
            double taken = (System.nanoTime() - start) / 1e6;
            millis.addValue(taken);
            total += taken;
        }
        return millis.getPercentile(50);
    }

    /** Empty, with a note, if the setting does not fit the device. */
    Optional<Timing> timeIfFits(Setting setting) {
        try {
            return Optional.of(time(setting));
        } catch (NoRoomException e) {
            lab.leaveOut(setting, e);
            return Optional.empty();
        }
    }

    Timing fastest(List<Timing> timings) {
        return lab.least(timings, Timing::setting, Timing::millis);
    }

    /** @param place where its features lay */
    static String reason(Timing fastest, String place) {
        return String.format(
                Locale.ROOT,
                "its epoch was the shortest with the features on the %s, at %.2f ms",
                place,
                fastest.millis);
    }
}
