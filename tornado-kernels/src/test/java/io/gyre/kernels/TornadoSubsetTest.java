package io.gyre.kernels;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.runtime.Device;
import io.gyre.runtime.Task;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeModel;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps every loop that a GPU runs within what TornadoVM compiles, without needing TornadoVM. */
class TornadoSubsetTest {
    /** All that is known to compile. Math.floor, rint and fma, and conversions of a float's bits, are known not to. */
    private static final Set<String> COMPILES = Set.of(
            "java/lang/Math.abs",
            "java/lang/Math.min",
            "java/lang/Math.max",
            "java/lang/Math.sqrt",
            "java/lang/Math.exp",
            "java/lang/Math.log",
            "java/lang/Integer.bitCount",
            "java/lang/Long.bitCount");

    private static final List<Operation> OPERATIONS = new Samples(1).everyOperation(67, 41);

    @Test
    void everyLoopIsOneParallelLoopThatCallsOnlyWhatCompiles() {
        try (Device gpu = Device.open("emulator")) {
            Planner planner = Engine.on(gpu).planner();
            List<Method> loops = OPERATIONS.stream()
                    .flatMap(operation -> planner.variants(operation).stream()
                            .flatMap(variant -> planner.tasks(operation, variant).stream()))
                    .filter(Task.Loop.class::isInstance)
                    .map(task -> ((Task.Loop) task).kernel().method())
                    .distinct()
                    .toList();
            assertTrue(loops.size() > OPERATIONS.size());
            for (Method loop : loops) {
                String owner = loop.getDeclaringClass().getName().replace('.', '/');
                assertEquals(List.of(), refusedCalls(owner, loop.getName()).toList(), loop.toString());
                assertTrue(loop.getParameterCount() <= 20, loop.toString());
                long parallel = bodies(owner, loop.getName())
                        .flatMap(code -> code.findAttribute(Attributes.runtimeVisibleTypeAnnotations()).stream())
                        .flatMap(attribute -> attribute.annotations().stream())
                        .filter(found -> found.annotation()
                                .className()
                                .equalsString("Luk/ac/manchester/tornado/api/annotations/Parallel;"))
                        .count();
                assertEquals(1, parallel, loop.toString());
            }
        }
    }

    static float offender(float value) {
        return Math.fma(value, 2f, helper(value));
    }

    private static float helper(float value) {
        return (float) Math.floor(Math.abs(value));
    }

    @Test
    void findsACallThatDoesNotCompileEvenInAHelper() {
        assertEquals(
                List.of("java/lang/Math.floor", "java/lang/Math.fma"),
                refusedCalls("io/gyre/kernels/TornadoSubsetTest", "offender").toList());
    }

    /** The tests of all devices go by the samples, so an operation that is missing there would go untested. */
    @Test
    void everyOperationHasASample() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
            Set<String> declared = files.filter(file -> Files.isRegularFile(file)
                            && read(file).matches("(?sm).*^public record[^{]*implements\\s+Operation\\b.*"))
                    .map(file -> file.getFileName().toString().replace(".java", ""))
                    .collect(Collectors.toSet());
            assertEquals(
                    declared,
                    OPERATIONS.stream()
                            .map(operation -> operation.getClass().getSimpleName())
                            .collect(Collectors.toSet()));
        }
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Stream<String> refusedCalls(String owner, String method) {
        return bodies(owner, method)
                .flatMap(CodeModel::elementStream)
                .flatMap(element -> switch (element) {
                    case InvokeInstruction call
                    when call.owner().asInternalName().startsWith("io/gyre/") ->
                        refusedCalls(call.owner().asInternalName(), call.name().stringValue());
                    case InvokeInstruction call ->
                        Stream.of(call.owner().asInternalName() + "."
                                + call.name().stringValue());
                    // TornadoVM compiles it as >>>.
                    case Instruction shift
                    when shift.opcode() == Opcode.ISHR || shift.opcode() == Opcode.LSHR -> Stream.of(">>");
                    default -> Stream.<String>empty();
                })
                .filter(call -> !COMPILES.contains(call));
    }

    private static Stream<CodeModel> bodies(String owner, String name) {
        try (InputStream bytes = TornadoSubsetTest.class.getResourceAsStream("/" + owner + ".class")) {
            return ClassFile.of().parse(bytes.readAllBytes()).methods().stream()
                    .filter(method -> method.methodName().equalsString(name)
                            && method.flags().has(AccessFlag.STATIC))
                    .flatMap(method -> method.code().stream());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
