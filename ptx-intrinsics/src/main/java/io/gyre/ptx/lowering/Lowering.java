package io.gyre.ptx.lowering;

import io.gyre.ptx.Occupancy;
import io.gyre.ptx.lowering.Value.Constant;
import io.gyre.ptx.lowering.Value.Pointer;
import io.gyre.ptx.lowering.Value.Register;
import java.lang.classfile.TypeKind;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lowers a static Java method to a PTX entry. Its arrays become the entry's parameters, in order, as global pointers.
 * Its other arguments (numbers, booleans and records of those) are baked in.
 *
 * <p>This is a partial evaluator: it inlines, folds and unrolls, and leaves the rest to the assembler. Arithmetic has
 * Java's meaning, bit for bit, but nothing checks an index or a division by zero.
 */
public final class Lowering {
    private static final int REGISTERS_PER_PROCESSOR = 1 << 16;
    private static final int REGISTERS_PER_THREAD = 255;

    private final Entry entry;
    private final Code code = new Code();
    private final List<String> parameters = new ArrayList<>();

    private Lowering(Entry entry) {
        this.entry = entry;
        while (parameters.size() < entry.skippedParameters()) {
            parameters.add(".param .u64 skipped" + parameters.size());
        }
    }

    /**
     * A method to lower.
     *
     * @param scalars the arguments that are not arrays, in order
     */
    public record Call(Method method, List<Object> scalars) {}

    /** Lowers warp kernels that each block of the given size runs in turn, with a barrier between them. */
    public static String warpKernels(Entry entry, List<Call> calls, int threads) {
        Lowering lowering = new Lowering(entry);
        if (entry.resizesBlocks()) {
            lowering.code.line(
                    "{ .reg .b32 size; .reg .pred resized; mov.u32 size, %ntid.x; setp.ne.u32 resized, size, " + threads
                            + "; @resized trap; }");
        }
        lowering.inline(calls.getFirst(), List.of());
        for (Call call : calls.subList(1, calls.size())) {
            lowering.code.line("bar.sync 0;");
            lowering.inline(call, List.of());
        }
        return lowering.text(calls.getFirst().method(), threads);
    }

    /**
     * Lowers a method {@code (int first, int count, ...)} so that thread i calls it with (i, 1), for each i below
     * {@code count}. The call's scalars leave out those two.
     */
    public static String loop(Entry entry, Call call, int threads, int count) {
        Lowering lowering = new Lowering(entry);
        Code code = lowering.code;
        Register index = code.newRegister(Type.INT);
        code.line("{ .reg .b32 block, thread; mov.u32 block, %ctaid.x; mov.u32 thread, %tid.x; mad.lo.s32 "
                + index.name() + ", block, " + threads + ", thread; }");
        code.line("@"
                + code.emit(Type.PREDICATE, "setp.ge.u32", index, new Constant(count))
                        .name() + " ret;");
        lowering.inline(call, List.of(index, new Constant(1)));
        return lowering.text(call.method(), threads);
    }

    private void inline(Call call, List<Value> leading) {
        Method method = call.method;
        List<Value> values = new ArrayList<>(leading);
        Class<?>[] types = method.getParameterTypes();
        try {
            int scalar = 0;
            for (int i = values.size(); i < types.length; i++) {
                values.add(types[i].isArray() ? arrayParameter(types[i]) : Value.of(call.scalars.get(scalar++)));
            }
            new Calls(code).inline(new State(), method, values);
        } catch (Unsupported e) {
            throw e.at(method.getDeclaringClass().getSimpleName() + "." + method.getName())
                    .toError();
        }
    }

    private String text(Method method, int threads) {
        code.line("ret;");
        return ".visible .entry " + entry.name() + "(" + String.join(", ", parameters) + ")\n"
                + limits(method.getAnnotation(Occupancy.class), threads) + "{\n" + code.text() + "}\n";
    }

    /** Without a largest size, no smaller block fills the card better, so such an entry limits its registers itself. */
    private String limits(@Nullable Occupancy occupancy, int threads) {
        if (entry.resizesBlocks()) {
            int registers = REGISTERS_PER_PROCESSOR / threads / (occupancy == null ? 1 : occupancy.blocks()) / 8 * 8;
            return ".maxnreg " + Math.min(registers, REGISTERS_PER_THREAD) + "\n";
        }
        return ".maxntid " + threads + ", 1, 1\n"
                + (occupancy == null ? "" : ".minnctapersm " + occupancy.blocks() + "\n");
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
