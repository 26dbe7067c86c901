package io.gyre.kernels;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The CPU's vector shape. Code that uses the Vector API stays in classes that only the CPU loads, so that a GPU job
 * needs no {@code --add-modules}.
 */
public final class Lanes {
    public static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
    public static final int COUNT = FLOATS.length();

    private Lanes() {}

    public static FloatVector load(float[] array, int index) {
        return FloatVector.fromArray(FLOATS, array, index);
    }

    public static void addTo(float[] array, int index, FloatVector values) {
        load(array, index).add(values).intoArray(array, index);
    }

    public static FloatVector all(float value) {
        return FloatVector.broadcast(FLOATS, value);
    }
}
