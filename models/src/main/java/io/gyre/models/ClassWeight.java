package io.gyre.models;

import io.gyre.graph.InputException;
import java.util.Map;

/** How much each class counts in the loss. With multiple labels, it is how much a node counts for having each. */
public sealed interface ClassWeight {
    /** Every training node counts the same. */
    static ClassWeight none() {
        return new Given(Map.of());
    }

    /** Every class counts the same, however few its training nodes. */
    static ClassWeight balanced() {
        return new Balanced();
    }

    /** By the names of the classes. Others weigh 1. */
    static ClassWeight of(Map<String, Double> weights) {
        return new Given(weights);
    }

    /** See {@link #balanced}. */
    record Balanced() implements ClassWeight {}

    /** See {@link #of}. */
    record Given(Map<String, Double> weights) implements ClassWeight {
        public Given {
            weights = Map.copyOf(weights);
            weights.forEach((name, weight) -> {
                if (!(weight > 0 && Double.isFinite(weight))) {
                    throw new InputException(
                            "--class-weight gives \"" + name + "\" " + weight + " (use a number above 0)");
                }
            });
        }
    }
}
