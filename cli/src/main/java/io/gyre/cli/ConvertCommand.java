package io.gyre.cli;

import io.gyre.graph.Dataset;
import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.output.Conversion;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "convert",
        description = "Write a data set in Gyre's own format, which opens at once, or for other tools.")
final class ConvertCommand implements Runnable {
    @Option(
            names = "--out",
            required = true,
            paramLabel = "PATH",
            description = "A file such as graph.gyre; for tables a folder; for indptr the name before the two endings.")
    Path out;

    @Option(names = "--to", paramLabel = "gyre|tables|indptr", description = "The form to write (default: gyre).")
    Optional<Conversion> form;

    @Option(names = "--overwrite", description = "Replace files that are there.")
    boolean overwrite;

    @Mixin
    DataOptions dataOptions;

    @Mixin
    Console console;

    @Override
    public void run() {
        if (form.isEmpty()
                && out.toString()
                        .matches("(?i).*\\.([ct]sv|txt|gz|np[yz]|parquet|mtx|graph|metis|edge|indptr|indices)")) {
            throw new InputException(
                    out + ": is named like another format (end it in .gyre, or choose a form with --to)");
        }
        Conversion conversion = form.orElse(Conversion.GYRE);
        List<Path> files = conversion.files(out);
        files.forEach(file -> Outputs.checkFile(file, dataOptions.paths()));
        if (!overwrite) {
            Outputs.checkAbsent(files.stream());
        }
        Dataset data = dataOptions.open(LoadOptions.defaults(), console);
        console.busy("writing", () -> {
            conversion.write(data, out);
            return out;
        });
        if (conversion == Conversion.INDPTR) {
            console.note(
                    "These files hold only the edges, between nodes that are numbered from 0 in the data's order.");
        }
        Graph graph = data.graph();
        console.result(
                Console.format("wrote %,d nodes and %,d directed entries to %s", graph.nodes(), graph.edges(), out),
                json -> json.put("nodes", graph.nodes())
                        .put("edges", graph.edges())
                        .put("out", out.toString()));
    }
}
