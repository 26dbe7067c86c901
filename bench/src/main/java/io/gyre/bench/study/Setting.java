package io.gyre.bench.study;

import io.gyre.graph.Spelling;
import io.gyre.models.Batching;
import io.gyre.models.FeatureStore;
import io.gyre.models.Sampler;
import io.gyre.models.Selection;
import io.gyre.models.Sharing;
import io.gyre.models.Switch;
import io.gyre.models.Trainer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One way to train. */
record Setting(String name, Sampler.Neighbor sampler, Batching batching, Sharing sharing, FeatureStore store) {
    Setting with(String newName, Sampler.Neighbor other) {
        return new Setting(newName, other, batching, sharing, store);
    }

    Setting with(String newName, Batching other) {
        return new Setting(newName, sampler, other, sharing, store);
    }

    Setting with(String newName, Sharing other) {
        return new Setting(newName, sampler, batching, other, store);
    }

    Setting with(String newName, FeatureStore other) {
        return new Setting(newName, sampler, batching, sharing, other);
    }

    Trainer apply(Trainer trainer) {
        return trainer.sampler(sampler).batching(batching).sharing(sharing).features(store);
    }

    /** As the command takes it, without what is at its default. */
    List<String> options() {
        Map<String, Object> options = new LinkedHashMap<>();
        options.put("--sampler", "neighbor");
        if (!sampler.fanouts().isEmpty()) {
            options.put("--fanout", sampler.fanouts());
        }
        if (sampler.rate() > 0 || !batching.rates().isEmpty()) {
            options.put("--rate", batching.rates().isEmpty() ? sampler.rate() : batching.rates());
        }
        options.put("--batch-size", batching.sizes().isEmpty() ? sampler.batchSize() : batching.sizes());
        batching.rule()
                .ifPresent(rule -> options.putAll(
                        switch (rule) {
                            case Switch.Seconds(double seconds) -> Map.of("--switch-seconds", seconds);
                            case Switch.Epochs(int epochs) -> Map.of("--switch-epochs", epochs);
                            case Switch.Plateau(int epochs) -> Map.of("--switch-plateau", epochs);
                        }));
        if (batching.selection() != Selection.RANDOM) {
            options.put("--selection", batching.selection());
        }
        if (sharing.count() > 1) {
            options.put("--replicas", sharing.count());
            options.put("--partitioner", sharing.partitioner());
        }
        if (store.mode() != FeatureStore.Mode.AUTO) {
            options.put("--transfer", store.mode());
        }
        if (store.mode() == FeatureStore.Mode.HYBRID) {
            options.put("--hybrid-threshold", store.threshold());
        }
        store.cache().ifPresent(share -> options.put("--cache", share));
        store.ranking().ifPresent(ranking -> options.put("--cache-ranking", ranking));
        store.pipeline().ifPresent(pipeline -> options.put("--pipeline", pipeline));
        return words(options);
    }

    static List<String> words(Map<String, Object> options) {
        return options.entrySet().stream()
                .flatMap(option -> Stream.of(option.getKey(), Spelling.ofValue(option.getValue())))
                .toList();
    }
}
