package io.gyre.runtime.cuda;

import io.gyre.ptx.Grid;
import io.gyre.ptx.Memory;
import io.gyre.ptx.Warp;

/**
 * The kernel that reads rows over the bus. A warp takes a row at a time. Few large blocks keep enough bytes in flight, and
 * leave most multiprocessors whole for the kernels that run beside them.
 */
final class PinnedGather {
    static final int BLOCKS = 16;
    static final int THREADS = 1024;

    /** The loads that a lane has in flight. */
    private static final int BATCH = 2;

    /** @param blockRows the rows of a block that may have been copied whole; 0 if none are */
    record Shape(int columns, int blockRows, int warps) {}

    private PinnedGather() {}

    /**
     * Fetches those of the listed rows that lie in one window of their matrix.
     *
     * @param host the window
     * @param staged a copy of it, of which only the blocks that are marked {@code whole} are filled
     * @param window its first row, and one past its last
     */
    static void gather(
            float[] host,
            float[] staged,
            int[] whole,
            int[] window,
            int[] header,
            int[] list,
            float[] into,
            Shape shape) {
        int warp = Grid.block() * (THREADS / Warp.SIZE) + (Grid.thread() >> 5);
        int count = header[0];
        for (int i = warp; i < count; i += shape.warps) {
            int row = list[i];
            if (row >= window[0] && row < window[1]) {
                int from = (row - window[0]) * shape.columns;
                int to = (header[1] + i) * shape.columns;
                if (shape.blockRows > 0 && whole[row / shape.blockRows] != 0) {
                    copy(staged, from, into, to, shape.columns);
                } else {
                    copy(host, from, into, to, shape.columns);
                }
            }
        }
    }

    private static void copy(float[] source, int from, float[] into, int to, int columns) {
        int run = columns % 4 == 0 ? 4 : columns % 2 == 0 ? 2 : 1;
        int step = run * Warp.SIZE;
        for (int first = (Grid.thread() & (Warp.SIZE - 1)) * run; first < columns; first += BATCH * step) {
            float[][] values = new float[BATCH][run];
            for (int i = 0; i < BATCH; i++) {
                Memory.load(values[i], source, from + first + i * step, first + i * step < columns);
            }
            for (int i = 0; i < BATCH; i++) {
                if (first + i * step < columns) {
                    Memory.store(into, to + first + i * step, values[i]);
                }
            }
        }
    }
}
