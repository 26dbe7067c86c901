package io.gyre.graph.format;

import java.nio.ByteBuffer;

/** NumPy's numeric element types, each named by its code: a letter for the kind, then the width in bytes. */
enum NpyType {
    B1,
    I1,
    I2,
    I4,
    I8,
    U1,
    U2,
    U4,
    U8,
    F2,
    F4,
    F8;

    private final int bytes = name().charAt(1) - '0';

    int bytes() {
        return bytes;
    }

    /** The next element. Only integers beyond 2^53 are rounded, and those fit neither an int nor a float. */
    double next(ByteBuffer block) {
        return switch (this) {
            case B1 -> block.get() == 0 ? 0 : 1;
            case I1 -> block.get();
            case I2 -> block.getShort();
            case I4 -> block.getInt();
            case I8 -> (double) block.getLong();
            case U1 -> Byte.toUnsignedInt(block.get());
            case U2 -> block.getChar();
            case U4 -> (double) Integer.toUnsignedLong(block.getInt());
            case U8 -> unsigned(block.getLong());
            case F2 -> Float.float16ToFloat(block.getShort());
            case F4 -> block.getFloat();
            case F8 -> block.getDouble();
        };
    }

    private static double unsigned(long bits) {
        return bits < 0 ? (double) bits + 0x1p64 : (double) bits;
    }
}
