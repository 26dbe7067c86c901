package io.gyre.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.gyre.kernels.Engine;
import io.gyre.models.files.Chart;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Results go to standard output, as text or JSON; all else to standard error. */
final class Console {
    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    @Option(names = "--json", description = "Print results as one JSON object a line.")
    boolean json;

    void result(String text, Consumer<ObjectNode> fields) {
        if (!json) {
            text(text);
            return;
        }
        ObjectNode object = JsonNodeFactory.instance.objectNode();
        fields.accept(object);
        // JSON has no NaN, which stands for a score that the data does not define.
        object.properties().stream()
                .filter(field -> field.getValue().isNumber()
                        && Double.isNaN(field.getValue().doubleValue()))
                .forEach(field -> field.setValue(object.nullNode()));
        command.commandLine().getOut().println(object);
    }

    void wrote(Path file, int nodes, Engine.Identity used) {
        result(
                format("wrote %,d nodes to %s, device %s", nodes, file, EngineOptions.describe(used)),
                fields ->
                        fields.put("device", used.device()).put("nodes", nodes).put("out", file.toString()));
    }

    /** In columns, or as an object for each row. */
    void table(List<String> columns, List<List<Object>> rows) {
        List<List<String>> cells = Stream.concat(
                        Stream.of(columns),
                        rows.stream().map(row -> row.stream().map(Console::cell).toList()))
                .toList();
        String pattern = IntStream.range(0, columns.size())
                .mapToObj(column -> (column == 0 ? "%-" : "%")
                        + cells.stream()
                                .mapToInt(row -> row.get(column).length())
                                .max()
                                .orElseThrow() + "s")
                .collect(Collectors.joining("  "));
        text(format(pattern, columns.toArray()));
        ObjectMapper mapper = new ObjectMapper();
        IntStream.range(0, rows.size())
                .forEach(row -> result(
                        format(pattern, cells.get(row + 1).toArray()),
                        fields -> IntStream.range(0, columns.size())
                                .forEach(column -> fields.set(
                                        columns.get(column),
                                        mapper.valueToTree(rows.get(row).get(column))))));
    }

    private static String cell(Object value) {
        return switch (value) {
            case Double number -> number.isNaN() ? "-" : format("%,.3f", number);
            case Number whole -> format("%,d", whole);
            default -> value.toString();
        };
    }

    /** Draws it if this host can, and says which. */
    void plot(Chart chart, Path file) {
        note(
                chart.write(file)
                        ? "The plot is in " + file + "."
                        : "There is no plot: this host cannot draw text (install fontconfig and a font).");
    }

    /** Prints something that has no JSON form. */
    void text(String text) {
        if (!json) {
            command.commandLine().getOut().println(text);
        }
    }

    void note(String text) {
        command.commandLine().getErr().println(text);
    }

    Progress progress(String task, long steps) {
        return new Progress(task, steps, command.commandLine().getErr());
    }

    /** Does work of unknown length, under a progress bar if it turns out to be long. */
    <T> T busy(String task, Supplier<T> work) {
        try (Progress _ = progress(task, Progress.UNKNOWN)) {
            return work.get();
        }
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
