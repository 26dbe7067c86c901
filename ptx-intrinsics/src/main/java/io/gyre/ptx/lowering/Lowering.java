package io.gyre.ptx.lowering;

import io.gyre.ptx.Occupancy;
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
    private final Entry entry;
    private final Code code = new Code();
    private final List<String> parameters = new ArrayList<>();
    private final List<Value> values = new ArrayList<>();

    private Lowering(Entry entry) {
        this.entry = entry;
        while (parameters.size() < entry.skippedParameters()) {
            parameters.add(".param .u64 skipped" + parameters.size());
        }
    }

    /**
     * Lowers a warp kernel, for blocks of the given size.
     *
     * @param scalars the arguments that are not arrays, in order
     */
    public static String warpKernel(Entry entry, Method method, List<Object> scalars, int threads) {
        return new Lowering(entry).lower(method, scalars, threads);
    }

    /**
     * Lowers a method {@code (int first, int count, ...)} so that thread i calls it with (i, 1), for each i below
     * {@code count}.
     *
     * @param scalars the arguments after those two that are not arrays, in order
     */
    public static String loop(Entry entry, Method method, List<Object> scalars, int threads, int count) {
        Lowering lowering = new Lowering(entry);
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
        Occupancy occupancy = method.getAnnotation(Occupancy.class);
        return ".visible .entry " + entry.name() + "(" + String.join(", ", parameters) + ")\n.maxntid " + threads
                + ", 1, 1\n" + (occupancy == null ? "" : ".minnctapersm " + occupancy.blocks() + "\n") + "{\n"
                + code.text() + "}\n";
    }

    private Pointer arrayParameter(Class<?> type) {
        String name = "array" + parameters.size();
        parameters.add(".param .u64 " + name);
        Register generic = code.newRegister(Type.LONG);
        code.line("ld.param.u64 " + generic.name() + ", [" + name + "];");
        Register start = code.emit(Type.LONG, "cvta.to.global.u64", generic);
        Register elements = entry.headerBytes() == 0
                ? start
                : code.emit(Type.LONG, "add.s64", start, new Constant(entry.headerBytes()));
        return new Pointer(false, TypeKind.from(type.componentType()), elements);
    }
}
