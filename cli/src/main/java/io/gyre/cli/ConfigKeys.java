package io.gyre.cli;

import io.gyre.graph.Spelling;
import io.gyre.graph.format.NeutronConfig;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** The options of {@code train} that a NeutronBench configuration stands for. */
final class ConfigKeys {
    private static final Set<String> USED = words("""
            ALGORITHM VERTICES LAYERS CLASSES EDGE_FILE FEATURE_FILE LABEL_FILE MASK_FILE EPOCHS RUN_TIME RUNS LEARN_RATE WEIGHT_DECAY
            DROP_RATE DECAY_RATE DECAY_EPOCH BATCH_NORM BATCH_SIZE FANOUT VALFANOUT BATCH_TYPE BATCH_SIZE_VEC BATCH_SWITCH_TIME
            BATCH_SWITCH_ACC SAMPLE_RATE LOWER_FANOUT SAMPLE_RATE_VEC SAMPLE_SWITCH_TIME DYNAMIC_SAMPLE MODE PIPELINES CACHE_TYPE
            CACHE_POLICY CACHE_RATE""");

    /** The engine's switches, and the sweeps of the studies. None changes what training computes. */
    private static final Set<String> IDLE = words("""
            TIME_SKIP VALBATCH_SIZE DEL_FRAC CACHE_RATE_START CACHE_RATE_END CACHE_RATE_NUM CACHE_EXP THRESHOLD_TRANS
            TRANS_THRESHOLD_START TRANS_THRESHOLD_END TRANS_THRESHOLD_NUM BLOCK_SIZE PART_NUM PART_ALGO PART_DIM THREADS MINI_PULL
            PROC_OVERLAP PROC_LOCAL PROC_CUDA PROC_REP LOCK_FREE OPTIM_KERNEL BEST_PARAMETER TARGET_DEGREE""");

    final Map<String, String> options = new LinkedHashMap<>();
    final List<String> notes = new ArrayList<>();
    private final NeutronConfig config;

    /** @param hasBus whether the device is one for which the keys of transfers and caches mean anything */
    ConfigKeys(NeutronConfig config, BooleanSupplier hasBus) {
        this.config = config;
        config.keys().stream()
                .filter(key -> !USED.contains(key) && !IDLE.contains(key))
                .forEach(key -> notes.add("The key " + key + " is unknown, and is ignored."));
        for (String key : List.of("BATCH_NORM", "DYNAMIC_SAMPLE")) {
            if (config.number(key).orElse(0.0) != 0) {
                throw config.error(
                        key,
                        "is not supported (set it to 0"
                                + (key.equals("BATCH_NORM") ? "; --layer-norm is near to it)" : ")"));
            }
        }
        String algorithm = config.required("ALGORITHM").toUpperCase(Locale.ROOT);
        model(algorithm);
        optimizer();
        if (algorithm.startsWith("GCNNEIGHBOR")) {
            batches();
            neighbors();
            if (config.text("MODE").or(() -> config.text("CACHE_TYPE")).isPresent()) {
                store(hasBus.getAsBoolean());
            }
        }
    }

    private static Set<String> words(String text) {
        return Set.of(text.split("\\s+"));
    }

    private void model(String algorithm) {
        if (!algorithm.matches(
                "GCNNEIGHBOR(GPU)?(EXP3|SAMPLE|CACHEEXP|CACHEDGLEXP|TRANSEXP|PARTITION)?|GCN(CPU)?(EAGER(SINGLE)?)?|GIN[CG]PU|GATCPU|GAT[CG]PUDIST")) {
            throw config.error(
                    "ALGORITHM",
                    "is not supported (use GCNNEIGHBORGPU, GCN, GINGPU or GATCPU; for clusters, GCN with --sampler cluster)");
        }
        if (algorithm.matches(".*(SAMPLE|EXP|PARTITION)")) {
            notes.add(algorithm
                    + " is a sweep, of which train runs the one setting in the file. gyre study has the sweeps.");
        }
        put("--model", algorithm.substring(0, 3).toLowerCase(Locale.ROOT));
        if (algorithm.startsWith("GAT")) {
            put("--heads", 1);
        }
        List<Integer> widths = config.widths();
        Set<Integer> hidden = Set.copyOf(widths.subList(1, widths.size() - 1));
        if (hidden.size() > 1) {
            throw config.error(
                    "LAYERS", "has hidden layers of different widths, which is not supported (give them one)");
        }
        put("--layers", widths.size() - 1);
        hidden.forEach(width -> put("--hidden", width));
    }

