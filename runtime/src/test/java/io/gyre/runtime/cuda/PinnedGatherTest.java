package io.gyre.runtime.cuda;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import io.gyre.ptx.Emulator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PinnedGatherTest {
    @Test
    void takesItsWindowsRowsFromTheHostOrFromStagedBlocks() {
        for (int columns : new int[] {3, 70, 260}) {
            float[] host = new float[4 * columns];
            float[] staged = new float[4 * columns];
            IntStream.range(0, host.length).forEach(i -> {
                host[i] = 1 + i;
                staged[i] = -1 - i;
            });
            float[] into = new float[5 * columns];
            Emulator.launch(
                    1,
                    64,
                    () -> PinnedGather.gather(
                            host,
                            staged,
                            new int[] {1, 0, 1, 0},
                            new int[] {2, 6},
                            new int[] {3, 1},
                            new int[] {5, 7, 3, 2},
                            into,
                            new PinnedGather.Shape(columns, 2, 2)));
            float[] expected = new float[into.length];
            System.arraycopy(staged, 3 * columns, expected, columns, columns);
            System.arraycopy(host, columns, expected, 3 * columns, columns);
            assertArrayEquals(expected, into);
        }
    }
}
