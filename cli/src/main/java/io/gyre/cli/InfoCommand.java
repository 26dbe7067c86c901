package io.gyre.cli;

import io.gyre.graph.Dataset;
import io.gyre.graph.Graph;
import io.gyre.graph.Labels;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.Split;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "info", description = "Describe a data set.")
final class InfoCommand implements Runnable {
    @Mixin
    DataOptions dataOptions;

    @Mixin
    Console console;

    @Override
    public void run() {
        Dataset data = dataOptions.open(LoadOptions.defaults(), console);
        Graph graph = data.graph();
        Labels labels = data.labels();
        Split split = data.splitOr(0);
        boolean drawn = data.split().isEmpty() && split.train().length > 0;
        Roles roles = new Roles(data);
        console.result(
                Console.format(
                        """
                        %s
                          nodes       %,d
                          edges       %,d directed entries (%s, %s)
                          self loops  %,d
                          features    %,d
                          classes     %,d%s
                          split       %,d train, %,d valid, %,d test%s%s""",
                        data.name(),
                        graph.nodes(),
                        graph.edges(),
                        data.options().directed() ? "directed" : "undirected",
                        graph.weights() != null ? "weighted" : "unweighted",
                        graph.selfLoops(),
                        data.features().columns(),
                        labels.names().size(),
                        labels instanceof Labels.Multi ? " (multi-label)" : "",
                        split.train().length,
                        split.valid().length,
                        split.test().length,
                        drawn ? " (none is given, so training draws one by its seed)" : "",
                        roles.text()),
                json -> roles.addTo(json.put("name", data.name())
                        .put("nodes", graph.nodes())
                        .put("edges", graph.edges())
                        .put("selfLoops", graph.selfLoops())
                        .put("directed", data.options().directed())
                        .put("weighted", graph.weights() != null)
                        .put("features", data.features().columns())
                        .put("classes", labels.names().size())
                        .put("multiLabel", labels instanceof Labels.Multi)
                        .put("train", split.train().length)
                        .put("valid", split.valid().length)
                        .put("test", split.test().length)
                        .put("splitGiven", data.split().isPresent())));
    }
}
