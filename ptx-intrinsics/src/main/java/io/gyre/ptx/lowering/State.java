package io.gyre.ptx.lowering;

import io.gyre.ptx.lowering.Value.Registers;
import io.gyre.ptx.lowering.Value.Scalar;
import io.gyre.ptx.lowering.Value.Unusable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What is known at one point of a kernel: the operand stack, every call's variables, and the register arrays. */
final class State {
    private static final int STACK = -1;

    /** A place that holds a value. The owner is the stack, a call or a register array. */
    record Cell(int owner, int index) {}

    private final Map<Cell, Value> cells = new HashMap<>();
    private int depth;

    State copy() {
        State copy = new State();
        copy.cells.putAll(cells);
        copy.depth = depth;
        return copy;
    }

    List<Cell> cells() {
        return List.copyOf(cells.keySet());
    }

    Value get(Cell cell) {
        return cells.getOrDefault(cell, Unusable.VALUE);
    }

    void set(Cell cell, Value value) {
        cells.put(cell, value);
    }

    void forget(int owner) {
        cells.keySet().removeIf(cell -> cell.owner() == owner);
    }

    static Cell element(Registers array, Value index) {
        int at = index.constant("an index into a register array").intValue();
        if (at < 0 || at >= array.length()) {
            throw new Unsupported("index " + at + " of an array of length " + array.length());
        }
        return new Cell(array.id(), at);
    }

    static int slots(Value value) {
        return value instanceof Scalar scalar && scalar.type().isWide() ? 2 : 1;
    }

    void push(Value value) {
        pushSlot(value);
        if (slots(value) == 2) {
            pushSlot(Unusable.VALUE);
        }
    }

    Value pop() {
        Value top = popSlot();
        return top == Unusable.VALUE && depth > 0 && slots(get(new Cell(STACK, depth - 1))) == 2 ? popSlot() : top;
    }

    /** Replaces the top slots by those listed, where 0 is the deepest one taken. */
    void rearrange(int taken, int... order) {
        Value[] slots = new Value[taken];
        for (int i = taken - 1; i >= 0; i--) {
            slots[i] = popSlot();
        }
        for (int i : order) {
            pushSlot(slots[i]);
        }
    }

    private void pushSlot(Value value) {
        set(new Cell(STACK, depth++), value);
    }

    private Value popSlot() {
        Cell top = new Cell(STACK, --depth);
        Value value = get(top);
        cells.remove(top);
        return value;
    }
}
