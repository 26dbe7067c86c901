package io.gyre.bench;

import io.gyre.models.Model;
import io.gyre.models.Sampler;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The axes of the suites that sample. Where a list is empty, FastGL's default stands in.
 *
 * @param cache the share of the rows that is cached, with the features on the host; empty to keep them on the device
 * @param without techniques to switch off together, in place of a row for each
 */
public record Batches(
        List<Model.Kind> models,
        List<Integer> sizes,
        List<List<Integer>> fanouts,
        Optional<Double> cache,
        List<Technique> without) {
    /** FastGL's. */
    public enum Technique {
        FUSED_MAP,
        MEMORY_AWARE,
        MATCH
    }

    /** One point of the axes, written as {@code gcn:64:8000:15,10,5:synthetic:products}. */
    record Case(Model.Kind kind, int width, Sampler.Neighbor sampler, String graph) {
        static Case parse(String input) {
            String[] words = input.split(":", 5);
            return new Case(
                    Model.Kind.valueOf(words[0].toUpperCase(Locale.ROOT)),
                    Integer.parseInt(words[1]),
                    new Sampler.Neighbor(
                            Stream.of(words[3].split(",", -1))
                                    .map(Integer::valueOf)
                                    .toList(),
                            0,
                            Integer.parseInt(words[2])),
                    words[4]);
        }

        int layers() {
            return sampler.fanouts().size();
        }

        @Override
        public String toString() {
            return String.join(
                    ":",
                    kind.name().toLowerCase(Locale.ROOT),
                    "" + width,
                    "" + sampler.batchSize(),
                    sampler.fanouts().stream().map(String::valueOf).collect(Collectors.joining(",")),
                    graph);
        }
    }

    /** Every combination. */
    List<Case> cases(Request request) {
        List<Case> cases = new ArrayList<>();
        for (String graph : request.graphsOr(List.of("products"))) {
            for (Model.Kind kind : or(models, Model.Kind.GCN)) {
                for (int width : or(request.widths(), 64)) {
                    for (int size : or(sizes, 8000)) {
                        or(fanouts, List.of(15, 10, 5))
                                .forEach(hops ->
                                        cases.add(new Case(kind, width, new Sampler.Neighbor(hops, 0, size), graph)));
                    }
                }
            }
        }
        return cases;
    }

    private static <T> List<T> or(List<T> given, T standard) {
        return given.isEmpty() ? List.of(standard) : given;
    }
}
