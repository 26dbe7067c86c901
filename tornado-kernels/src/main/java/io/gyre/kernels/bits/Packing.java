package io.gyre.kernels.bits;

import io.gyre.runtime.Buffer;
import io.gyre.runtime.Task;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * Packs codes into words: as the planes of a {@link Layout}, or as <i>fields</i>. In fields, a row's codes lie side by
 * side, each in 1, 2, 4 or 8 bits, so that a scattered edge fetches them all at once.
 */
final class Packing {
    private Packing() {}

    static int fieldBits(int bits) {
        return bits <= 2 ? bits : bits <= 4 ? 4 : 8;
    }

    static int codesPerWord(int bits) {
        return Integer.SIZE / fieldBits(bits);
    }

    /** The words of one row of fields. */
    static int rowWords(int columns, int bits) {
        return (columns - 1) / codesPerWord(bits) + 1;
    }

    /** One plane of the {@code length} codes, up to 32, that lie {@code distance} apart from {@code start} on. */
    static int planeWord(int[] codes, int start, int distance, int length, int plane) {
        int word = 0;
        for (int i = 0; i < length; i++) {
            word |= ((codes[start + i * distance] >>> plane) & 1) << i;
        }
        return word;
    }

    /** Packs one line on the host: so many codes, and then its padding. */
    static void line(int[] codes, int length, int[] words, int line, Layout layout) {
        for (int word = 0; word < layout.lineWords(); word++) {
            for (int plane = 0; plane < layout.bits(); plane++) {
                words[layout.index(line, plane, word)] =
                        planeWord(codes, 32 * word, 1, Math.min(32, length - 32 * word), plane);
            }
        }
    }

    static int fieldWord(int[] codes, int start, int length, int bits) {
        int word = 0;
        for (int i = 0; i < length; i++) {
            word |= codes[start + i] << (i * fieldBits(bits));
        }
        return word;
    }

    /** Packs a row-major matrix of codes, whose lines are its rows or its columns. */
    static Task.Loop toPlanes(Buffer codes, Planes planes) {
        Layout layout = planes.layout();
        return Task.loop(
                Packing.class,
                "planes",
                layout.words(),
                codes,
                planes.words(),
                layout.lines(),
                layout.depth(),
                layout.bits(),
                layout.lineWords(),
                layout.left());
    }

    static void planes(
            int first,
            int count,
            int[] codes,
            int[] words,
            int lines,
            int depth,
            int bits,
            int lineWords,
            boolean left) {
        for (@Parallel int t = 0; t < count; t++) {
            int plane = (first + t) % bits;
            int word = (first + t) / bits % lineWords;
            int line = (first + t) / bits / lineWords;
            int start = left ? line * depth + 32 * word : 32 * word * lines + line;
            int length = line < lines ? Math.min(32, depth - 32 * word) : 0;
            words[Layout.index(line, plane, word, depth, bits, left)] =
                    planeWord(codes, start, left ? 1 : lines, length, plane);
        }
    }

    static Task.Loop toFields(Buffer codes, int rows, int columns, int bits, Buffer fields) {
        return Task.loop(Packing.class, "fields", (long) rows * rowWords(columns, bits), codes, fields, columns, bits);
    }

    static void fields(int first, int count, int[] codes, int[] fields, int columns, int bits) {
        for (@Parallel int t = 0; t < count; t++) {
            int row = (first + t) / rowWords(columns, bits);
            int column = (first + t) % rowWords(columns, bits) * codesPerWord(bits);
            fields[first + t] =
                    fieldWord(codes, row * columns + column, Math.min(codesPerWord(bits), columns - column), bits);
        }
    }
}
