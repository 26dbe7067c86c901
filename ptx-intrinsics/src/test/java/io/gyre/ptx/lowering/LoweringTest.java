package io.gyre.ptx.lowering;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoweringTest {
    @Property(tries = 600, seed = "1")
    void loweredCodeComputesWhatJavaDoes(
            @ForAll("samples") Method sample,
            @ForAll @Size(16) int[] ints,
            @ForAll("floats") float[] floats,
            @ForAll int constant)
            throws ReflectiveOperationException {
        int[] expectedInts = ints.clone();
        float[] expectedFloats = floats.clone();
        sample.invoke(null, expectedInts, expectedFloats, constant);

        int[] actualInts = ints.clone();
        float[] actualFloats = floats.clone();
        new PtxInterpreter(lower(sample, List.of(constant)), actualInts, actualFloats).run();

        assertArrayEquals(expectedInts, actualInts);
        assertArrayEquals(expectedFloats, actualFloats);
    }

    @Provide
    Arbitrary<Method> samples() {
        return Arbitraries.of(Arrays.stream(Samples.class.getDeclaredMethods())
                .filter(method -> !Modifier.isPrivate(method.getModifiers()))
                .sorted(Comparator.comparing(Method::getName))
                .toList());
    }

    @Provide
    Arbitrary<float[]> floats() {
        return Arbitraries.oneOf(Arbitraries.floats(), Arbitraries.of(Float.NaN, -0f, 0f, Float.NEGATIVE_INFINITY))
                .array(float[].class)
                .ofSize(16);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "runtimeIndex | an index into a register array that is known only at run time",
                "unknownMethod | Integer.reverse",
                "object | new, except for small arrays",
                "length | the length of an array in memory",
                "recursion | recursion",
                "table | a constant of type int[]"
            })
    void namesTheLineOfWhatItCannotLower(String name, String cause) throws NoSuchMethodException {
        Method kernel = Samples.Refused.class.getDeclaredMethod(name, int[].class);
        String message = assertThrows(LoweringException.class, () -> lower(kernel, List.of()))
                .getMessage();
        assertTrue(message.matches("Samples\\.java:\\d+.*"), message);
        assertTrue(message.contains("a kernel cannot use " + cause), message);
    }

    record Shape(int rows, int columns) {
        int size() {
            return rows * columns;
        }
    }

    static void specialised(int[] v, Shape shape, boolean doubled) {
        for (int i = 0; i < shape.size(); i++) {
            v[v[15] / shape.columns + i] = doubled ? 2 * i : i;
        }
    }

    @Test
    void bakesInScalarsAndRecords() throws NoSuchMethodException {
        Method kernel = LoweringTest.class.getDeclaredMethod("specialised", int[].class, Shape.class, boolean.class);
        String ptx = lower(kernel, List.of(new Shape(2, 3), true));
        assertFalse(ptx.contains("setp") || ptx.contains("div."), ptx);
        assertTrue(ptx.contains("+20]"), ptx);

        int[] values = new int[16];
        values[15] = 7;
        new PtxInterpreter(ptx, (Object) values).run();
        assertEquals("[0, 0, 0, 2, 4, 6, 8, 10, 0]", Arrays.toString(Arrays.copyOf(values, 9)));
    }

    private static String lower(Method kernel, List<Object> scalars) {
        return Lowering.warpKernels(Entry.plain(kernel), List.of(new Lowering.Call(kernel, scalars)), 32);
    }
}
