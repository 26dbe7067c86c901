package io.gyre.graph.format;

import io.gyre.graph.Graph;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Parses lines that hold two plain whole numbers, or nothing. */
final class PairParser {
    /** The bytes that must follow the text in its array. */
    static final int PADDING = Long.BYTES;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ZEROS = 0x3030303030303030L;
    private static final int LARGEST = Graph.MOST_NODES - 1;

    private final byte[] bytes;
    private final boolean commasOnly;
    private int at;

    PairParser(byte[] bytes, boolean commasOnly) {
        this.bytes = bytes;
        this.commasOnly = commasOnly;
    }

    /** Returns how many numbers it found, or -1 for any other text. The last byte must be a line feed, which ends every loop. */
    int parse(int length, int[] ends) {
        int found = 0;
        for (at = 0; at < length; at++) {
            skipSpaces();
            if (bytes[at] >= '0') {
                int source = number();
                int target = skipSeparator() ? number() : -1;
                if ((source | target) < 0) {
                    return -1;
                }
                ends[found++] = source;
                ends[found++] = target;
                skipSpaces();
            }
            at += bytes[at] == '\r' ? 1 : 0;
            if (bytes[at] != '\n') {
                return -1;
            }
        }
        return found;
    }

    private void skipSpaces() {
        while (bytes[at] == ' ' || bytes[at] == '\t') {
            at++;
        }
    }

    private boolean skipSeparator() {
        skipSpaces();
        if (bytes[at] != ',' && (commasOnly || (bytes[at] != ';' && bytes[at] != '|'))) {
            return !commasOnly;
        }
        at++;
        skipSpaces();
        return true;
    }

    /** -1 unless it is written as {@link Integer#toString} does: 07 is not the id 7. The first 8 digits take no branch. */
    private int number() {
        long digits = (long) WORDS.get(bytes, at) ^ ZEROS;
        long others = ((digits + 0x0606060606060606L) | digits) & 0xF0F0F0F0F0F0F0F0L;
        int length = Long.numberOfTrailingZeros(others) >>> 3;
        if (length == 0 || ((digits & 0xFF) == 0 && length > 1)) {
            return -1;
        }
        long value = digits << (Long.SIZE - Byte.SIZE * length);
        value = (value * 10 + (value >>> 8)) & 0x00FF00FF00FF00FFL;
        value = (value * 100 + (value >>> 16)) & 0x0000FFFF0000FFFFL;
        value = (value * 10_000 + (value >>> 32)) & 0xFFFFFFFFL;
        for (at += length; bytes[at] >= '0' && bytes[at] <= '9' && value <= LARGEST; at++) {
            value = 10 * value + (bytes[at] - '0');
        }
        return value > LARGEST ? -1 : (int) value;
    }
}
