package io.gyre.ptx.lowering;

import io.gyre.ptx.lowering.Value.Constant;
import io.gyre.ptx.lowering.Value.Pointer;
import io.gyre.ptx.lowering.Value.Register;
import java.lang.classfile.TypeKind;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/**
 * Lowers a static Java method to a PTX entry. Its arrays become the entry's parameters, in order, as global pointers.
 * Its other arguments (numbers, booleans and records of those) are baked in.
 *
 * <p>This is a partial evaluator: it inlines, folds and unrolls, and leaves the rest to the assembler. Arithmetic has
 * Java's meaning, bit for bit, but nothing checks an index or a division by zero.
 */
public final class Lowering {
    private static final String HEADER = ".version 7.6\n.target sm_80\n.address_size 64\n\n";

    private final Code code = new Code();
    private final List<String> parameters = new ArrayList<>();
    private final List<Value> values = new ArrayList<>();

    private Lowering() {}

    /**
     * Lowers a warp kernel, for blocks of the given size.
     *
     * @param scalars the arguments that are not arrays, in order
     */
    public static String warpKernel(Method method, List<Object> scalars, int threads) {
        return new Lowering().lower(method, scalars, threads);
    }

    /**
     * Lowers a method {@code (int first, int count, ...)} so that thread i calls it with (i, 1), for each i below
     * {@code count}.
     *
     * @param scalars the arguments after those two that are not arrays, in order
     */
    public static String loop(Method method, List<Object> scalars, int threads, int count) {
        Lowering lowering = new Lowering();
        Code code = lowering.code;
        Register index = code.newRegister(Type.INT);
        code.line("{ .reg .b32 block, thread; mov.u32 block, %ctaid.x; mov.u32 thread, %tid.x; mad.lo.s32 "
                + index.name() + ", block, " + threads + ", thread; }");
        code.line("@"
                + code.emit(Type.PREDICATE, "setp.ge.u32", index, new Constant(count))
                        .name() + " ret;");
        lowering.values.addAll(List.of(index, new Constant(1)));
        return lowering.lower(method, scalars, threads);
    }

    /** The name of the entry that a method is lowered to. */
    public static String entryName(Method method) {
        return (method.getDeclaringClass().getSimpleName() + "_" + method.getName()).replaceAll("\\W", "_");
    }

    private String lower(Method method, List<Object> scalars, int threads) {
        Class<?>[] types = method.getParameterTypes();
        try {
            int scalar = 0;
            for (int i = values.size(); i < types.length; i++) {
                values.add(types[i].isArray() ? arrayParameter(types[i]) : Value.of(scalars.get(scalar++)));
            }
            new Calls(code).inline(new State(), method, values);
        } catch (Unsupported e) {
            throw e.at(method.getDeclaringClass().getSimpleName() + "." + method.getName())
                    .toError();
        }
        code.line("ret;");
        return HEADER + ".visible .entry " + entryName(method) + "(" + String.join(", ", parameters) + ")\n.maxntid "
                + threads + ", 1, 1\n{\n" + code.text() + "}\n";
    }

    private Pointer arrayParameter(Class<?> type) {
        String name = "array" + parameters.size();
        parameters.add(".param .u64 " + name);
        Register generic = code.newRegister(Type.LONG);
        code.line("ld.param.u64 " + generic.name() + ", [" + name + "];");
        return new Pointer(
                false, TypeKind.from(type.componentType()), code.emit(Type.LONG, "cvta.to.global.u64", generic));
    }
}
