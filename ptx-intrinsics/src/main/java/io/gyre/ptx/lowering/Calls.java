package io.gyre.ptx.lowering;

import io.gyre.ptx.Grid;
import io.gyre.ptx.lowering.Value.Constant;
import io.gyre.ptx.lowering.Value.Settings;
import java.lang.classfile.TypeKind;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Method calls and fields: evaluated now, replaced by a snippet, or inlined. */
final class Calls {
    private static final int DEEPEST_CALL = 32;

    private final Code code;
    private final ArrayAccess arrays;
    private final Snippets snippets;
    private final Map<Method, Body> bodies = new HashMap<>();
    private int depth;

    Calls(Code code) {
        this.code = code;
        arrays = new ArrayAccess(code);
        snippets = new Snippets(code, arrays);
    }

    static boolean isJdk(Method method) {
        return method.getDeclaringClass().getPackageName().startsWith("java.");
    }

    /** Lowers a call whose arguments are on the stack, and returns the state after it. */
    State invoke(State state, Class<?> caller, InvokeInstruction call) {
        Method method = resolve(caller, call);
        List<Value> arguments = new ArrayList<>();
        for (int i = 0; i < method.getParameterCount(); i++) {
            arguments.addFirst(state.pop());
        }
        Optional<String> snippet = Snippets.of(method);
        if (!Modifier.isStatic(method.getModifiers())) {
            state.push(evaluate(method, settings(state.pop()), arguments));
        } else if (isJdk(method) && snippet.isPresent() && arguments.stream().allMatch(Constant.class::isInstance)) {
            state.push(evaluate(method, null, arguments));
        } else if (snippet.isPresent()) {
            snippets.expand(state, method, snippet.get(), arguments);
        } else if (method.getDeclaringClass() == Grid.class) {
            TypeKind element = TypeKind.from(method.getReturnType().componentType());
            state.push(arrays.allocateShared(element, arguments.getFirst()));
        } else if (isJdk(method)) {
            throw new Unsupported(method.getDeclaringClass().getSimpleName() + "." + method.getName());
        } else {
            return inline(state, method, arguments);
        }
        return state;
    }

    State inline(State state, Method method, List<Value> arguments) {
        if (depth == DEEPEST_CALL) {
            throw new Unsupported("recursion");
        }
        depth++;
        try {
            Body body = bodies.computeIfAbsent(method, Body::new);
            return new Flow(code, body, new Instructions(code, this, body.owner())).run(state, arguments);
        } finally {
            depth--;
        }
    }

    /** Reads a static final field, or a field of a record argument. */
    static Value read(State state, Class<?> caller, FieldInstruction access) {
        try {
            Field field =
                    load(caller, access.owner()).getDeclaredField(access.name().stringValue());
            if (!Modifier.isFinal(field.getModifiers())) {
                throw new Unsupported("the field " + field.getName() + ", which is not final");
            }
            field.setAccessible(true);
            return Value.of(field.get(Modifier.isStatic(field.getModifiers()) ? null : settings(state.pop())));
        } catch (ReflectiveOperationException e) {
            throw new Unsupported("the field " + access.name() + " (" + e + ")");
        }
    }

    private static Record settings(Value value) {
        if (value instanceof Settings(Record record)) {
            return record;
        }
        throw new Unsupported("an object, other than a record among its arguments");
    }

    private static Value evaluate(Method method, @Nullable Object receiver, List<Value> arguments) {
        Object[] known = new Object[arguments.size()];
        for (int i = 0; i < known.length; i++) {
            Number number = arguments.get(i).constant("an argument of " + method.getName());
            known[i] = method.getParameterTypes()[i] == boolean.class ? (Object) (number.intValue() != 0) : number;
        }
        try {
            method.trySetAccessible();
            return Value.of(method.invoke(receiver, known));
        } catch (ReflectiveOperationException e) {
            throw new Unsupported(method.getName() + ", which fails with " + e.getCause());
        }
    }

    private static Method resolve(Class<?> caller, InvokeInstruction call) {
        for (Method method : load(caller, call.owner()).getDeclaredMethods()) {
            if (call.name().equalsString(method.getName()) && call.type().equalsString(Body.descriptor(method))) {
                return method;
            }
        }
        throw new Unsupported("the inherited method " + call.name());
    }

    private static Class<?> load(Class<?> caller, ClassEntry type) {
        try {
            return Class.forName(type.asInternalName().replace('/', '.'), false, caller.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new Unsupported("the missing class " + type.asInternalName());
        }
    }
}
