package io.gyre.kernels.bits;

import io.gyre.runtime.Buffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Some of the tiles of a left operand; all others are zero. Band b has those from {@code offsets[b]} to
 * {@code offsets[b + 1]}. For each, {@code steps} says where it lies, and {@code words} holds all its planes.
 */
public record Tiles(Buffer offsets, Buffer steps, Buffer words) {
    public static final Tiles NONE = new Tiles(Buffer.NO_INTS, Buffer.NO_INTS, Buffer.NO_INTS);

    public boolean isPresent() {
        return offsets.isPresent();
    }

    /** The non-zero tiles of a constant, or {@link #NONE} if they are more than this share of all. */
    static Tiles nonZero(Planes planes, double mostShare) {
        Layout layout = planes.layout();
        int[] all = planes.words().constantInts();
        int size = layout.bits() * layout.tileWords();
        int[] zeros = new int[size];
        int count = layout.bands() * layout.steps();
        int[] kept = IntStream.range(0, count)
                .filter(tile -> !Arrays.equals(all, tile * size, (tile + 1) * size, zeros, 0, size))
                .toArray();
        if (kept.length > mostShare * count) {
            return NONE;
        }
        int[] offsets = new int[layout.bands() + 1];
        int[] steps = new int[Math.max(1, kept.length)];
        int[] words = new int[steps.length * size];
        for (int i = 0; i < kept.length; i++) {
            offsets[kept[i] / layout.steps() + 1]++;
            steps[i] = kept[i] % layout.steps();
            System.arraycopy(all, kept[i] * size, words, i * size, size);
        }
        Arrays.parallelPrefix(offsets, Integer::sum);
        return new Tiles(Buffer.constant(offsets), Buffer.constant(steps), Buffer.constant(words));
    }
}
