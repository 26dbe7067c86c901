package io.gyre.cli;

import io.gyre.graph.Dataset;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.output.Csv;
import io.gyre.graph.partition.Partition;
import io.gyre.graph.partition.Partitioner;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "partition", description = "Cut the graph into parts of equal size, with few edges between them.")
final class PartitionCommand implements Runnable {
    @Option(names = "--parts", required = true, paramLabel = "P", description = "How many parts.")
    int parts;

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "A CSV file of id and part.")
    Path out;

    @Option(names = "--method", paramLabel = "metis", description = "The partitioner (default: metis).")
    Partitioner method = Partitioner.METIS;

    @Option(names = "--seed", paramLabel = "S", description = "The same seed gives the same parts (default: 0).")
    long seed;

    @Mixin
    DataOptions dataOptions;

    @Mixin
    Console console;

    @Override
    public void run() {
        Outputs.checkFile(out, dataOptions.paths());
        Dataset data = dataOptions.open(LoadOptions.defaults().withLabelled(false), console);
        long start = System.nanoTime();
        Partition partition = console.busy("partitioning", () -> method.partition(data.graph(), parts, seed));
        double seconds = (System.nanoTime() - start) / 1e9;
        int nodes = data.graph().nodes();
        Csv.write(out, List.of("id", "part"), nodes, node ->
                new Object[] {data.ids().get(node), partition.part(node)});
        console.result(
                Console.format(
                        "wrote %,d nodes in %,d parts to %s: edge cut %,d, imbalance %.3f, %.2f s",
                        nodes, parts, out, partition.edgeCut(), partition.imbalance(), seconds),
                json -> json.put("method", Choices.spelling(method))
                        .put("nodes", nodes)
                        .put("parts", parts)
                        .put("edgeCut", partition.edgeCut())
                        .put("imbalance", partition.imbalance())
                        .put("seconds", seconds)
                        .put("out", out.toString()));
    }
}
