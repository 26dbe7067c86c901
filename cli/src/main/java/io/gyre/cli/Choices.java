package io.gyre.cli;

import io.gyre.bench.Batches;
import io.gyre.bench.study.Study;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.Spelling;
import io.gyre.graph.output.Conversion;
import io.gyre.graph.partition.Partitioner;
import io.gyre.kernels.Precision;
import io.gyre.models.ClassWeight;
import io.gyre.models.FeatureStore;
import io.gyre.models.Metric;
import io.gyre.models.Model;
import io.gyre.models.Preset;
import io.gyre.models.Propagation;
import io.gyre.models.Scale;
import io.gyre.models.Selection;
import java.util.Arrays;
import java.util.stream.Collectors;
import picocli.CommandLine;

/** Reads enum constants in their {@link Spelling}. */
final class Choices {
    private Choices() {}

    static void register(CommandLine command) {
        register(command, Model.Kind.class);
        register(command, Metric.class);
        register(command, EngineOptions.Kernels.class);
        register(command, SamplerOptions.Kind.class);
        register(command, Partitioner.class);
        register(command, Scale.class);
        register(command, Selection.class);
        register(command, Study.class);
        register(command, Conversion.class);
        register(command, FeatureStore.Mode.class);
        register(command, FeatureStore.Ranking.class);
        register(command, FeatureStore.Pipeline.class);
        register(command, Batches.Technique.class);
        register(command, Preset.class);
        register(command, Precision.class);
        register(command, Propagation.class);
        register(command, LoadOptions.UnknownNodes.class);
        register(command, LoadOptions.Decimal.class);
        command.registerConverter(ClassWeight.class, new ClassWeights());
    }

    private static <E extends Enum<E>> void register(CommandLine command, Class<E> type) {
        command.registerConverter(
                type,
                typed -> Arrays.stream(type.getEnumConstants())
                        .filter(constant -> Spelling.of(constant).equalsIgnoreCase(typed.replace('_', '-')))
                        .findAny()
                        .orElseThrow(() -> new CommandLine.TypeConversionException("'" + typed + "' is none of "
                                + Arrays.stream(type.getEnumConstants())
                                        .map(Spelling::of)
                                        .collect(Collectors.joining(", ")))));
    }
}
