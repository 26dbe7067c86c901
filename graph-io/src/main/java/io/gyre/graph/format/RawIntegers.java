package io.gyre.graph.format;

import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;

/** Reads a file of little-endian 32-bit integers without a header. Any bytes are valid there, so only its name shows gzip. */
final class RawIntegers {
    private static final int BLOCK_BYTES = 1 << 20;

    private RawIntegers() {}

    static int[] read(Path file) {
        try {
            long bytes = InputFiles.sizeByName(file);
            if (bytes % Integer.BYTES != 0) {
                throw new InputException(file + ": its " + bytes
                        + " bytes are not a whole number of 32-bit integers (check that it was written completely)");
            }
            if (bytes / Integer.BYTES > Graph.LONGEST_ARRAY) {
                throw new InputException(file + ": holds " + bytes / Integer.BYTES
                        + " integers, but the limit is just under 2^31 (use a subgraph)");
            }
            int[] values = new int[(int) (bytes / Integer.BYTES)];
            ByteBuffer block = ByteBuffer.allocate(BLOCK_BYTES).order(ByteOrder.LITTLE_ENDIAN);
            try (DataInputStream in = new DataInputStream(InputFiles.openByName(file))) {
                for (int done = 0, count; done < values.length; done += count) {
                    count = Math.min(BLOCK_BYTES / Integer.BYTES, values.length - done);
                    in.readFully(block.array(), 0, count * Integer.BYTES);
                    block.asIntBuffer().get(values, done, count);
                }
            }
            return values;
        } catch (IOException e) {
            throw InputFiles.failure(file, e);
        }
    }
}
