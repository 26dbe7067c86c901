package io.gyre.ptx.lowering;

import io.gyre.ptx.lowering.State.Cell;
import io.gyre.ptx.lowering.Value.Comparison;
import io.gyre.ptx.lowering.Value.Constant;
import io.gyre.ptx.lowering.Value.Register;
import io.gyre.ptx.lowering.Value.Scalar;
import io.gyre.ptx.lowering.Value.Unusable;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Branches and loops of one inlined call. The bytecode is interpreted in order. A jump leaves an edge pending at its
 * target; where edges meet, the values that they agree on survive and the others get a register. A return is an edge to
 * the method's end. A null state means that the place cannot be reached.
 */
final class Flow {
    /** A loop with a known number of rounds is unrolled within these limits, and past them only if it must be. */
    private static final int UNROLLED_ROUNDS = 32;

    private static final int UNROLLED_LINES = 1500;
    private static final int MOST_ROUNDS = 256;

    /** @param moves the place, just before the jump, for the moves that its merge turns out to need */
    private record Edge(int target, State state, StringBuilder moves, String label) {}

    private final Code code;
    private final Body body;
    private final Instructions instructions;
    private final List<Edge> pending = new ArrayList<>();

    Flow(Code code, Body body, Instructions instructions) {
        this.code = code;
        this.body = body;
        this.instructions = instructions;
    }

    State run(State state, List<Value> arguments) {
        instructions.enter(state, arguments);
        State end = merge(body.size(), interpret(0, body.size(), state, false));
        if (end == null) {
            throw new Unsupported("a method that never returns").at(body.place(0));
        }
        instructions.leave(end);
        return end;
    }

    private @Nullable State interpret(int from, int to, State start, boolean isLoopBody) {
        State state = start;
        int at = from;
        while (at < to) {
            boolean ownHeader = isLoopBody && at == from;
            state = ownHeader ? state : merge(at, state);
            if (state != null && body.loopEnd(at) > 0 && !ownHeader) {
                loop(at, state);
                state = null;
                at = body.loopEnd(at);
            } else {
                state = state == null ? null : step(at, state);
                at++;
            }
        }
        return state;
    }

    private @Nullable State step(int at, State state) {
        try {
            return switch (body.instruction(at)) {
                case ReturnInstruction _ -> jump(body.size(), state);
                case BranchInstruction branch -> branch(branch, state);
                default -> instructions.apply(state, body.instruction(at));
            };
        } catch (Unsupported e) {
            throw e.at(body.place(at));
        }
    }

    private @Nullable State branch(BranchInstruction branch, State state) {
        Opcode opcode = branch.opcode();
        int target = body.position(branch.target());
        if (opcode == Opcode.GOTO || opcode == Opcode.GOTO_W) {
            return jump(target, state);
        }
        String name = opcode.name();
        if (name.contains("NULL") || name.contains("ACMP")) {
            throw Instructions.unsupported(opcode);
        }
        Value right = name.contains("ICMP") ? state.pop() : new Constant(0);
        Value left = state.pop();
        Comparison comparison =
                left instanceof Comparison made ? made : new Comparison(left.scalar(), right.scalar(), 0);
        // The assembler unrolls a loop only when its test is written as the source has it, which javac negates.
        Scalar stays =
                Relation.valueOf(name.substring(name.length() - 2)).negated().test(code, comparison);
        if (stays instanceof Register predicate) {
            Edge edge = edge(target, state.copy());
            String next = "L" + code.newId();
            code.line("@" + predicate.name() + " bra " + next + ";");
            code.line("bra " + edge.label() + ";");
            code.label(next);
            return state;
        }
        return stays.equals(new Constant(1)) ? state : jump(target, state);
    }

    private @Nullable State jump(int target, State state) {
        code.line("bra " + edge(target, state).label() + ";");
        return null;
    }

    private Edge edge(int target, State state) {
        pending.add(new Edge(target, state, code.gap(), "L" + code.newId()));
        return pending.getLast();
    }

