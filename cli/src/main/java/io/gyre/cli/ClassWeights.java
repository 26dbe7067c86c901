package io.gyre.cli;

import io.gyre.graph.InputException;
import io.gyre.models.ClassWeight;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine;

/** A {@link ClassWeight} as people type it: {@code none}, {@code balanced} or {@code fraud=10,honest=1}. */
final class ClassWeights implements CommandLine.ITypeConverter<ClassWeight> {
    @Override
    public ClassWeight convert(String typed) {
        return switch (typed.toLowerCase(Locale.ROOT)) {
            case "none" -> ClassWeight.none();
            case "balanced" -> ClassWeight.balanced();
            default -> {
                Map<String, Double> weights = new HashMap<>();
                for (String pair : typed.split(",", -1)) {
                    int sign = pair.lastIndexOf('=');
                    String weight = pair.substring(sign + 1).strip();
                    if (sign < 0
                            || !weight.matches("(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?")
                            || weights.put(pair.substring(0, sign).strip(), Double.valueOf(weight)) != null) {
                        throw new CommandLine.TypeConversionException("'" + typed
                                + "' is not none, balanced, or classes with a weight each, such as fraud=10,honest=1");
                    }
                }
                try {
                    yield ClassWeight.of(weights);
                } catch (InputException e) {
                    throw new CommandLine.TypeConversionException(String.valueOf(e.getMessage()));
                }
            }
        };
    }
}
