package io.gyre.ptx.lowering;

import java.lang.reflect.Method;

/**
 * How a launcher calls a kernel.
 *
 * @param skippedParameters the launcher's own 64-bit parameters, which come before the arrays
 * @param headerBytes the distance from an array's pointer to its first element
 * @param resizesBlocks whether the launcher shrinks a block if it finds that smaller ones would fill the card better
 */
public record Entry(String name, int skippedParameters, int headerBytes, boolean resizesBlocks) {
    /** What must stand before the entries of a module. */
    public static final String MODULE_HEADER = ".version 7.6\n.target sm_80\n.address_size 64\n\n";

    /** An entry that is named after the method, and takes nothing but pointers to the elements. */
    public static Entry plain(Method method) {
        return new Entry(
                (method.getDeclaringClass().getSimpleName() + "_" + method.getName()).replaceAll("\\W", "_"),
                0,
                0,
                false);
    }
}
