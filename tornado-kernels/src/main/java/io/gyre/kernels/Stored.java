package io.gyre.kernels;

import io.gyre.ptx.Halves;
import io.gyre.ptx.Memory;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;

/**
 * A matrix as a warp kernel finds it: as floats, or as pairs of 16-bit floats that share a unit.
 *
 * @param unit one float: the power of two that a 16-bit 1 stands for; absent for floats
 */
public record Stored(Buffer words, Buffer unit, Form form) {
    /** The 16-bit floats in the widest access. A row of them starts at a multiple of this. */
    public static final int RUN = 8;

    /**
     * What a kernel is specialised on.
     *
     * @param stride the words from one row to the next
     */
    public record Form(boolean present, boolean half, int stride) {
        /** The columns in a word. */
        public int density() {
            return half ? 2 : 1;
        }
    }

    public static Stored floats(Buffer values, int columns) {
        return new Stored(values, Buffer.NO_FLOATS, new Form(values.isPresent(), false, columns));
    }

    /** New scratch for a matrix in 16 bits. */
    public static Stored halves(int rows, int stride) {
        return new Stored(Buffer.scratch(Element.FLOAT, (long) rows * stride), newUnit(), new Form(true, true, stride));
    }

    /** It lasts from run to run, as the first guess of the next. */
    static Buffer newUnit() {
        return Buffer.state(new float[] {1});
    }

    public boolean isHalf() {
        return form.half;
    }

    /** A lane's run of a row that is {@code width} wide, with zeros after its end, and for an absent matrix. */
    public static float[] load(int length, float[] words, float[] unit, Form form, int row, int column, int width) {
        float[] run = new float[length];
        int start = row * form.stride();
        if (form.half()) {
            float[] pairs = new float[length / 2];
            Runs.load(pairs, words, start + (column >> 1), (width - column) >> 1, form.stride());
            for (int i = 0; i < pairs.length; i++) {
                run[2 * i] = Halves.low(pairs[i]) * unit[0];
                run[2 * i + 1] = Halves.high(pairs[i]) * unit[0];
            }
        } else if (form.present()) {
            Runs.load(run, words, start + column, width - column, form.stride());
        }
        return run;
    }

    /** Stores a {@link #RUN} of values, which are in the matrix's unit, as 16-bit floats. */
    public static void storeHalves(float[] words, Form form, int row, int column, float[] run) {
        float[] pairs = new float[RUN / 2];
        for (int i = 0; i < pairs.length; i++) {
            pairs[i] = Halves.pack(run[2 * i], run[2 * i + 1]);
        }
        Memory.store4(words, row * form.stride() + (column >> 1), pairs);
    }

    /** The element so many after the word {@code start}, in the matrix's unit. */
    public static float element(float[] words, int start, int index, boolean half) {
        return half
                ? Halves.low(Float.intBitsToFloat(
                        Float.floatToRawIntBits(words[start + (index >> 1)]) >>> ((index & 1) << 4)))
                : words[start + index];
    }
}
