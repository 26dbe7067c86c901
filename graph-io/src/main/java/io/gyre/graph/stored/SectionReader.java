package io.gyre.graph.stored;

import static io.gyre.graph.stored.SectionWriter.FLOAT;
import static io.gyre.graph.stored.SectionWriter.INT;
import static io.gyre.graph.stored.SectionWriter.LONG;

import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.List;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.zip.CRC32C;

/** Maps a file of a {@link SectionWriter}, and reads its sections in turn, each once its checksum holds. */
public final class SectionReader {
    private static final int START = 2 * Long.BYTES;
    private static final long SLICE_BYTES = 1 << 24;

    private final Path file;
    private final MemorySegment memory;
    private long at = START;

    private SectionReader(Path file, MemorySegment memory) {
        this.file = file;
        this.memory = memory;
    }

    /**
     * Applies the body, which must read every section. The mapping lasts for as long as anything that it returns needs it.
     *
     * @param newest the latest version that the body knows
     */
    public static <T> T read(Path file, String kind, int newest, Function<SectionReader, T> body) {
        SectionReader reader;
        try (FileChannel channel = FileChannel.open(file)) {
            reader = new SectionReader(
                    file, channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), Arena.ofAuto()));
        } catch (IOException e) {
            throw InputException.unreadable(file, e);
        }
        reader.require(reader.memory.byteSize() >= START
                && reader.memory
                                .asSlice(0, Long.BYTES)
                                .mismatch(MemorySegment.ofArray(kind.getBytes(StandardCharsets.US_ASCII)))
                        < 0);
        long version = reader.memory.get(LONG, Long.BYTES);
        reader.require(version >= 1);
        if (version > newest) {
            throw new InputException(file + ": has format version " + version + ", which needs a newer Gyre");
        }
        T result = body.apply(reader);
        reader.require(reader.at == reader.memory.byteSize());
        return result;
    }

    /** Refuses the file as damaged unless something that its writer ensures holds. */
    public void require(boolean holds) {
        if (!holds) {
            throw new InputException(file + ": is cut short or damaged (copy it again, or write it again)");
        }
    }

    /** The next section where it lies, which must be of elements so wide. */
    public MemorySegment next(int elementBytes) {
        MemorySegment section = unchecked(elementBytes);
        verify(section);
        return section;
    }

    private MemorySegment unchecked(int elementBytes) {
        long room = memory.byteSize() - at - 2 * Long.BYTES;
        require(room >= 0);
        long bytes = memory.get(LONG, at);
        require(bytes >= 0 && bytes <= room - room % Long.BYTES && bytes % elementBytes == 0);
        return memory.asSlice(at + Long.BYTES, bytes);
    }

    /** Checks the section at the cursor, and moves past it. */
    private void verify(MemorySegment section) {
        long end = at + Long.BYTES + section.byteSize() + Math.floorMod(-section.byteSize(), Long.BYTES);
        CRC32C checksum = new CRC32C();
        for (long done = at; done < end; done += SLICE_BYTES) {
            checksum.update(
                    memory.asSlice(done, Math.min(SLICE_BYTES, end - done)).asByteBuffer());
        }
        require(memory.get(LONG, end) == checksum.getValue());
        at = end + Long.BYTES;
    }

    public int[] ints() {
        return copied(section -> section.toArray(INT));
    }

    public float[] floats() {
        return copied(section -> section.toArray(FLOAT));
    }

    /** Another thread checks while this one copies. */
    private <T> T copied(Function<MemorySegment, T> copy) {
        MemorySegment section = unchecked(Integer.BYTES);
        require(section.byteSize() / Integer.BYTES <= Graph.LONGEST_ARRAY);
        if (section.byteSize() < SLICE_BYTES) {
            verify(section);
            return copy.apply(section);
        }
        ForkJoinTask<?> checking = ForkJoinTask.adapt(() -> verify(section)).fork();
        T array = copy.apply(section);
        checking.join();
        return array;
    }

    /** Each is decoded when it is asked for. */
    public List<String> texts() {
        MemorySegment ends = next(Long.BYTES);
        MemorySegment bytes = next(1);
        long count = ends.byteSize() / Long.BYTES;
        LongUnaryOperator start = index -> index == 0 ? 0 : ends.getAtIndex(LONG, index - 1);
        require(count < Integer.MAX_VALUE && start.applyAsLong(count) == bytes.byteSize());
        return new AbstractList<>() {
            @Override
            public String get(int index) {
                long from = start.applyAsLong(index);
                long to = start.applyAsLong(index + 1L);
                require(from >= 0 && from <= to && to <= bytes.byteSize());
                return new String(
                        bytes.asSlice(from, to - from).toArray(ValueLayout.JAVA_BYTE), StandardCharsets.UTF_8);
            }

            @Override
            public int size() {
                return (int) count;
            }
        };
    }
}