    private @Nullable State merge(int target, @Nullable State fallingIn) {
        if (pending.stream().noneMatch(edge -> edge.target() == target)) {
            return fallingIn;
        }
        if (fallingIn != null) {
            edge(target, fallingIn);
        }
        List<Edge> edges =
                pending.stream().filter(edge -> edge.target() == target).toList();
        pending.removeIf(edge -> edge.target() == target);
        edges.forEach(edge -> code.label(edge.label()));
        State merged = edges.getFirst().state().copy();
        for (Edge other : edges.subList(1, edges.size())) {
            for (Cell cell : merged.cells()) {
                Value first = edges.getFirst().state().get(cell);
                if (merged.get(cell).equals(first) && !other.state().get(cell).equals(first)) {
                    merged.set(cell, mergeCell(cell, first, edges));
                }
            }
        }
        return merged;
    }

    private Value mergeCell(Cell cell, Value first, List<Edge> edges) {
        if (!edges.stream().allMatch(edge -> fitOneRegister(first, edge.state().get(cell)))) {
            return Unusable.VALUE;
        }
        Register register = code.newRegister(first.scalar().type());
        edges.forEach(
                edge -> Code.move(edge.moves(), register, edge.state().get(cell).scalar()));
        return register;
    }

    private static boolean fitOneRegister(Value a, Value b) {
        return a instanceof Scalar first && b instanceof Scalar second && first.type() == second.type();
    }

    /** Emits the loop, whose exits end up among the pending edges. */
    private void loop(int header, State entry) {
        int size = code.size();
        List<Edge> before = List.copyOf(pending);
        Runnable undo = () -> {
            code.truncate(size);
            pending.clear();
            pending.addAll(before);
        };
        if (unroll(header, entry, UNROLLED_ROUNDS, UNROLLED_LINES)) {
            return;
        }
        try {
            roll(header, entry, undo);
        } catch (Unsupported e) {
            undo.run();
            if (!e.curedByUnrolling() || !unroll(header, entry, MOST_ROUNDS, Integer.MAX_VALUE)) {
                throw e;
            }
        }
    }

    /** One pass through the loop's body. Returns the state in which the next would start. */
    private @Nullable State round(int header, State start) {
        int end = body.loopEnd(header);
        State fallsOut = interpret(header, end, start.copy(), true);
        if (fallsOut != null) {
            jump(end, fallsOut);
        }
        return merge(header, null);
    }

    /** Fails as soon as a round can both leave the loop and repeat it. */
    private boolean unroll(int header, State entry, int mostRounds, int mostLines) {
        int size = code.size();
        int edges = pending.size();
        State state = entry;
        for (int round = 0;
                round <= mostRounds && code.size() - size <= mostLines && pending.size() == edges;
                round++) {
            state = round(header, state);
            if (state == null) {
                return true;
            }
        }
        return false;
    }

    /** Assumes that nothing varies, emits the body, notes what did vary, and starts again until nothing is new. */
    private void roll(int header, State entry, Runnable undo) {
        State assumed = entry.copy();
        Set<Cell> varying = new LinkedHashSet<>();
        while (true) {
            undo.run();
            State head = assumed.copy();
            Map<Cell, Register> carried = new LinkedHashMap<>();
            varying.forEach(cell -> carried.put(cell, code.copy(entry.get(cell).scalar())));
            carried.forEach(head::set);
            String label = "L" + code.newId();
            code.label(label);
            State next = round(header, head);
            if (next == null) {
                return;
            }
            if (!learn(head, next, assumed, varying)) {
                // Through temporaries, as one carried register may feed another.
                Map<Register, Register> temporaries = new LinkedHashMap<>();
                carried.forEach((cell, register) ->
                        temporaries.put(register, code.copy(next.get(cell).scalar())));
                temporaries.forEach((register, temporary) -> Code.move(code.gap(), register, temporary));
                code.line("bra " + label + ";");
                return;
            }
        }
    }

    private static boolean learn(State head, State next, State assumed, Set<Cell> varying) {
        boolean learned = false;
        for (Cell cell : head.cells()) {
            Value before = head.get(cell);
            if (before == Unusable.VALUE || before.equals(next.get(cell))) {
                continue;
            }
            if (fitOneRegister(before, next.get(cell))) {
                learned |= varying.add(cell);
            } else {
                assumed.set(cell, Unusable.VALUE);
                varying.remove(cell);
                learned = true;
            }
        }
        return learned;
    }
}
