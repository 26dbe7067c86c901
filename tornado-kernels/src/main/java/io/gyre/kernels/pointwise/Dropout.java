package io.gyre.kernels.pointwise;

import io.gyre.kernels.Keys;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;

/**
 * Which elements dropout keeps: a hash of the seed, the step, the site, the row and the column. So every device and
 * variant draws the same mask, and the backward pass can draw it again instead of storing it.
 *
 * @param site tells apart the places in a model where dropout is applied
 * @param random two ints on the device: the seed and the step
 * @param nodes the number as loaded of each row's node, which is what is hashed; absent if rows are in that order
 */
public record Dropout(float rate, int site, Buffer random, Buffer nodes) {
    public static final Dropout NONE = new Dropout(0, 0, Buffer.constant(new int[2]));

    public Dropout {
        if (!(rate >= 0 && rate < 1)) {
            throw new IllegalArgumentException("the dropout rate is " + rate + ", not from 0 to below 1");
        }
        random.require("random", Element.INT, 2);
    }

    public Dropout(float rate, int site, Buffer random) {
        this(rate, site, random, Buffer.NO_INTS);
    }

    /** What kept elements are multiplied by. */
    public float scale() {
        return 1 / (1 - rate);
    }

    /** An element is dropped if its 24-bit draw is below this. */
    int threshold() {
        return Math.round(rate * (1 << 24));
    }

    static int draw(int rowKey, int column) {
        return Keys.draw(rowKey, column) >>> 8;
    }
}
