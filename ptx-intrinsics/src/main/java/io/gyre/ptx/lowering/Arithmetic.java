package io.gyre.ptx.lowering;

import io.gyre.ptx.lowering.Value.Constant;
import io.gyre.ptx.lowering.Value.Register;
import io.gyre.ptx.lowering.Value.Scalar;
import java.lang.classfile.TypeKind;
import java.util.Locale;

/** Java's operators and casts, with Java's meaning: folded where the operands are known, and emitted elsewhere. */
final class Arithmetic {
    /** Named as the JVM's opcodes are, less the type letter. */
    enum Operator {
        ADD,
        SUB,
        MUL,
        DIV,
        REM,
        AND,
        OR,
        XOR,
        SHL,
        SHR,
        USHR
    }

    private final Code code;

    Arithmetic(Code code) {
        this.code = code;
    }

    Scalar apply(Operator operator, Scalar left, Scalar right) {
        Type type = left.type();
        boolean dividesByZero = (operator == Operator.DIV || operator == Operator.REM)
                && !type.isFloating()
                && right.equals(new Constant(type.cast(0)));
        if (left instanceof Constant(Number a) && right instanceof Constant(Number b) && !dividesByZero) {
            return new Constant(
                    type.isFloating()
                            ? type.cast(fold(operator, a.doubleValue(), b.doubleValue()))
                            : type.cast(fold(operator, a.longValue(), b.longValue(), type)));
        }
        return type == Type.INT ? simplify(operator, left, right) : emit(operator, left, right);
    }

    Scalar negate(Scalar value) {
        Type type = value.type();
        return apply(Operator.SUB, new Constant(type.cast(-0.0)), value);
    }

    Scalar convert(Scalar value, TypeKind target) {
        return switch (target) {
            case BYTE -> apply(Operator.SHR, apply(Operator.SHL, value, 24), 24);
            case SHORT -> apply(Operator.SHR, apply(Operator.SHL, value, 16), 16);
            case CHAR -> apply(Operator.AND, value, 0xFFFF);
            default -> convert(value, Type.of(target));
        };
    }

    private Scalar convert(Scalar value, Type to) {
        Type from = value.type();
        if (value instanceof Constant(Number number)) {
            return new Constant(to.cast(number));
        }
        String types = to.number + "." + from.number;
        if (from.isFloating() && !to.isFloating()) {
            // PTX gives 0 for NaN only from f32 to s32.
            Register isNumber = code.emit(Type.PREDICATE, "setp.num." + from.number, value, value);
            Register truncated = code.emit(to, "cvt.rzi." + types, value);
            return code.emit(to, "selp." + to.bits, truncated, new Constant(to.cast(0)), isNumber);
        }
        boolean rounds = to.isFloating() && from != Type.FLOAT;
        return code.emit(to, (rounds ? "cvt.rn." : "cvt.") + types, value);
    }

    Scalar apply(Operator operator, Scalar left, int right) {
        return apply(operator, left, new Constant(right));
    }

    /** Keeps ints in the form register + constant. Wrapping arithmetic distributes, so this is exact. */
    private Scalar simplify(Operator operator, Scalar left, Scalar right) {
        if (left instanceof Constant
                && right instanceof Register
                && (operator == Operator.ADD || operator == Operator.MUL)) {
            return simplify(operator, right, left);
        }
        if (left instanceof Register a && right instanceof Register b && operator == Operator.ADD) {
            return emit(operator, a.withOffset(0), b.withOffset(0)).withOffset(a.offset() + b.offset());
        }
        if (!(left instanceof Register a && right instanceof Constant(Integer b))) {
            return emit(operator, left, right);
        }
        return switch (operator) {
            case ADD -> a.withOffset(a.offset() + b);
            case SUB -> a.withOffset(a.offset() - b);
            case SHL -> simplify(Operator.MUL, a, new Constant(1 << b));
            case MUL ->
                b == 0
                        ? right
                        : b == 1 ? a : emit(operator, a.withOffset(0), right).withOffset(a.offset() * b);
            case DIV -> b > 0 ? divide(a, b) : emit(operator, a, right);
            case REM ->
                b > 0 ? apply(Operator.ADD, a, apply(Operator.MUL, divide(a, b), -b)) : emit(operator, a, right);
            default -> emit(operator, a, right);
        };
    }

    /** Division by multiplication (Granlund and Montgomery 1994), which the assembler does not do for us. */
    private Scalar divide(Register dividend, int divisor) {
        if (divisor == 1) {
            return dividend;
        }
        int log = Integer.SIZE - Integer.numberOfLeadingZeros(divisor - 1);
        Scalar sign = apply(Operator.SHR, dividend, 31);
        if (Integer.bitCount(divisor) == 1) {
            return apply(Operator.SHR, apply(Operator.ADD, dividend, apply(Operator.USHR, sign, 32 - log)), log);
        }
        Constant reciprocal = new Constant((1L << (31 + log)) / divisor + 1);
        Scalar product = apply(Operator.MUL, convert(dividend, Type.LONG), reciprocal);
        return apply(Operator.SUB, convert(apply(Operator.SHR, product, 31 + log), Type.INT), sign);
    }

    private Register emit(Operator operator, Scalar left, Scalar right) {
        Type type = left.type();
        String name = operator.name().toLowerCase(Locale.ROOT);
        if (type.isFloating()) {
            if (operator == Operator.REM) {
                throw new Unsupported("the remainder of floating-point numbers");
            }
            // An explicit rounding mode stops the assembler from fusing a product into a sum.
            return code.emit(type, name + ".rn." + type.number, left, right);
        }
        return switch (operator) {
            case ADD, SUB, DIV, REM -> code.emit(type, name + "." + type.number, left, right);
            case MUL -> code.emit(type, "mul.lo." + type.number, left, right);
            case AND, OR, XOR -> code.emit(type, name + "." + type.bits, left, right);
            case SHL -> shift("shl." + type.bits, left, right);
            case SHR -> shift("shr." + type.number, left, right);
            case USHR -> shift("shr." + type.bits, left, right);
        };
    }

    private Register shift(String instruction, Scalar value, Scalar count) {
        return code.emit(
                value.type(),
                instruction,
                value,
                apply(Operator.AND, count, value.type().isWide() ? 63 : 31));
    }

    private static long fold(Operator operator, long a, long b, Type type) {
        int count = (int) b & (type.isWide() ? 63 : 31);
        return switch (operator) {
            case ADD -> a + b;
            case SUB -> a - b;
            case MUL -> a * b;
            case DIV -> a / b;
            case REM -> a % b;
            case AND -> a & b;
            case OR -> a | b;
            case XOR -> a ^ b;
            case SHL -> a << count;
            case SHR -> a >> count;
            case USHR -> (type.isWide() ? a : a & 0xFFFFFFFFL) >>> count;
        };
    }

    /** Also exact for floats: a double holds more than twice their digits, so rounding twice does no harm. */
    private static double fold(Operator operator, double a, double b) {
        return switch (operator) {
            case ADD -> a + b;
            case SUB -> a - b;
            case MUL -> a * b;
            case DIV -> a / b;
            default -> a % b;
        };
    }
}
