package io.gyre.ptx.lowering;

import io.gyre.ptx.lowering.State.Cell;
import io.gyre.ptx.lowering.Value.Constant;
import io.gyre.ptx.lowering.Value.Pointer;
import io.gyre.ptx.lowering.Value.Register;
import io.gyre.ptx.lowering.Value.Registers;
import io.gyre.ptx.lowering.Value.Scalar;
import io.gyre.ptx.lowering.Value.Unusable;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.util.List;

/** Arrays in their three homes: global memory, shared memory and registers. */
final class ArrayAccess {
    private static final int MOST_REGISTERS = 255;
    private static final int LARGEST_FOLDED_INDEX = 1 << 20;

    private final Code code;

    ArrayAccess(Code code) {
        this.code = code;
    }

    /** A zeroed register array of the given array type, with one length for each dimension that is filled in. */
    Registers allocate(State state, ClassDesc type, List<Value> lengths) {
        int length = lengths.getFirst().constant("an array length").intValue();
        if (length < 0 || length > MOST_REGISTERS) {
            throw new Unsupported("a register array of length " + length);
        }
        Registers array = new Registers(code.newId(), length);
        ClassDesc element = type.componentType();
        for (int i = 0; i < length; i++) {
            Value zero = lengths.size() > 1
                    ? allocate(state, element, lengths.subList(1, lengths.size()))
                    : element.isPrimitive()
                            ? new Constant(Type.of(TypeKind.from(element)).cast(0))
                            : Unusable.VALUE;
            state.set(new Cell(array.id(), i), zero);
        }
        return array;
    }

    Pointer allocateShared(TypeKind element, Value length) {
        String name = "shared" + code.newId();
        int bytes = length.constant("a shared array's length").intValue() * bytes(element);
        Register base = code.newRegister(Type.INT);
        code.line(".shared .align 16 .b8 " + name + "[" + bytes + "];");
        code.line("mov.u32 " + base.name() + ", " + name + ";");
        return new Pointer(true, element, base);
    }

    Value load(State state, Value array, Value index) {
        if (array instanceof Registers registers) {
            return state.get(State.element(registers, index));
        }
        Pointer pointer = pointer(array);
        String address = address(pointer, index.scalar());
        Register result = code.newRegister(Type.of(pointer.element()));
        code.line("ld" + access(pointer) + " " + result.name() + ", " + address + ";");
        return result;
    }

    void store(State state, Value array, Value index, Value value) {
        if (array instanceof Registers registers) {
            state.set(State.element(registers, index), value);
            return;
        }
        Pointer pointer = pointer(array);
        code.line("st" + access(pointer) + " " + address(pointer, index.scalar()) + ", "
                + code.inRegister(value.scalar()) + ";");
    }

    static Value length(Value array) {
        if (array instanceof Registers registers) {
            return new Constant(registers.length());
        }
        throw new Unsupported("the length of an array in memory (pass it as an argument)");
    }

    String address(Pointer pointer, Scalar index) {
        int bytes = bytes(pointer.element());
        int constant = switch (index) {
            case Constant(Number value) -> value.intValue();
            case Register register -> register.offset();
        };
        // A negative constant stays in the 32-bit sum: the register alone may have wrapped round.
        int folded = constant >= 0 && constant < LARGEST_FOLDED_INDEX ? constant : 0;
        Scalar rest = index instanceof Register register
                ? register.withOffset(constant - folded)
                : new Constant(constant - folded);
        Register base = pointer.base();
        Register sum = code.emit(
                base.type(), pointer.shared() ? "mad.lo.s32" : "mad.wide.s32", rest, new Constant(bytes), base);
        return "[" + sum.name() + "+" + folded * bytes + "]";
    }

    static Pointer pointer(Value array) {
        if (array instanceof Pointer pointer) {
            return pointer;
        }
        throw array instanceof Registers
                ? new Unsupported("the address of a register array")
                : Unsupported.notConstant("a choice between arrays");
    }

    private static String access(Pointer pointer) {
        Type type = Type.of(pointer.element());
        return pointer.space() + "." + (type == Type.INT ? "s" + 8 * bytes(pointer.element()) : type.number);
    }

    private static int bytes(TypeKind element) {
        return switch (element) {
            case BYTE -> 1;
            case SHORT -> 2;
            case INT, FLOAT -> 4;
            case LONG, DOUBLE -> 8;
            default ->
                throw new Unsupported("an array of " + element.upperBound().displayName() + " in memory");
        };
    }
}
