package io.gyre.models;

import io.gyre.graph.InputException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * How sampled training prepares its batches, and how that changes as it goes on. Each switch moves to the next entry of both lists,
 * and the last entry then stays.
 *
 * @param sizes in place of the sampler's batch size, unless empty
 * @param rates in place of its rate, unless empty
 */
public record Batching(Selection selection, List<Integer> sizes, List<Double> rates, Optional<Switch> rule) {
    public Batching {
        sizes = List.copyOf(sizes);
        rates = List.copyOf(rates);
        sizes.forEach(size -> InputException.require(size >= 1, "--batch-size", size, "1 or more"));
        rates.forEach(rate -> InputException.require(rate > 0 && rate <= 1, "--rate", rate, "shares above 0, up to 1"));
        if (rule.isPresent() != (Math.max(sizes.size(), rates.size()) > 1)) {
            throw new InputException(
                    "a list for --batch-size or --rate goes with one of --switch-seconds, --switch-epochs and --switch-plateau");
        }
    }

    /** Random batches of the sampler's own size and rate. */
    public static Batching fixed() {
        return new Batching(Selection.RANDOM, List.of(), List.of(), Optional.empty());
    }

    public static Batching ofSizes(List<Integer> sizes, Switch rule) {
        return new Batching(Selection.RANDOM, sizes, List.of(), Optional.of(rule));
    }

    public static Batching ofRates(List<Double> rates, Switch rule) {
        return new Batching(Selection.RANDOM, List.of(), rates, Optional.of(rule));
    }

    public Batching withSelection(Selection wanted) {
        return new Batching(wanted, sizes, rates, rule);
    }

    /** The sampler of each stage. */
    List<Sampler.Sampled> stages(Sampler.Sampled sampler) {
        if (sampler instanceof Sampler.Own && !rates.isEmpty()) {
            throw new InputException("a sampler of your own takes no rates (leave them out of the batching)");
        }
        return IntStream.range(0, Math.max(1, Math.max(sizes.size(), rates.size())))
                .<Sampler.Sampled>mapToObj(stage -> switch (sampler) {
                    case Sampler.Own own -> Sampler.own(own.sampler(), entry(sizes, stage, own.batchSize()));
                    case Sampler.Neighbor neighbor ->
                        neighbor.batchSize(entry(sizes, stage, neighbor.batchSize()))
                                .rate(entry(rates, stage, neighbor.rate()));
                })
                .toList();
    }

    private static <T> T entry(List<T> list, int stage, T otherwise) {
        return list.isEmpty() ? otherwise : list.get(Math.min(stage, list.size() - 1));
    }

    /** For checkpoints, which hold this text. */
    String settings() {
        return equals(fixed())
                ? ""
                : ", " + selection + " in " + sizes + " at " + rates
                        + rule.map(used -> " by " + used).orElse("");
    }
}
