package io.gyre.ptx.lowering;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs one thread of the scalar PTX that the lowering emits, with the PTX manual's meaning rather than Java's, so that
 * the lowering is tested without a GPU. Array i lies at address (i + 1) * 2^32.
 */
final class PtxInterpreter {
    private final List<String> program = new ArrayList<>();
    private final Map<String, Integer> labels = new HashMap<>();
    private final Map<String, Number> registers = new HashMap<>();
    private final Object[] arrays;

    PtxInterpreter(String ptx, Object... arrays) {
        this.arrays = arrays;
        for (String line :
                ptx.substring(ptx.indexOf('{') + 1).lines().map(String::strip).toList()) {
            if (line.endsWith(":")) {
                labels.put(line.replace(":", ""), program.size());
            } else if (line.endsWith(";") && !line.startsWith(".")) {
                program.add(line.replace(";", ""));
            }
        }
    }

    void run() {
        int next = 0;
        while (true) {
            List<String> words = List.of(program.get(next++).split(",? "));
            if (words.getFirst().startsWith("@")) {
                boolean set = read(words.getFirst().replaceAll("[@!]", "")).longValue() != 0;
                if (set == words.getFirst().contains("!")) {
                    continue;
                }
                words = words.subList(1, words.size());
            }
            List<String> opcode = List.of(words.getFirst().split("\\."));
            switch (opcode.getFirst()) {
                case "ret" -> {
                    return;
                }
                case "bra" -> next = labels.get(words.get(1));
                case "ld" -> registers.put(words.get(1), load(words.get(2)));
                case "st" -> store(words.get(1), read(words.get(2)));
                default ->
                    registers.put(
                            words.get(1),
                            compute(
                                    opcode,
                                    words.stream().skip(2).map(this::read).toList()));
            }
        }
    }

    private Number read(String operand) {
        if (operand.startsWith("%")) {
            return registers.computeIfAbsent(operand, name -> {
                throw new IllegalStateException(name + " is read before it is written");
            });
        }
        if (operand.startsWith("0f")) {
            return Float.intBitsToFloat(Integer.parseUnsignedInt(operand.substring(2), 16));
        }
        if (operand.startsWith("0d")) {
            return Double.longBitsToDouble(Long.parseUnsignedLong(operand.substring(2), 16));
        }
        return Long.parseLong(operand);
    }

    private long address(String operand) {
        int plus = operand.indexOf('+');
        return read(operand.substring(1, plus)).longValue()
                + Long.parseLong(operand.substring(plus + 1, operand.length() - 1));
    }

    private Number load(String operand) {
        if (operand.startsWith("[array")) {
            return (Long.parseLong(operand.replaceAll("\\D", "")) + 1) << 32;
        }
        long address = address(operand);
        return (Number) java.lang.reflect.Array.get(arrays[(int) (address >> 32) - 1], (int) address / 4);
    }

    private void store(String operand, Number value) {
        long address = address(operand);
        switch (arrays[(int) (address >> 32) - 1]) {
            case int[] ints -> ints[(int) address / 4] = value.intValue();
            case float[] floats -> floats[(int) address / 4] = value.floatValue();
            default -> throw new IllegalArgumentException("unknown kind of array");
        }
    }

    private static Number compute(List<String> opcode, List<Number> in) {
        String type = opcode.getLast();
        return switch (opcode.getFirst()) {
            case "mov", "cvta" -> in.getFirst();
            case "selp" -> in.get(in.get(2).longValue() != 0 ? 0 : 1);
            case "cvt" -> convert(opcode.get(opcode.size() - 2), in.getFirst());
            case "setp" -> compare(opcode.get(1), type, in.get(0), in.get(1)) ? 1 : 0;
            case "mad" ->
                in.get(0).longValue() * in.get(1).longValue() + in.get(2).longValue();
            default ->
                type.startsWith("f")
                        ? convert(
                                type,
                                real(
                                        opcode.getFirst(),
                                        in.getFirst().doubleValue(),
                                        in.getLast().doubleValue()))
                        : whole(
                                opcode.getFirst(),
                                type,
                                in.getFirst().longValue(),
                                in.getLast().longValue());
        };
    }

    private static Number convert(String type, Number value) {
        boolean isNan = Double.isNaN(value.doubleValue());
        return switch (type) {
            case "s32" -> (Number) (isNan ? Integer.MIN_VALUE : value.intValue());
            case "s64" -> isNan ? Long.MIN_VALUE : value.longValue();
            case "f32" -> value.floatValue();
            default -> value.doubleValue();
        };
    }

    private static boolean compare(String test, String type, Number a, Number b) {
        double x = a.doubleValue();
        double y = b.doubleValue();
        if (Double.isNaN(x) || Double.isNaN(y)) {
            return test.endsWith("u");
        }
        int sign = type.startsWith("f") ? Double.compare(x + 0.0, y + 0.0) : Long.compare(a.longValue(), b.longValue());
        return switch (test.substring(0, 2)) {
            case "eq" -> sign == 0;
            case "ne" -> sign != 0;
            case "lt" -> sign < 0;
            case "le" -> sign <= 0;
            case "gt" -> sign > 0;
            case "ge" -> sign >= 0;
            default -> test.equals("num");
        };
    }

    private static double real(String operation, double a, double b) {
        return switch (operation) {
            case "add" -> a + b;
            case "sub" -> a - b;
            case "mul" -> a * b;
            case "div" -> a / b;
            default -> throw new IllegalArgumentException(operation);
        };
    }

    private static Number whole(String operation, String type, long a, long b) {
        boolean wide = type.endsWith("64");
        boolean shiftsAllOut = b < 0 || b > 63;
        long result = switch (operation) {
            case "add" -> a + b;
            case "sub" -> a - b;
            case "mul" -> a * b;
            case "div" -> a / b;
            case "rem" -> a % b;
            case "and" -> a & b;
            case "or" -> a | b;
            case "xor" -> a ^ b;
            case "min" -> Math.min(a, b);
            case "max" -> Math.max(a, b);
            case "shl" -> shiftsAllOut ? 0 : a << b;
            case "shr" ->
                type.startsWith("s")
                        ? a >> (shiftsAllOut ? 63 : b)
                        : shiftsAllOut ? 0 : (wide ? a : a & 0xFFFFFFFFL) >>> b;
            default -> throw new IllegalArgumentException(operation);
        };
        return wide ? result : (int) result;
    }
}
