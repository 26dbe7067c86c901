package io.gyre.ptx;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static method as an intrinsic. The lowering replaces each call by the snippet; the emulator runs the Java
 * body, which must give the same result. In the snippet:
 *
 * <ul>
 *   <li>{@code $r} is the result and {@code $0}, {@code $1}, ... are the parameters. A boolean is a predicate.
 *   <li>An array that the kernel made with {@code new} is a list of registers. Only parameter 0 may be written.
 *   <li>{@code [$1]} is the address of an element: parameter 1 is an array in memory and parameter 2 the index.
 *   <li>{@code .space} is {@code .global} or {@code .shared}, wherever the first such array lies.
 * </ul>
 *
 * @see <a href="https://docs.nvidia.com/cuda/parallel-thread-execution/">The PTX manual</a>
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Ptx {
    String value();
}
