package io.gyre.cli;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.output.Csv;
import io.gyre.graph.output.Npy;
import io.gyre.kernels.Engine;
import io.gyre.models.Propagation;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "propagate", description = "Spread the features over the graph, as SGC and SIGN need.")
final class PropagateCommand implements Runnable {
    @Option(
            names = "--out",
            required = true,
            paramLabel = "FILE",
            description = "A CSV file, with the ids first; or a .npy file.")
    Path out;

    @Option(
            names = "--aggregate",
            paramLabel = "sum|mean|gcn",
            description = "How to combine the neighbours (default: gcn).")
    Propagation aggregate = Propagation.GCN;

    @Option(names = "--hops", paramLabel = "N", description = "How often (default: 1).")
    int hops = 1;

    @Mixin
    DataOptions dataOptions;

    @Mixin
    EngineOptions engineOptions;

    @Mixin
    Console console;

    @Override
    public void run() {
        Outputs.checkFile(out, dataOptions.paths());
        engineOptions.use(console, engine -> {
            Dataset data = dataOptions.open(LoadOptions.defaults().withLabelled(false), console);
            console.busy("propagating", () -> write(data, engine));
            console.wrote(out, data.graph().nodes(), engine.identity());
        });
    }

    private Path write(Dataset data, Engine engine) {
        Features spread = aggregate.apply(engine, data, hops);
        if (out.toString().endsWith(".npy")) {
            Npy.write(out, spread.values(), spread.rows(), spread.columns());
        } else {
            Csv.write(out, data.ids(), spread);
        }
        return out;
    }
}
