package io.gyre.models.tensor;

import io.gyre.kernels.bits.Codes;
import io.gyre.kernels.bits.Layout;
import io.gyre.kernels.bits.Quantize;
import io.gyre.kernels.quantize.Coding;
import io.gyre.models.tensor.Tracer.Trace;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import java.util.HashMap;
import java.util.Map;

/** Quantizes each weight matrix once, in one task graph, for the integer products that run after it. */
public final class PackedWeights {
    private final Trace trace;
    private final int bits;
    private final Map<Tensor, Packed> packed = new HashMap<>();

    public PackedWeights(Trace trace, int bits) {
        this.trace = trace;
        this.bits = bits;
    }

    Packed of(Tensor weights) {
        return packed.computeIfAbsent(weights, this::pack);
    }

    private Packed pack(Tensor weights) {
        Coding coding = Coding.symmetric(bits);
        Buffer planes = Buffer.state(
                Element.INT,
                Layout.ofColumns(weights.columns(), weights.rows(), coding).words());
        Buffer units = trace.keep(Rounded.columnUnits(weights, bits));
        Codes codes = new Codes(weights.rows(), weights.columns(), coding, false, units, planes, Buffer.NO_INTS);
        trace.add(new Quantize(trace.compute(weights), codes));
        return Packed.stored(codes);
    }
}
