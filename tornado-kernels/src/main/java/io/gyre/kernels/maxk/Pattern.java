package io.gyre.kernels.maxk;

import io.gyre.ptx.Memory;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;

/**
 * Which k of its {@code width} columns each row keeps, in rising order. With a rows x k matrix of values, it is a matrix
 * in compressed balanced sparse rows (CBSR). A column takes 8 bits, or 16 or 32 where the width needs them, and each row
 * starts a new word.
 */
public record Pattern(int rows, int width, int k, Buffer columns) {
    public Pattern {
        if (k < 1 || k > width) {
            throw new IllegalArgumentException("a row of " + width + " cannot keep " + k);
        }
        columns.require("columns", Element.INT, words(rows, width, k));
    }

    public static long words(int rows, int width, int k) {
        return (long) rows * rowWords(width, k);
    }

    static int bits(int width) {
        return width <= 1 << 8 ? 8 : width <= 1 << 16 ? 16 : 32;
    }

    static int perWord(int width) {
        return Integer.SIZE / bits(width);
    }

    static int rowWords(int width, int k) {
        return (k - 1) / perWord(width) + 1;
    }

    /** The column of a row's slot. */
    static int column(int[] columns, int row, int slot, int width, int k) {
        return field(columns[row * rowWords(width, k) + slot / perWord(width)], slot, width);
    }

    /** A slot's column, given the word that holds it. */
    static int field(int word, int slot, int width) {
        return (word >>> shift(slot, width)) & (-1 >>> (Integer.SIZE - bits(width)));
    }

    static int shift(int slot, int width) {
        return (slot & (perWord(width) - 1)) * bits(width);
    }

    /** Writes a slot's column, after those of the slots before it. */
    static void append(int[] columns, int row, int slot, int column, int width, int k) {
        int at = row * rowWords(width, k) + slot / perWord(width);
        columns[at] = (shift(slot, width) == 0 ? 0 : columns[at]) | (column << shift(slot, width));
    }

    /** The columns of a lane's run of slots from {@code first} on, or zeros if they are not {@code wanted}. */
    static void load(int[] run, int[] columns, int row, int first, boolean wanted, int width, int k) {
        int together = Math.min(perWord(width), run.length & -run.length);
        for (int done = 0; done < run.length; done += together) {
            int at = row * rowWords(width, k) + ((first + done) >> Integer.bitCount(perWord(width) - 1));
            int word = Memory.loadOrZero(columns, at, Math.min(wanted ? 1 : 0, k - first - done) > 0);
            for (int i = 0; i < together; i++) {
                run[done + i] = field(word, together == perWord(width) ? i : first + done + i, width);
            }
        }
    }

    long slots() {
        return (long) rows * k;
    }

    void require(Buffer values, Buffer dense) {
        values.require("values", Element.FLOAT, slots());
        dense.require("dense", Element.FLOAT, (long) rows * width);
    }
}
