package io.gyre.kernels.bits;

import io.gyre.kernels.quantize.Coding;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * Codes as bytes, for the int8 tensor cores. They lie as a single plane would, each word of 32 codes grown to a whole
 * step: byte i of its word j is the code at position 8i + j. Both operands agree on this order, so sums are the same.
 */
final class Bytes {
    static final int ONES = 0x01010101;

    private Bytes() {}

    static boolean canWiden(Layout layout) {
        return (long) layout.bands() * Math.ceilDiv(layout.depth(), 32) * Layout.STEP < Buffer.LONGEST;
    }

    static Layout layout(Layout planes) {
        return new Layout(
                planes.lines(), Math.ceilDiv(planes.depth(), 32) * Layout.STEP, Coding.unsigned(1), planes.left());
    }

    static Buffer newBuffer(Layout planes) {
        return Buffer.scratch(Element.INT, layout(planes).words());
    }

    static Task widening(Planes planes, Buffer bytes) {
        Layout layout = planes.layout();
        return Task.loop(
                Bytes.class,
                "widen",
                bytes.length() / 2,
                planes.words(),
                bytes,
                layout.depth(),
                layout.bits(),
                layout(layout).steps(),
                layout.left());
    }

    /** An item is the two words that one lane holds of one line. */
    static void widen(int first, int count, int[] planes, int[] bytes, int depth, int bits, int steps, boolean left) {
        for (@Parallel int t = 0; t < count; t++) {
            int item = first + t;
            int line = (item >>> 6) / steps * Layout.BAND + ((item >>> 3) & 7) + 8 * (item & 1);
            int even = 0;
            int odd = 0;
            for (int plane = 0; plane < bits; plane++) {
                int word = planes[Layout.index(line, plane, (item >>> 6) % steps, depth, bits, left)] >>> (item & 6);
                even |= (word & ONES) << plane;
                odd |= ((word >>> 1) & ONES) << plane;
            }
            int at = left ? 2 * item - (item & 1) : 2 * item;
            bytes[at] = even;
            bytes[at + (left ? 2 : 1)] = odd;
        }
    }
}
