package io.gyre.ptx.lowering;

import io.gyre.ptx.lowering.Value.Comparison;
import io.gyre.ptx.lowering.Value.Constant;
import io.gyre.ptx.lowering.Value.Scalar;
import java.util.Locale;

/** The tests of the JVM's conditional branches, named by their opcodes' last two letters. */
enum Relation {
    EQ,
    NE,
    LT,
    GE,
    GT,
    LE;

    Relation negated() {
        return switch (this) {
            case EQ -> NE;
            case NE -> EQ;
            case LT -> GE;
            case GE -> LT;
            case GT -> LE;
            case LE -> GT;
        };
    }

    /** Returns the constant 0 or 1, or a predicate register. */
    Scalar test(Code code, Comparison comparison) {
        Type type = comparison.left().type();
        if (comparison.left() instanceof Constant(Number a) && comparison.right() instanceof Constant(Number b)) {
            int sign = type.isFloating()
                    ? sign(a.doubleValue(), b.doubleValue(), comparison.whenUnordered())
                    : Long.compare(a.longValue(), b.longValue());
            return new Constant(holds(sign) ? 1 : 0);
        }
        String unordered = type.isFloating() && holds(comparison.whenUnordered()) ? "u" : "";
        String instruction = "setp." + name().toLowerCase(Locale.ROOT) + unordered + "." + type.number;
        return code.emit(Type.PREDICATE, instruction, comparison.left(), comparison.right());
    }

    private static int sign(double a, double b, int whenUnordered) {
        return a < b ? -1 : a > b ? 1 : a == b ? 0 : whenUnordered;
    }

    private boolean holds(int sign) {
        return switch (this) {
            case EQ -> sign == 0;
            case NE -> sign != 0;
            case LT -> sign < 0;
            case GE -> sign >= 0;
            case GT -> sign > 0;
            case LE -> sign <= 0;
        };
    }
}
