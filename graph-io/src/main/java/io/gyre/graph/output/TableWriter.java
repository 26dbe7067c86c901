package io.gyre.graph.output;

import io.gyre.graph.Column;
import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import io.gyre.graph.Labels;
import io.gyre.graph.NodeIds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A data set as the tables that Gyre reads. */
final class TableWriter {
    private TableWriter() {}

    /** The edges, the nodes, and for multiple labels a table of those. */
    static List<OutputFile.Content> of(Dataset data) {
        List<OutputFile.Content> tables = new ArrayList<>(List.of(edges(data.graph(), data.ids()), nodes(data)));
        if (data.labels() instanceof Labels.Multi multi) {
            List<Column> columns = multi.names().stream().map(Column::ofNumbers).toList();
            tables.add(Csv.of(
                    List.of("id"),
                    node -> List.of(data.ids().get(node)),
                    Features.ofCells(data.graph().nodes(), columns, multi.values())));
        }
        return tables;
    }

    /** An undirected graph lists each edge once, unless its two directions differ in weight. */
    private static OutputFile.Content edges(Graph graph, NodeIds ids) {
        float[] weights = graph.weights();
        boolean once = !graph.directed() && graph.symmetric();
        return Csv.of(
                List.of("source", "target", "weight").subList(0, weights == null ? 2 : 3),
                () -> IntStream.range(0, graph.nodes())
                        .boxed()
                        .flatMap(target -> IntStream.range(graph.offsets()[target], graph.offsets()[target + 1])
                                .filter(edge -> !once || graph.sources()[edge] <= target)
                                .mapToObj(edge -> weights == null
                                        ? new Object[] {ids.get(graph.sources()[edge]), ids.get(target)}
                                        : new Object[] {ids.get(graph.sources()[edge]), ids.get(target), weights[edge]
                                        })));
    }

    private static OutputFile.Content nodes(Dataset data) {
        Map<String, IntFunction<String>> own = new LinkedHashMap<>(Map.of("id", data.ids()::get));
        if (data.labels() instanceof Labels.Classes single) {
            own.put("label", node -> single.known(node) ? single.names().get(single.classes()[node]) : "");
        }
        data.split().ifPresent(split -> {
            String[] parts = new String[data.graph().nodes()];
            Arrays.fill(parts, "");
            Map.of("train", split.train(), "valid", split.valid(), "test", split.test())
                    .forEach((part, nodes) -> Arrays.stream(nodes).forEach(node -> parts[node] = part));
            own.put("split", node -> parts[node]);
        });
        data.features().names().stream()
                .filter(name -> List.of("id", "label", "split").contains(name.toLowerCase(Locale.ROOT)))
                .findFirst()
                .ifPresent(name -> {
                    throw new InputException("the feature \"" + name
                            + "\" would be read back in another role (rename it, or leave it out with --ignore)");
                });
        return Csv.of(
                List.copyOf(own.keySet()),
                node -> own.values().stream().map(cell -> cell.apply(node)).toList(),
                data.features());
    }
}
