package io.gyre.graph.format;

import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjLongConsumer;

/**
 * A NumPy array in a file or in an {@link Npz}. Opening reads only the header. Elements are streamed in blocks on each
 * call, and land in row-major order however they are stored.
 */
final class NpyArray {
    private static final int BLOCK_BYTES = 1 << 16;

    interface Source {
        InputStream open() throws IOException;
    }

    interface Visitor {
        /** The place is in row-major order, but the calls are in stored order. */
        void visit(long place, double value);
    }

    private interface Elements {
        void read(DataInputStream in) throws IOException;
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
            return new NpyArray(file, file.toString(), InputFiles.sizeByName(file), () -> InputFiles.openByName(file));
        } catch (IOException e) {
            throw InputFiles.failure(file, e);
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
        float[] values = rawFloats();
        for (int place = 0; place < values.length; place++) {
            if (!Float.isFinite(values[place])) {
                throw notFinite(place);
            }
        }
        return values;
    }

    /** Reads again, since the message should show a double as the file has it. */
    private InputException notFinite(int wanted) {
        double[] found = new double[1];
        forEach((place, value) -> found[0] = place == wanted ? value : found[0]);
        return refusal(wanted, found[0], "use finite numbers that fit a 32-bit float");
    }

    /** All elements, which must be whole numbers in this range, whatever their type. */
    int[] integers(int smallest, int largest) {
        int[] values = new int[length()];
        forEachInteger(smallest, largest, (place, value) -> values[(int) place] = (int) value);
        return values;
    }

    /** The same for an array of so many elements, in any shape. */
    int[] vector(int length, int smallest, int largest) {
        requireShape(length() == length, length + (length == 1 ? " element" : " elements"));
        return integers(smallest, largest);
    }

    /** A matrix with a row for each node. */
    Features features(int nodes) {
        requireShape(shape().size() == 2 && shape().getFirst() == nodes, "a row for each of the " + nodes + " nodes");
        return Features.of(nodes, shape().getLast(), floats());
    }

    /** All elements as they are, NaN too. */
    float[] rawFloats() {
        float[] values = new float[length()];
        if (header.type(name) == NpyType.F4 && !header.fortran()) {
            FloatBuffer all = FloatBuffer.wrap(values);
            stream(in -> readBlocks(in, (block, _) -> all.put(block.asFloatBuffer())));
        } else {
            forEach((place, value) -> values[(int) place] = (float) value);
        }
        return values;
    }

    boolean holdsText() {
        return header.holdsText();
    }

    /** All elements in stored order, which must be text. */
    List<String> texts() {
        if (!holdsText()) {
            throw error("holds no text (save it again)");
        }
        Charset charset = header.code().startsWith("S")
                ? StandardCharsets.UTF_8
                : header.order().equals(ByteOrder.BIG_ENDIAN) ? StandardCharsets.UTF_32BE : StandardCharsets.UTF_32LE;
        List<String> texts = new ArrayList<>();
        stream(in -> {
            byte[] element = new byte[header.elementBytes()];
            while (texts.size() < header.elements()) {
                in.readFully(element);
                texts.add(new String(element, charset).replace("\0", ""));
            }
        });
        return texts;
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
        NpyType type = header.type(name);
        stream(in -> readBlocks(in, (block, first) -> {
            for (long stored = first; block.hasRemaining(); stored++) {
                visitor.visit(header.rowMajor(stored), type.next(block));
            }
        }));
    }

    private void stream(Elements elements) {
        try (DataInputStream in = new DataInputStream(source.open())) {
            in.readFully(new byte[header.bytes()]);
            try {
                elements.read(in);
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

    /** Hands over each block, with the number of elements before it. */
    private void readBlocks(DataInputStream in, ObjLongConsumer<ByteBuffer> use) throws IOException {
        int bytes = header.type(name).bytes();
        ByteBuffer block = ByteBuffer.allocate(BLOCK_BYTES).order(header.order());
        for (long stored = 0; stored < header.elements(); stored += BLOCK_BYTES / bytes) {
            block.clear().limit((int) Math.min(BLOCK_BYTES, (header.elements() - stored) * bytes));
            in.readFully(block.array(), 0, block.limit());
            use.accept(block, stored);
        }
    }

    /** The number of elements, which must be numbers that fit an array. */
    int length() {
        var _ = header.type(name);
        if (header.elements() > Graph.LONGEST_ARRAY) {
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
