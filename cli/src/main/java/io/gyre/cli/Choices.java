package io.gyre.cli;

import io.gyre.bench.Batches;
import io.gyre.graph.LoadOptions;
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
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import picocli.CommandLine;

/** Enum constants as people type them: {@code roc-auc} for {@code ROC_AUC}. */
final class Choices {
    private Choices() {}

    static void register(CommandLine command) {
        register(command, Model.Kind.class);
        register(command, Metric.class);
        register(command, EngineOptions.Kernels.class);
        register(command, SamplerOptions.Kind.class);
        register(command, Partitioner.class);
        register(command, Scale.class);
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

    static String spelling(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static <E extends Enum<E>> void register(CommandLine command, Class<E> type) {
        command.registerConverter(
                type,
                typed -> Arrays.stream(type.getEnumConstants())
                        .filter(constant -> spelling(constant).equalsIgnoreCase(typed.replace('_', '-')))
                        .findAny()
                        .orElseThrow(() -> new CommandLine.TypeConversionException("'" + typed + "' is none of "
                                + Arrays.stream(type.getEnumConstants())
                                        .map(Choices::spelling)
                                        .collect(Collectors.joining(", ")))));
    }
}
