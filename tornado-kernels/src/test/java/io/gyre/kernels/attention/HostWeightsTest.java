package io.gyre.kernels.attention;

import static org.junit.jupiter.api.Assertions.assertEquals;

import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.FloatRange;
import net.jqwik.api.constraints.Scale;

class HostWeightsTest {
    @Property(seed = "1", tries = 5000)
    void theExponentialHasAFloatsPrecision(@ForAll @FloatRange(min = -87, max = 0) @Scale(5) float x) {
        assertEquals(1, HostWeights.exp(x) / Math.exp(x), 4e-7);
    }

    @Example
    void itsEndsAreExactAndANaNStays() {
        assertEquals(1f, HostWeights.exp(0));
        assertEquals(0f, HostWeights.exp(-1e30f));
        assertEquals(0f, HostWeights.exp(Float.NEGATIVE_INFINITY));
        assertEquals(Float.NaN, HostWeights.exp(Float.NaN));
    }
}
