package io.gyre.ptx.lowering;

import static java.util.Map.entry;

import io.gyre.ptx.Ptx;
import io.gyre.ptx.lowering.State.Cell;
import io.gyre.ptx.lowering.Value.Constant;
import io.gyre.ptx.lowering.Value.Pointer;
import io.gyre.ptx.lowering.Value.Register;
import io.gyre.ptx.lowering.Value.Registers;
import java.lang.classfile.TypeKind;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Expands the snippets of {@link Ptx} methods, and of the JDK methods that have one here. */
final class Snippets {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\[\\$(\\d+)]|\\$(\\d+)|\\$r");

    /** By name and first parameter. {@code exp} and {@code log} have only a float's precision and range. */
    private static final Map<String, String> JDK = Map.ofEntries(
            entry("Math.abs int", "abs.s32 $r, $0;"),
            entry("Math.abs long", "abs.s64 $r, $0;"),
            entry("Math.abs float", "abs.f32 $r, $0;"),
            entry("Math.abs double", "abs.f64 $r, $0;"),
            entry("Math.min int", "min.s32 $r, $0, $1;"),
            entry("Math.min long", "min.s64 $r, $0, $1;"),
            entry("Math.min float", "min.NaN.f32 $r, $0, $1;"),
            entry("Math.max int", "max.s32 $r, $0, $1;"),
            entry("Math.max long", "max.s64 $r, $0, $1;"),
            entry("Math.max float", "max.NaN.f32 $r, $0, $1;"),
            entry("Math.fma float", "fma.rn.f32 $r, $0, $1, $2;"),
            entry("Math.fma double", "fma.rn.f64 $r, $0, $1, $2;"),
            entry("Math.sqrt double", "sqrt.rn.f64 $r, $0;"),
            entry(
                    "Math.exp double",
                    "{ .reg .f32 t; mul.f64 $r, $0, 1.4426950408889634; cvt.rn.f32.f64 t, $r;"
                            + " ex2.approx.f32 t, t; cvt.f64.f32 $r, t; }"),
            entry(
                    "Math.log double",
                    "{ .reg .f32 t; cvt.rn.f32.f64 t, $0; lg2.approx.f32 t, t; cvt.f64.f32 $r, t;"
                            + " mul.f64 $r, $r, 0.6931471805599453; }"),
            entry("Integer.bitCount int", "popc.b32 $r, $0;"),
            entry("Long.bitCount long", "popc.b64 $r, $0;"),
            entry("Integer.numberOfLeadingZeros int", "clz.b32 $r, $0;"),
            entry("Float.floatToRawIntBits float", "mov.b32 $r, $0;"),
            entry("Float.intBitsToFloat int", "mov.b32 $r, $0;"));

    private final Code code;
    private final ArrayAccess arrays;

    Snippets(Code code, ArrayAccess arrays) {
        this.code = code;
        this.arrays = arrays;
    }

    static Optional<String> of(Method method) {
        if (method.isAnnotationPresent(Ptx.class)) {
            return Optional.of(method.getAnnotation(Ptx.class).value());
        }
        if (!Calls.isJdk(method) || method.getParameterCount() == 0) {
            return Optional.empty();
        }
        return Optional.ofNullable(JDK.get(method.getDeclaringClass().getSimpleName() + "." + method.getName() + " "
                + method.getParameterTypes()[0]));
    }

    /** Emits the snippet, and pushes its result if it has one. */
    void expand(State state, Method method, String snippet, List<Value> arguments) {
        if (!arguments.isEmpty() && arguments.getFirst() instanceof Registers written) {
            // Other cells may name the same registers, so the snippet writes to copies.
            for (int i = 0; i < written.length(); i++) {
                Cell cell = new Cell(written.id(), i);
                state.set(cell, code.copy(state.get(cell).scalar()));
            }
        }
        Class<?> returned = method.getReturnType();
        Register result = code.newRegister(
                returned == void.class || returned == boolean.class
                        ? Type.PREDICATE
                        : Type.of(TypeKind.from(returned)));
        String text = PLACEHOLDER.matcher(snippet).replaceAll(match -> {
            if (match.group(1) != null) {
                int at = Integer.parseInt(match.group(1));
                return arrays.address(
                        ArrayAccess.pointer(arguments.get(at)),
                        arguments.get(at + 1).scalar());
            }
            if (match.group(2) != null) {
                int at = Integer.parseInt(match.group(2));
                return Matcher.quoteReplacement(operand(state, method.getParameterTypes()[at], arguments.get(at)));
            }
            return result.name();
        });
        for (Value argument : arguments) {
            if (argument instanceof Pointer pointer) {
                text = text.replace(".space", pointer.space());
            }
        }
        code.line(text);
        if (returned == boolean.class) {
            state.push(code.emit(Type.INT, "selp.b32", new Constant(1), new Constant(0), result));
        } else if (returned != void.class) {
            state.push(result);
        }
    }

    private String operand(State state, Class<?> declared, Value value) {
        if (value instanceof Registers array) {
            StringJoiner list = new StringJoiner(", ");
            for (int i = 0; i < array.length(); i++) {
                list.add(code.inRegister(state.get(new Cell(array.id(), i)).scalar()));
            }
            return list.toString();
        }
        return declared == boolean.class
                ? code.emit(Type.PREDICATE, "setp.ne.s32", value.scalar(), new Constant(0))
                        .name()
                : code.operand(value.scalar());
    }
}
