package io.gyre.cli;

import io.gyre.graph.Dataset;
import io.gyre.graph.InputException;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.Spelling;
import io.gyre.graph.Split;
import io.gyre.graph.output.Csv;
import io.gyre.graph.partition.Partition;
import io.gyre.graph.partition.Partitioner;
import io.gyre.models.PartCosts;
import io.gyre.models.Sampler;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "partition", description = "Cut the graph into balanced parts, with few edges between them.")
final class PartitionCommand implements Runnable {
    @Option(names = "--parts", required = true, paramLabel = "P", description = "How many parts.")
    int parts;

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "A CSV file of id and part.")
    Path out;

    @Option(
            names = "--method",
            paramLabel = "METHOD",
            description =
                    "metis (the default), which balances nodes; or hash, metis-v, metis-ve, metis-vet, stream-v or stream-b, which balance the split.")
    Partitioner method = Partitioner.METIS;

    @Option(
            names = "--costs",
            paramLabel = "FILE",
            description =
                    "Also write each part's computation, communication and memory in an epoch of sampled training, as CSV.")
    Optional<Path> costs;

    @Option(
            names = "--fanout",
            split = ",",
            paramLabel = "N",
            description =
                    "That training's neighbours at each hop. The streaming methods go as many hops (default: 25,10).")
    List<Integer> fanouts = new ArrayList<>();

    @Option(names = "--batch-size", paramLabel = "N", description = "Its nodes in a batch (default: 1024).")
    int batchSize = Sampler.neighbor().batchSize();

    @Option(names = "--seed", paramLabel = "S", description = "The same seed gives the same parts (default: 0).")
    long seed;

    @Mixin
    DataOptions dataOptions;

    @Mixin
    Console console;

    @Override
    public void run() {
        Stream.concat(Stream.of(out), costs.stream()).forEach(file -> Outputs.checkFile(file, dataOptions.paths()));
        if (costs.filter(file -> file.toAbsolutePath()
                        .normalize()
                        .equals(out.toAbsolutePath().normalize()))
                .isPresent()) {
            throw new InputException("--costs and --out name the same file");
        }
        Sampler.Neighbor sampler = new Sampler.Neighbor(fanouts, 0, batchSize);
        int hops = fanouts.isEmpty() ? 2 : fanouts.size();
        boolean usesSplit = method.usesSplit() || costs.isPresent();
        Dataset data = dataOptions.open(LoadOptions.defaults().withLabelled(usesSplit), console);
        Split split = split(data, usesSplit);
        long start = System.nanoTime();
        Partition partition =
                console.busy("partitioning", () -> method.partition(data.graph(), split, hops, parts, seed));
        double seconds = (System.nanoTime() - start) / 1e9;
        int nodes = data.graph().nodes();
        Csv.write(out, List.of("id", "part"), nodes, node ->
                new Object[] {data.ids().get(node), partition.part(node)});
        costs.ifPresent(file -> {
            List<PartCosts> each =
                    console.busy("sampling", () -> PartCosts.of(data, split.train(), partition, sampler, hops));
            Csv.write(
                    file,
                    PartCosts.COLUMNS,
                    parts,
                    part -> each.get(part).cells().toArray());
        });
        console.result(
                Console.format(
                        "wrote %,d nodes in %,d parts to %s: edge cut %,d, imbalance %.3f, %.2f s",
                        nodes, parts, out, partition.edgeCut(), partition.imbalance(), seconds),
                json -> json.put("method", Spelling.of(method))
                        .put("nodes", nodes)
                        .put("parts", parts)
                        .put("edgeCut", partition.edgeCut())
                        .put("imbalance", partition.imbalance())
                        .put("seconds", seconds)
                        .put("out", out.toString()));
    }

    private Split split(Dataset data, boolean matters) {
        Split split = data.splitOr(seed);
        boolean unlabelled = split.train().length == 0;
        if (matters && (unlabelled || data.split().isEmpty())) {
            console.note(
                    unlabelled
                            ? "The data has no labelled training nodes, so all of its nodes count as such."
                            : Training.RANDOM_SPLIT);
        }
        return unlabelled
                ? Split.training(IntStream.range(0, data.graph().nodes()).toArray())
                : split;
    }
}
