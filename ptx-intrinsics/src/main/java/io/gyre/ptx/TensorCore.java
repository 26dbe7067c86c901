package io.gyre.ptx;

import java.util.function.IntBinaryOperator;

/**
 * Warp-wide matrix products: a 16 x 8 tile of sums gains left times right, where the reduction axis is eight 32-bit
 * words long. With g = lane / 4 and t = lane % 4, a lane holds
 *
 * <ul>
 *   <li>of {@code left}, at (row, word): (g, t), (g + 8, t), (g, t + 4), (g + 8, t + 4);
 *   <li>of {@code right}, at (word, column): (t, g), (t + 4, g);
 *   <li>of {@code sums}, at (row, column): (g, 2t), (g, 2t + 1), (g + 8, 2t), (g + 8, 2t + 1).
 * </ul>
 *
 * @see <a href="https://docs.nvidia.com/cuda/parallel-thread-execution/#warp-level-matrix-instructions-mma">mma</a>
 */
public final class TensorCore {
    private static final int TF32_BITS = 0xFFFFE000;

    private TensorCore() {}

    /** The bits of the nearest TF32 value; ties go away from zero. */
    @Ptx("cvt.rna.tf32.f32 $r, $0;")
    public static int toTf32(float value) {
        int bits = Float.floatToIntBits(value);
        return (Float.isFinite(value) ? bits + 0x1000 : bits) & TF32_BITS;
    }

    /** A word is one TF32 value. */
    @Ptx("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 {$0}, {$1}, {$2}, {$0};")
    public static void mma(float[] sums, int[] left, int[] right) {
        Tiles tiles = Tiles.gather(left, right);
        for (int i = 0; i < 4; i++) {
            double total = sums[i];
            for (int word = 0; word < 8; word++) {
                total += (double) Float.intBitsToFloat(tiles.left(i, word) & TF32_BITS)
                        * Float.intBitsToFloat(tiles.right(i, word) & TF32_BITS);
            }
            // The hardware's accumulator truncates, which biases long sums.
            float nearest = (float) total;
            sums[i] = Math.abs(nearest) > Math.abs(total) ? Math.nextAfter(nearest, 0) : nearest;
        }
    }

    /** A word is 32 one-bit values. */
    @Ptx("mma.sync.aligned.m16n8k256.row.col.s32.b1.b1.s32.and.popc {$0}, {$1}, {$2}, {$0};")
    public static void bmma(int[] sums, int[] left, int[] right) {
        Tiles tiles = Tiles.gather(left, right);
        for (int i = 0; i < 4; i++) {
            for (int word = 0; word < 8; word++) {
                sums[i] += Integer.bitCount(tiles.left(i, word) & tiles.right(i, word));
            }
        }
    }

    /** A word is four unsigned bytes. */
    @Ptx("mma.sync.aligned.m16n8k32.row.col.s32.u8.u8.s32 {$0}, {$1}, {$2}, {$0};")
    public static void imma(int[] sums, int[] left, int[] right) {
        Tiles tiles = Tiles.gather(left, right);
        for (int i = 0; i < 4; i++) {
            for (int word = 0; word < 8; word++) {
                for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
                    sums[i] += (tiles.left(i, word) >>> shift & 0xFF) * (tiles.right(i, word) >>> shift & 0xFF);
                }
            }
        }
    }

    /** The whole warp's operands, as the words that this lane's i-th sum needs. */
    private record Tiles(int lane, IntBinaryOperator register) {
        static Tiles gather(int[] left, int[] right) {
            Lane self = Lane.current();
            Object[] all = self.meetWarp(new int[] {left[0], left[1], left[2], left[3], right[0], right[1]});
            return new Tiles(self.thread() % Warp.SIZE, (lane, index) -> ((int[]) all[lane])[index]);
        }

        int left(int i, int word) {
            return register.applyAsInt(lane / 4 * 4 + word % 4, i / 2 + word / 4 * 2);
        }

        int right(int i, int word) {
            return register.applyAsInt((lane % 4 * 2 + i % 2) * 4 + word % 4, 4 + word / 4);
        }
    }
}
