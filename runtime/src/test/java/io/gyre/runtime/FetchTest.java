package io.gyre.runtime;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FetchTest {
    private static HostRows numbered(int rows, int columns) {
        return new HostRows(
                rows,
                columns,
                (row, into) -> IntStream.range(0, columns).forEach(column -> into[column] = row + column / 1024f));
    }

    @ParameterizedTest
    @MethodSource(TestDevices.REAL)
    void everyTransferGivesThePlainGatherOrIsRefused(String name) {
        try (Device device = Device.open(name)) {
            for (int columns : new int[] {7, 100, 602}) {
                HostRows host = numbered(9001, columns);
                // The first rows are dense enough for a hybrid transfer to copy their blocks whole.
                int[] list = IntStream.concat(IntStream.range(0, 1500), new SplittableRandom(1).ints(500, 0, 9001))
                        .toArray();
                float[] expected = new float[2003 * columns];
                host.gather(i -> list[i], 1999, MemorySegment.ofArray(expected).asSlice(3 * host.rowBytes()));
                for (Transfer transfer :
                        List.of(new Transfer.Extract(), new Transfer.ZeroCopy(), new Transfer.Hybrid(0.5))) {
                    Buffer into = Buffer.state(Buffer.Element.FLOAT, expected.length);
                    List<TaskGraph> graphs = List.of(new TaskGraph(
                            "fetch",
                            List.of(new Task.Fetch(
                                    host, transfer, Buffer.state(new int[] {1999, 3}), Buffer.constant(list), into)),
                            1));
                    if (!device.features().contains(transfer.needs())) {
                        assertThrows(RefusedException.class, () -> device.compile(graphs));
                        continue;
                    }
                    try (Program program = device.compile(graphs)) {
                        program.runTogether(graphs);
                        assertArrayEquals(expected, program.readFloats(into), transfer.toString());
                        assertEquals(1499 + 6 / 1024f, expected[1502 * columns + 6]);
                    }
                }
            }
        }
    }

    @Test
    void aCapCountsOpenProgramsOnly() {
        Buffer into = Buffer.state(Buffer.Element.FLOAT, 200);
        List<TaskGraph> graphs = List.of(new TaskGraph(
                "fetch",
                List.of(new Task.Fetch(
                        numbered(1, 1), new Transfer.Extract(), Buffer.state(new int[2]), Buffer.NO_INTS, into))));
        try (Device device = Device.open("cpu").capped(1000)) {
            try (Program program = device.compile(graphs)) {
                assertEquals(1000 - program.bytes(), device.freeBytes());
                assertThrows(NoRoomException.class, () -> device.compile(graphs));
            }
            assertEquals(1000, device.freeBytes());
        }
    }
}
