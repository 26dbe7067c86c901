package io.gyre.graph.download;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.Supplier;

/** Reads streams whose length only a stranger vouches for, up to a total. */
final class LimitedInput {
    interface Sink {
        void accept(byte[] block, int count) throws IOException;
    }

    private final long mostBytes;
    private final Supplier<IOException> excess;
    private long bytes;

    LimitedInput(long mostBytes, Supplier<IOException> excess) {
        this.mostBytes = mostBytes;
        this.excess = excess;
    }

    void drain(InputStream in, Sink sink) throws IOException {
        byte[] block = new byte[1 << 16];
        for (int count = in.read(block); count > 0; count = in.read(block)) {
            bytes += count;
            admit(bytes);
            sink.accept(block, count);
        }
    }

    /** Refuses a total that is past the limit. */
    void admit(long total) throws IOException {
        if (total > mostBytes) {
            throw excess.get();
        }
    }

    /** Those read so far. */
    long bytes() {
        return bytes;
    }
}
