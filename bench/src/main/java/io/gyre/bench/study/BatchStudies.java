package io.gyre.bench.study;

import io.gyre.graph.Spelling;
import io.gyre.models.Batching;
import io.gyre.models.Epoch;
import io.gyre.models.Sampler;
import io.gyre.models.Selection;
import io.gyre.models.Switch;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.math3.stat.StatUtils;

/** How the preparation of batches changes the time that training needs. */
final class BatchStudies {
    private static final List<List<Integer>> FANOUTS = List.of(
            List.of(4, 4),
            List.of(5, 10),
            List.of(8, 8),
            List.of(10, 15),
            List.of(10, 25),
            List.of(16, 16),
            List.of(32, 32));
    private static final List<Double> RATES = List.of(0.1, 0.2, 0.4);

    /** What the hybrid rule keeps at least. */
    private static final int FLOOR = 15;

    private BatchStudies() {}

    /** From a sixteenth of the base size, in steps of four, to all training nodes. */
    static Findings sizes(Lab lab) {
        Race race = new Race(lab);
        Setting base = lab.base;
        int trainers = lab.split.train().length;
        int middle = Math.min(trainers, base.sampler().batchSize());
        LongStream.of(middle / 16, middle / 4, middle, 4L * middle, 16L * middle, 64L * middle, trainers)
                .mapToInt(size -> Math.clamp(size, 1, trainers))
                .distinct()
                .forEach(size -> race.run(
                        "fixed sizes", base.with("size " + size, base.sampler().batchSize(size)), 0));
        List<Integer> growing = LongStream.of(middle / 4, middle, 4L * middle)
                .mapToObj(size -> Math.clamp(size, 1, trainers))
                .distinct()
                .toList();
        if (growing.size() > 1) {
            String name = "sizes " + Spelling.ofValue(growing);
            race.run("other rules", base.with(name + " by time", Batching.ofSizes(growing, byTime(race))), 0);
            race.run(
                    "other rules",
                    base.with(name + " by plateau", Batching.ofSizes(growing, new Switch.Plateau(3))),
                    0);
        }
        race.runWithOwnPreparation(
                "other rules",
                base.with("size " + middle + " by cluster", Batching.fixed().withSelection(Selection.CLUSTER)));
        return race.findings("Batch size");
    }

    /** A quarter of the time that the settings so far have trained, at the median. */
    private static Switch byTime(Race race) {
        double[] seconds = race.entries().stream()
                .mapToDouble(entry -> entry.report().history().stream()
                                .mapToDouble(Epoch::millis)
                                .sum()
                        / 1e3)
                .toArray();
        return new Switch.Seconds(
                new BigDecimal(StatUtils.percentile(seconds, 50) / 4, new MathContext(2)).doubleValue());
    }

    /** Hops past the second keep as many as the second. */
    static Findings rates(Lab lab) {
        Race race = new Race(lab);
        Setting base = lab.base;
        int size = base.sampler().batchSize();
        int layers = lab.model.layers();
        FANOUTS.stream()
                .map(pair -> IntStream.range(0, layers)
                        .mapToObj(hop -> pair.get(Math.min(hop, 1)))
                        .toList())
                .distinct()
                .forEach(fanouts -> race.run(
                        "fan-outs",
                        base.with("fan-out " + Spelling.ofValue(fanouts), new Sampler.Neighbor(fanouts, 0, size)),
                        0));
        for (double rate : RATES) {
            race.run("rates", base.with("rate " + rate, new Sampler.Neighbor(List.of(), rate, size)), 0);
        }
        Sampler.Neighbor floor = new Sampler.Neighbor(Collections.nCopies(layers, FLOOR), 0, size);
        for (double rate : RATES.subList(0, 2)) {
            race.run("rates", base.with("rate " + rate + ", at least " + FLOOR, floor.rate(rate)), 0);
        }
        race.run(
                "rates",
                base.with("", floor)
                        .with(
                                "rates " + Spelling.ofValue(RATES) + " by time, at least " + FLOOR,
                                Batching.ofRates(RATES, byTime(race))),
                0);
        return race.findings("Sampling rule");
    }
}
