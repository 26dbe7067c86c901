package io.gyre.ptx.lowering;

import java.lang.classfile.TypeKind;

/** The types of PTX registers. */
enum Type {
    INT("%r", "b32", "s32"),
    LONG("%rd", "b64", "s64"),
    FLOAT("%f", "f32", "f32"),
    DOUBLE("%fd", "f64", "f64"),
    PREDICATE("%p", "pred", "pred");

    final String prefix;
    /** The suffix for declarations, moves and bitwise instructions. */
    final String bits;
    /** The suffix for arithmetic. */
    final String number;

    Type(String prefix, String bits, String number) {
        this.prefix = prefix;
        this.bits = bits;
        this.number = number;
    }

    static Type of(TypeKind kind) {
        return switch (kind.asLoadable()) {
            case INT -> INT;
            case LONG -> LONG;
            case FLOAT -> FLOAT;
            case DOUBLE -> DOUBLE;
            default -> throw new Unsupported("an object as a number");
        };
    }

    boolean isFloating() {
        return this == FLOAT || this == DOUBLE;
    }

    boolean isWide() {
        return this == LONG || this == DOUBLE;
    }

    /** Java's cast to this type. */
    Number cast(Number value) {
        return switch (this) {
            case INT, PREDICATE -> (Number) value.intValue();
            case LONG -> value.longValue();
            case FLOAT -> value.floatValue();
            case DOUBLE -> value.doubleValue();
        };
    }
}
