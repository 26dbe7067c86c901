package io.gyre.kernels.bits;

import io.gyre.kernels.quantize.Coding;
import io.gyre.runtime.RefusedException;

/**
 * How a matrix of codes lies in memory as bit planes. A <i>line</i> is a row of a left operand or a column of a right
 * one, and {@code depth} is its length. Position k of a line is bit k % 32 of its word k / 32.
 *
 * <p>A <i>tile</i> is one plane of 16 lines over one <i>step</i> of 256 positions, in the order in which the lanes of a
 * warp hold it, so that each lane fetches its part with one 16-byte load. Lane 4g + t has the words 2t and 2t + 1 of
 * the lines g and g + 8: word by word on the {@code left}, and line by line on the right. Lanes that a short depth leaves empty are not stored. Tiles are ordered by
 * <i>band</i> of 16 lines, then by step, then by plane. Padding is zero.
 */
public record Layout(int lines, int depth, Coding coding, boolean left) {
    static final int BAND = 16;
    static final int STEP = 256;

    public Layout {
        if (lines < 1 || depth < 1) {
            throw new RefusedException("a bit matrix needs a row and a column at least");
        }
    }

    public static Layout ofRows(int rows, int depth, Coding coding) {
        return new Layout(rows, depth, coding, true);
    }

    public static Layout ofColumns(int columns, int depth, Coding coding) {
        return new Layout(columns, depth, coding, false);
    }

    int bits() {
        return coding.bits();
    }

    int bands() {
        return Math.ceilDiv(lines, BAND);
    }

    int steps() {
        return steps(depth);
    }

    /** Of the four lanes that share a line, those that are stored. */
    int lanes() {
        return lanes(depth);
    }

    int tileWords() {
        return 32 * lanes();
    }

    /** The words of one plane of one line, padding included. */
    int lineWords() {
        return steps() * 2 * lanes();
    }

    /** The length of the array. */
    public long words() {
        return (long) bands() * steps() * bits() * tileWords();
    }

    /** Where a word of one plane of one line is. */
    static int index(int line, int plane, int word, int depth, int bits, boolean left) {
        int tile = ((line >>> 4) * steps(depth) + (word >>> 3)) * bits + plane;
        int lane = (line & 7) * lanes(depth) + ((word & 7) >>> 1);
        int lower = (line >>> 3) & 1;
        return tile * 32 * lanes(depth) + lane * 4 + (left ? 2 * (word & 1) + lower : 2 * lower + (word & 1));
    }

    int index(int line, int plane, int word) {
        return index(line, plane, word, depth, bits(), left);
    }

    /** The code at a position of a line. */
    int code(int[] words, int line, int position) {
        int code = 0;
        for (int plane = 0; plane < bits(); plane++) {
            code |= ((words[index(line, plane, position >>> 5)] >>> position) & 1) << plane;
        }
        return code;
    }

    private static int steps(int depth) {
        return (depth - 1) / STEP + 1;
    }

    private static int lanes(int depth) {
        return Math.min(4, (depth - 1) / 64 + 1);
    }
}
