package io.gyre.bench;

import java.util.Map;
import java.util.OptionalDouble;

/**
 * One variant on one input, beside the peer. Times are medians over JMH's iterations, for one call.
 *
 * @param error the largest against the definition, as {@link io.gyre.kernels.VariantCheck} measures it
 * @param prepareMillis the time that the variant took, once, to prepare its own layout on the host
 * @param tops 10^12 multiplications and additions a second, for products
 * @param details further figures, by their names in the JSON
 */
public record Measurement(
        String suite,
        String input,
        String variant,
        String device,
        String card,
        double micros,
        double error,
        double prepareMillis,
        String peer,
        double peerMicros,
        OptionalDouble tops,
        Map<String, Double> details) {
    public double speedup() {
        return peerMicros / micros;
    }
}
