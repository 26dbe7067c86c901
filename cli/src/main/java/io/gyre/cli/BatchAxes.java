package io.gyre.cli;

import io.gyre.bench.Batches;
import io.gyre.graph.InputException;
import io.gyre.models.Model;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** What the suites that sample are run over. */
final class BatchAxes {
    @Option(
            names = "--model",
            split = ",",
            paramLabel = "M",
            description = "For sampled-epoch: gcn (the default), sage, gin or gat.")
    List<Model.Kind> models = new ArrayList<>();

    @Option(
            names = "--batch-size",
            split = ",",
            paramLabel = "N",
            description = "For the suites that sample: the seeds of a batch (default: 8000).")
    List<Integer> sizes = new ArrayList<>();

    @Option(
            names = "--fanout",
            paramLabel = "N,N",
            description =
                    "For the suites that sample: the fan-out of each hop, the seeds' first (default: 15,10,5). May be repeated.")
    List<String> fanouts = new ArrayList<>();

    @Option(
            names = "--cache",
            paramLabel = "SHARE",
            description = "For sampled-epoch: keep the features on the host, and cache this share of them.")
    Optional<Double> cache;

    @Option(
            names = "--without",
            split = ",",
            paramLabel = "T",
            description = "For sampled-epoch: one row with fused-map, memory-aware or match switched off.")
    List<Batches.Technique> without = new ArrayList<>();

    Batches batches() {
        return new Batches(models, sizes, fanouts.stream().map(BatchAxes::hops).toList(), cache, without);
    }

    private static List<Integer> hops(String list) {
        if (!list.matches("-?\\d{1,9}(,-?\\d{1,9}){0,127}")) {
            throw new InputException(
                    "--fanout is \"" + list + "\" (use numbers with commas between them, such as 25,10)");
        }
        return Stream.of(list.split(",", -1)).map(Integer::valueOf).toList();
    }
}
