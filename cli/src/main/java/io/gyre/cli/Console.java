package io.gyre.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.gyre.kernels.Engine;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Supplier;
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

    void wrote(Path file, int nodes, Engine engine) {
        result(
                format("wrote %,d nodes to %s, device %s", nodes, file, EngineOptions.describe(engine)),
                fields -> fields.put("device", engine.device().name())
                        .put("nodes", nodes)
                        .put("out", file.toString()));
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
