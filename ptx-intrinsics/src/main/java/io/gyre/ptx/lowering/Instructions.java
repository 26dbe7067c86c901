package io.gyre.ptx.lowering;

import io.gyre.ptx.lowering.Arithmetic.Operator;
import io.gyre.ptx.lowering.State.Cell;
import io.gyre.ptx.lowering.Value.Comparison;
import io.gyre.ptx.lowering.Value.Scalar;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.ArrayLoadInstruction;
import java.lang.classfile.instruction.ArrayStoreInstruction;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.ConvertInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.IncrementInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.NewMultiArrayInstruction;
import java.lang.classfile.instruction.NewPrimitiveArrayInstruction;
import java.lang.classfile.instruction.NewReferenceArrayInstruction;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.classfile.instruction.StackInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.constant.ClassDesc;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The effect, within one inlined call, of each instruction that does not jump. */
final class Instructions {
    private final Arithmetic arithmetic;
    private final ArrayAccess arrays;
    private final Calls calls;
    private final Class<?> owner;
    private final int frame;

    Instructions(Code code, Calls calls, Class<?> owner) {
        this.calls = calls;
        this.owner = owner;
        arithmetic = new Arithmetic(code);
        arrays = new ArrayAccess(code);
        frame = code.newId();
    }

    void enter(State state, List<Value> arguments) {
        int slot = 0;
        for (Value argument : arguments) {
            state.set(variable(slot), argument);
            slot += State.slots(argument);
        }
    }

    void leave(State state) {
        state.forget(frame);
    }

    /** Returns the state after the instruction; the one passed in is used up. */
    State apply(State state, Instruction instruction) {
        switch (instruction) {
            case InvokeInstruction call -> {
                return calls.invoke(state, owner, call);
            }
            case ConstantInstruction constant -> state.push(Value.of(constant.constantValue()));
            case LoadInstruction load -> state.push(state.get(variable(load.slot())));
            case StoreInstruction store -> state.set(variable(store.slot()), state.pop());
            case IncrementInstruction increment -> {
                Cell cell = variable(increment.slot());
                state.set(cell, arithmetic.apply(Operator.ADD, state.get(cell).scalar(), increment.constant()));
            }
            case OperatorInstruction operator -> state.push(operate(state, operator.opcode()));
            case ConvertInstruction cast ->
                state.push(arithmetic.convert(state.pop().scalar(), cast.toType()));
            case StackInstruction stack -> rearrange(state, stack.opcode());
            case ArrayLoadInstruction _ -> {
                Value index = state.pop();
                state.push(arrays.load(state, state.pop(), index));
            }
            case ArrayStoreInstruction _ -> {
                Value value = state.pop();
                Value index = state.pop();
                arrays.store(state, state.pop(), index, value);
            }
            case NewPrimitiveArrayInstruction array ->
                allocate(state, array.typeKind().upperBound().arrayType(), 1);
            case NewReferenceArrayInstruction array ->
                allocate(state, array.componentType().asSymbol().arrayType(), 1);
            case NewMultiArrayInstruction array ->
                allocate(state, array.arrayType().asSymbol(), array.dimensions());
            case FieldInstruction field
            when field.opcode() == Opcode.GETSTATIC || field.opcode() == Opcode.GETFIELD ->
                state.push(Calls.read(state, owner, field));
            default -> throw unsupported(instruction.opcode());
        }
        return state;
    }

    static Unsupported unsupported(Opcode opcode) {
        return new Unsupported(
                switch (opcode) {
                    case NEW -> "new, except for small arrays";
                    case TABLESWITCH, LOOKUPSWITCH -> "switch";
                    case INVOKEDYNAMIC -> "lambdas or strings";
                    default -> "the instruction " + opcode.name().toLowerCase(Locale.ROOT);
                });
    }

    private Cell variable(int slot) {
        return new Cell(frame, slot);
    }

    private void allocate(State state, ClassDesc type, int dimensions) {
        List<Value> lengths = new ArrayList<>();
        for (int i = 0; i < dimensions; i++) {
            lengths.addFirst(state.pop());
        }
        state.push(arrays.allocate(state, type, lengths));
    }

    private Value operate(State state, Opcode opcode) {
        if (opcode == Opcode.ARRAYLENGTH) {
            return ArrayAccess.length(state.pop());
        }
        Scalar right = state.pop().scalar();
        String name = opcode.name().substring(1);
        return switch (name) {
            case "NEG" -> arithmetic.negate(right);
            case "CMP", "CMPL", "CMPG" -> new Comparison(state.pop().scalar(), right, name.equals("CMPG") ? 1 : -1);
            default -> arithmetic.apply(Operator.valueOf(name), state.pop().scalar(), right);
        };
    }

    private static void rearrange(State state, Opcode opcode) {
        switch (opcode) {
            case POP -> state.rearrange(1);
            case POP2 -> state.rearrange(2);
            case SWAP -> state.rearrange(2, 1, 0);
            case DUP -> state.rearrange(1, 0, 0);
            case DUP_X1 -> state.rearrange(2, 1, 0, 1);
            case DUP_X2 -> state.rearrange(3, 2, 0, 1, 2);
            case DUP2 -> state.rearrange(2, 0, 1, 0, 1);
            case DUP2_X1 -> state.rearrange(3, 1, 2, 0, 1, 2);
            case DUP2_X2 -> state.rearrange(4, 2, 3, 0, 1, 2, 3);
            default -> throw unsupported(opcode);
        }
    }
}
