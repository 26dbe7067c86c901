package io.gyre.ptx;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EmulatorTest {
    @Test
    void warpsExchangeOnlyAmongTheirOwnLanes() {
        int[] received = new int[128];
        Emulator.launch(2, 64, () -> {
            int id = Grid.block() * 64 + Grid.thread();
            received[id] = Warp.shuffle(id, Grid.thread() ^ 1) + Warp.max(id) * 1000;
        });
        assertArrayEquals(
                IntStream.range(0, 128).map(id -> (id ^ 1) + (id | 31) * 1000).toArray(), received);
    }

    @Test
    void aMissingBarrierReadsGarbage() {
        assertEquals(63, readFromTheLastThread(true));
        assertEquals(Float.NaN, readFromTheLastThread(false));
    }

    private static float readFromTheLastThread(boolean withBarrier) {
        float[] seen = new float[64];
        Emulator.launch(1, 64, () -> {
            float[] shared = Grid.sharedFloats(64);
            shared[Grid.thread()] = Grid.thread();
            if (withBarrier) {
                Grid.barrier();
            }
            seen[Grid.thread()] = shared[63];
        });
        return seen[0];
    }

    @Test
    void aCopyArrivesOnlyWhenAwaited() {
        float[] seen = new float[3];
        Emulator.launch(1, 32, () -> {
            float[] shared = Grid.sharedFloats(32);
            Memory.copyAsync(shared, Grid.thread(), new float[] {7}, 0, 1, true);
            Memory.commitCopies();
            seen[0] = shared[Grid.thread()];
            Memory.awaitCopies(1);
            seen[1] = shared[Grid.thread()];
            Memory.awaitCopies(0);
            seen[2] = shared[Grid.thread()];
        });
        assertArrayEquals(new float[] {Float.NaN, Float.NaN, 7}, seen);
    }

    @Test
    void refusesAMisalignedLoad() {
        assertFails("misaligned", () -> Memory.load4(new float[4], new float[8], 2, true));
    }

    @Test
    void refusesAnExchangeThatSomeLanesSkip() {
        assertFails("never reach", () -> {
            if (Grid.thread() < 16) {
                Warp.ballot(true);
            }
        });
    }

    private static void assertFails(String cause, Runnable kernel) {
        String message = assertThrows(IllegalStateException.class, () -> Emulator.launch(1, 32, kernel))
                .getMessage();
        assertTrue(message.contains(cause), message);
    }
}
