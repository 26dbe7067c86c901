package io.gyre.runtime;

import io.gyre.ptx.lowering.Lowering;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;

/** A static method with its arguments: a {@link Buffer} for each array, and values that devices bake in. */
public record Kernel(Method method, List<Object> arguments) {
    /** Finds the method by name, and checks the arguments against its parameters after the first {@code skipped}. */
    public static Kernel of(Class<?> owner, String name, int skipped, Object... arguments) {
        List<Method> named = Arrays.stream(owner.getDeclaredMethods())
                .filter(method -> method.getName().equals(name) && Modifier.isStatic(method.getModifiers()))
                .toList();
        if (named.size() != 1) {
            throw new IllegalArgumentException(
                    owner.getName() + " has " + named.size() + " static methods named " + name + ", not one");
        }
        Kernel kernel = new Kernel(named.getFirst(), List.of(arguments));
        Class<?>[] types = kernel.method.getParameterTypes();
        if (types.length != skipped + arguments.length) {
            throw new IllegalArgumentException(
                    kernel.name() + " takes " + (types.length - skipped) + " arguments, not " + arguments.length);
        }
        for (int i = 0; i < arguments.length; i++) {
            Class<?> given =
                    arguments[i] instanceof Buffer buffer ? buffer.element().arrayType() : arguments[i].getClass();
            if (given != MethodType.methodType(types[skipped + i]).wrap().returnType()) {
                throw new IllegalArgumentException(kernel.name() + " takes " + types[skipped + i].getSimpleName()
                        + " as argument " + i + ", not " + given.getSimpleName());
            }
        }
        kernel.method.setAccessible(true);
        return kernel;
    }

    public String name() {
        return method.getDeclaringClass().getSimpleName() + "." + method.getName();
    }

    public List<Buffer> buffers() {
        return arguments.stream()
                .filter(Buffer.class::isInstance)
                .map(Buffer.class::cast)
                .toList();
    }

    /** All but the buffers, and so all that its code depends on. */
    Lowering.Call call() {
        return new Lowering.Call(
                method,
                arguments.stream()
                        .filter(argument -> !(argument instanceof Buffer))
                        .toList());
    }
}