    private void optimizer() {
        config.integer("EPOCHS").ifPresent(epochs -> put("--epochs", epochs));
        positive("RUN_TIME").ifPresent(seconds -> put("--time-limit", seconds));
        config.integer("RUNS").ifPresent(runs -> put("--runs", Math.max(1, runs)));
        config.number("LEARN_RATE").ifPresent(rate -> put("--lr", rate));
        config.number("WEIGHT_DECAY").ifPresent(decay -> put("--weight-decay", decay));
        config.number("DROP_RATE").ifPresent(rate -> put("--dropout", rate));
        config.integer("DECAY_EPOCH").filter(epochs -> epochs > 0).ifPresent(epochs -> {
            put("--lr-decay", config.number("DECAY_RATE").orElse(1.0));
            put("--lr-decay-every", epochs);
        });
    }

    private void batches() {
        put("--sampler", "neighbor");
        config.text("BATCH_TYPE")
                .ifPresent(type -> put(
                        "--selection",
                        switch (type.toLowerCase(Locale.ROOT)) {
                            case "shuffle" -> "random";
                            case "random" -> "independent";
                            case "sequence" -> "sequence";
                            case "metis" -> "cluster";
                            default ->
                                throw config.error(
                                        "BATCH_TYPE", "is not supported (use shuffle, random, sequence or metis)");
                        }));
        Optional<Integer> size = config.integer("BATCH_SIZE");
        size.ifPresent(first -> put("--batch-size", first));
        List<Integer> sizes = config.integers("BATCH_SIZE_VEC");
        if (!sizes.isEmpty()) {
            positive("BATCH_SWITCH_TIME")
                    .ifPresent(seconds ->
                            schedule("--batch-size", sizes, "BATCH_SWITCH_TIME", "--switch-seconds", seconds));
            positive("BATCH_SWITCH_ACC")
                    .ifPresent(epochs -> schedule(
                            "--batch-size",
                            Stream.concat(size.stream(), sizes.stream()).toList(),
                            "BATCH_SWITCH_ACC",
                            "--switch-plateau",
                            epochs.intValue()));
        }
    }

    private void neighbors() {
        positive("SAMPLE_RATE").ifPresent(rate -> put("--rate", rate));
        List<Double> rates = config.numbers("SAMPLE_RATE_VEC");
        positive("SAMPLE_SWITCH_TIME")
                .filter(_ -> !rates.isEmpty())
                .ifPresent(seconds -> schedule("--rate", rates, "SAMPLE_SWITCH_TIME", "--switch-seconds", seconds));
        List<Integer> fanouts = options.containsKey("--rate")
                ? Collections.nCopies(
                        config.widths().size() - 1,
                        config.integer("LOWER_FANOUT").orElse(0))
                : config.integers("FANOUT");
        if (!fanouts.isEmpty()) {
            put("--fanout", fanouts);
        }
        if (config.integers("VALFANOUT").stream().anyMatch(fanout -> fanout >= 0)) {
            notes.add("VALFANOUT is not used: scores are exact, on all edges.");
        }
    }

    /** One rule moves both lists. */
    private void schedule(String option, List<?> values, String key, String rule, Object when) {
        put(option, values);
        if (values.size() > 1) {
            boolean conflicts = options.entrySet().stream()
                    .anyMatch(earlier -> earlier.getKey().startsWith("--switch")
                            && !earlier.equals(Map.entry(rule, Spelling.ofValue(when))));
            if (conflicts) {
                throw config.error(key, "is a second rule for switching, which is not supported (keep one)");
            }
            put(rule, when);
        }
    }

    private void store(boolean hasBus) {
        if (!hasBus) {
            notes.add(
                    "MODE and the CACHE keys are not used, as only the cuda device has such transfers. They do not change the result.");
            return;
        }
        config.text("MODE").ifPresent(mode -> {
            put("--transfer", mode.equals("explicit") ? "extract" : "zero-copy");
            put(
                    "--pipeline",
                    switch (mode) {
                        case "explicit", "zerocopy", "unified" -> "none";
                        case "pipelineS" -> "sampling";
                        case "pipeline" -> config.integer("PIPELINES").orElse(3) > 1 ? "all" : "none";
                        default ->
                            throw config.error(
                                    "MODE", "is none of explicit, zerocopy, unified, pipelineS and pipeline");
                    });
        });
        switch (config.text("CACHE_TYPE").orElse("none")) {
            case "none" -> put("--cache", 0);
            case "rate" -> put("--cache", config.number("CACHE_RATE").orElse(0.0));
            case "gpu_memory" -> {}
            default -> throw config.error("CACHE_TYPE", "is none of none, rate and gpu_memory");
        }
        config.text("CACHE_POLICY")
                .filter(policy -> !policy.equals("none"))
                .ifPresent(policy -> put(
                        "--cache-ranking",
                        switch (policy) {
                            case "sample" -> "presample";
                            case "degree", "random" -> policy;
                            default -> throw config.error("CACHE_POLICY", "is none of degree, sample and random");
                        }));
    }

    /** NeutronBench switches a key off with 0 or -1. */
    private Optional<Double> positive(String key) {
        return config.number(key).filter(value -> value > 0);
    }

    private void put(String option, Object value) {
        options.put(option, Spelling.ofValue(value));
    }
}
