package io.gyre.graph.format;

import io.gyre.graph.InputException;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A NumPy array in a file or in an {@link Npz}. Opening reads only the header. Elements are streamed in blocks on each
 * call, and land in row-major order however they are stored.
 */
final class NpyArray {
    private static final int BLOCK_BYTES = 1 << 16;
    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

    interface Source {
        InputStream open() throws IOException;
    }

    interface Visitor {
        /** The place is in row-major order, but the calls are in stored order. */
        void visit(long place, double value);
    }

    private final Path file;
    private final String name;
    private final Source source;
    private final NpyHeader header;

    /** The name starts each message; the size is the number of bytes that the source yields. */
    NpyArray(Path file, String name, long size, Source source) {
        this.file = file;
        this.name = name;
        this.source = source;
        try (DataInputStream in = new DataInputStream(source.open())) {
            this.header = NpyHeader.read(in, size, name);
        } catch (IOException e) {
            throw InputFiles.failure(file, name + ": the array", e);
        }
    }

    static NpyArray open(Path file) {
        try {
            return new NpyArray(file, file.toString(), Files.size(file), () -> Files.newInputStream(file));
        } catch (IOException e) {
            throw InputException.unreadable(file, e);
        }
    }

    List<Integer> shape() {
        return header.shape();
    }

    /** Refuses the array unless its shape fits; what is wanted is such as {@code (edges, 2)}. */
    void requireShape(boolean fits, String wanted) {
        if (!fits) {
            throw error("has the shape " + NpyHeader.tuple(shape()) + ", but needs " + wanted);
        }
    }

    /** All elements, which must be finite as 32-bit floats. */
    float[] floats() {
        float[] values = new float[length()];
        forEach((place, value) -> {
            if (!Float.isFinite((float) value)) {
                throw refusal(place, value, "use finite numbers that fit a 32-bit float");
            }
            values[(int) place] = (float) value;
        });
        return values;
    }

    /** All elements, which must be whole numbers in this range, whatever their type. */
    int[] integers(int smallest, int largest) {
        int[] values = new int[length()];
        forEachInteger(smallest, largest, (place, value) -> values[(int) place] = (int) value);
        return values;
    }

    /** Visits what {@link #integers} returns, without holding it. */
    void forEachInteger(int smallest, int largest, Visitor visitor) {
        forEach((place, value) -> {
            if (value < smallest || value > largest || value != (int) value) {
                throw refusal(place, value, "use whole numbers from " + smallest + " to " + largest);
            }
            visitor.visit(place, value);
        });
    }

    InputException error(String problem) {
        return new InputException(name + ": " + problem);
    }

    private void forEach(Visitor visitor) {
        try (DataInputStream in = new DataInputStream(source.open())) {
            in.readFully(new byte[header.bytes()]);
            try {
                visitBlocks(in, visitor);
            } catch (InputException e) {
                // A bad value may be damage, which only the checksum at the end can tell.
                in.transferTo(OutputStream.nullOutputStream());
                throw e;
            }
            // An archive checks its checksum on reaching the end.
            in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            throw InputFiles.failure(file, name + ": the array", e);
        }
    }

    private void visitBlocks(DataInputStream in, Visitor visitor) throws IOException {
        NpyType type = header.type();
        ByteBuffer block = ByteBuffer.allocate(BLOCK_BYTES).order(header.order());
        long elements = header.elements();
        for (long stored = 0; stored < elements; ) {
            block.clear().limit((int) Math.min(BLOCK_BYTES, (elements - stored) * type.bytes()));
            in.readFully(block.array(), 0, block.limit());
            while (block.hasRemaining()) {
                visitor.visit(header.rowMajor(stored++), type.next(block));
            }
        }
    }

    private int length() {
        if (header.elements() > LONGEST_ARRAY) {
            throw error("has " + header.elements() + " elements, but the limit is just under 2^31 (use a subgraph)");
        }
        return (int) header.elements();
    }

    private InputException refusal(long place, double value, String remedy) {
        List<Long> position = new ArrayList<>();
        long rest = place;
        for (int length : shape().reversed()) {
            position.addFirst(rest % length);
            rest /= length;
        }
        String shown = value == Math.rint(value) && Math.abs(value) < 0x1p53
                ? Long.toString((long) value)
                : Double.toString(value);
        return error("element " + position + " is " + shown + " (" + remedy + ")");
    }
}
