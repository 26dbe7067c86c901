package io.gyre.kernels.bits;

import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/** A matrix of codes on a device, as bit planes. */
public record Planes(Buffer words, Layout layout) {
    public Planes {
        words.require("words", Element.INT, layout.words());
    }

    /** Packs codes on the host, into a constant. {@code fill} is asked for the codes of each line, by several threads. */
    public static Planes of(Layout layout, ObjIntConsumer<int[]> fill) {
        int[] words = (int[]) Buffer.state(Element.INT, layout.words()).hostArray();
        IntStream.range(0, layout.bands()).parallel().forEach(band -> {
            int[] codes = new int[layout.depth()];
            for (int line = band * Layout.BAND; line < Math.min(layout.lines(), (band + 1L) * Layout.BAND); line++) {
                fill.accept(codes, line);
                Packing.line(codes, layout.depth(), words, line, layout);
            }
        });
        return new Planes(Buffer.constant(words), layout);
    }

    /** One code of a constant. */
    public int code(int line, int position) {
        return layout.code(words.constantInts(), line, position);
    }
}
