package io.gyre.ptx.lowering;

import java.lang.classfile.TypeKind;

/** What the lowering knows of a Java value. */
sealed interface Value {
    /** A number. Booleans, bytes and shorts are ints, as in the JVM. */
    sealed interface Scalar extends Value {
        Type type();
    }

    record Constant(Number value) implements Scalar {
        @Override
        public Type type() {
            return switch (value) {
                case Long _ -> Type.LONG;
                case Float _ -> Type.FLOAT;
                case Double _ -> Type.DOUBLE;
                default -> Type.INT;
            };
        }
    }

    /** A register's content; for an int, plus a constant that may end up in an address for free. */
    record Register(Type type, String name, int offset) implements Scalar {
        Register withOffset(int newOffset) {
            return new Register(type, name, newOffset);
        }
    }

    /** An array in global or shared memory. */
    record Pointer(boolean shared, TypeKind element, Register base) implements Value {
        String space() {
            return shared ? ".shared" : ".global";
        }
    }

    /** An array that the kernel made, whose elements are cells of the {@link State}. */
    record Registers(int id, int length) implements Value {}

    /** A record among the kernel's arguments. Its methods run while lowering. */
    record Settings(Record record) implements Value {}

    /** The result of {@code lcmp}, {@code fcmpl} and their kin, awaiting the branch that always follows. */
    record Comparison(Scalar left, Scalar right, int whenUnordered) implements Value {}

    /** The second stack slot of a long or double, or a variable that the paths into a merge disagree on. */
    enum Unusable implements Value {
        VALUE
    }

    static Value of(Object known) {
        return switch (known) {
            case Boolean flag -> new Constant(flag ? 1 : 0);
            case Integer _, Long _, Float _, Double _ -> new Constant((Number) known);
            case Record record -> new Settings(record);
            default ->
                throw new Unsupported("a constant of type " + known.getClass().getSimpleName());
        };
    }

    default Scalar scalar() {
        if (this instanceof Scalar scalar) {
            return scalar;
        }
        throw new Unsupported("an array or object where a number is needed");
    }

    default Number constant(String role) {
        if (this instanceof Constant(Number value)) {
            return value;
        }
        throw Unsupported.notConstant(role);
    }
}
