package io.gyre.ptx.lowering;

import io.gyre.ptx.lowering.Value.Constant;
import io.gyre.ptx.lowering.Value.Register;
import io.gyre.ptx.lowering.Value.Scalar;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** The body of a PTX entry as it is written. Every result gets a new register; the assembler merges them. */
final class Code {
    private final List<StringBuilder> lines = new ArrayList<>();
    private final Map<Type, Integer> registers = new EnumMap<>(Type.class);
    private int names;

    /** A number that nothing else in this kernel has. */
    int newId() {
        return names++;
    }

    Register newRegister(Type type) {
        return new Register(type, type.prefix + (registers.merge(type, 1, Integer::sum) - 1), 0);
    }

    void line(String text) {
        gap().append("    ").append(text).append('\n');
    }

    void label(String name) {
        gap().append(name).append(":\n");
    }

    /** A place for instructions that are known only later. */
    StringBuilder gap() {
        lines.add(new StringBuilder());
        return lines.getLast();
    }

    /** Emits {@code instruction result, operands...}. */
    Register emit(Type result, String instruction, Scalar... operands) {
        StringJoiner text = new StringJoiner(", ");
        for (Scalar operand : operands) {
            text.add(operand(operand));
        }
        Register register = newRegister(result);
        line(instruction + " " + register.name() + ", " + text + ";");
        return register;
    }

    String operand(Scalar value) {
        return value instanceof Constant(Number number) ? literal(number) : inRegister(value);
    }

    String inRegister(Scalar value) {
        return value instanceof Register register && register.offset() == 0
                ? register.name()
                : copy(value).name();
    }

    Register copy(Scalar value) {
        Register copy = newRegister(value.type());
        move(gap(), copy, value);
        return copy;
    }

    static void move(StringBuilder place, Register to, Scalar from) {
        String mov = "mov." + to.type().bits + " " + to.name() + ", ";
        String instruction = switch (from) {
            case Constant(Number number) -> mov + literal(number);
            case Register(Type _, String name, int offset) ->
                offset == 0 ? mov + name : "add.s32 " + to.name() + ", " + name + ", " + offset;
        };
        place.append("    ").append(instruction).append(";\n");
    }

    int size() {
        return lines.size();
    }

    void truncate(int size) {
        lines.subList(size, lines.size()).clear();
    }

    String text() {
        StringBuilder text = new StringBuilder();
        registers.forEach(
                (type, count) -> text.append("    .reg ." + type.bits + " " + type.prefix + "<" + count + ">;\n"));
        lines.forEach(text::append);
        return text.toString();
    }

    private static String literal(Number number) {
        return switch (number) {
            case Float value -> "0f" + HexFormat.of().toHexDigits(Float.floatToRawIntBits(value));
            case Double value -> "0d" + HexFormat.of().toHexDigits(Double.doubleToRawLongBits(value));
            default -> number.toString();
        };
    }
}
