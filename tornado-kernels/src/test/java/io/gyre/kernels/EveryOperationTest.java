package io.gyre.kernels;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.gyre.kernels.dense.Dense;
import io.gyre.kernels.pointwise.Pointwise;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.kernels.spmm.Spmm;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Device;
import io.gyre.runtime.RefusedException;
import io.gyre.runtime.Task;
import io.gyre.runtime.TestDevices;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class EveryOperationTest {
    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void everyVariantAgreesWithItsDefinition(String device) {
        for (int[] shape : new int[][] {{1, 2}, {67, 41}, {1031, 8}}) {
            for (Operation operation : new Samples(1).everyOperation(shape[0], shape[1])) {
                Checks.agree(device, Precision.FP32, operation);
            }
        }
    }

    @Test
    void theDevicesReallyChooseTunedVariants() {
        List<Operation> operations = new Samples(1).everyOperation(1031, 128).subList(0, 3);
        try (Device cpu = Device.open("cpu");
                Device gpu = Device.open("emulator")) {
            assertEquals(
                    List.of("vector", "vector", "chunked"),
                    operations.stream()
                            .map(Engine.on(cpu).withPrecision(Precision.FP32).planner()::best)
                            .toList());
            assertEquals(
                    List.of("warp", "tensor-core", "warp"),
                    operations.stream()
                            .map(Engine.on(gpu).withPrecision(Precision.TF32).planner()::best)
                            .toList());
            assertThrows(
                    RefusedException.class,
                    () -> Engine.on(cpu).withPrecision(Precision.FP32).planner().tasks(operations.getFirst(), "warp"));
        }
    }

    @Test
    void theCheckCatchesWrongAndUnwrittenOutputs() {
        Buffer x = Buffer.constant(new float[] {1, 2});
        Buffer y = Samples.out(2);
        try (Device cpu = Device.open("cpu")) {
            VariantCheck check = new VariantCheck(Pointwise.copy(x, y), cpu);
            for (float[] wrong : new float[][] {{1, 2.0001f}, {1, Float.NaN}, {1}}) {
                List<Task> tasks =
                        List.of(Pointwise.copy(Buffer.constant(wrong), y).definition());
                assertThrows(IllegalStateException.class, () -> check.verify("wrong", cpu, Precision.TF32, tasks));
            }
        }
    }

    @Test
    void allPtxAssemblesWithoutSpills(@TempDir Path folder) throws IOException, InterruptedException {
        assumeTrue(
                Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                        .anyMatch(dir -> Files.isExecutable(Path.of(dir, "ptxas"))),
                "ptxas is not installed");
        List<Operation> operations = new ArrayList<>(new Samples(1).everyOperation(4099, 256));
        operations.addAll(new Samples(1).everyOperation(67, 41));
        Buffer any = Samples.out(1 << 24);
        operations.add(new Dense(any, true, any, false, 602, 256, 20_000, any));
        operations.add(new Dense(any, false, any, true, 20_000, 256, 47, any));
        SparseMatrix dense = new Samples(1).sparse(4, 600, 600, 600, 600);
        operations.add(new Spmm(dense.withScales(any, any), any, 256, any));
        for (int width : new int[] {7, 12, 100, 602}) {
            operations.add(new Spmm(
                    new Samples(1).sparse(99, 9, 200).withDiagonal(any).withScales(any, any), any, width, any));
        }
        List<String> kernels = new ArrayList<>();
        try (Device gpu = Device.open("emulator")) {
            for (Precision precision : Precision.values()) {
                Planner planner = Engine.on(gpu).withPrecision(precision).planner();
                for (Operation operation : operations) {
                    for (String variant : planner.variants(operation)) {
                        planner.tasks(operation, variant).forEach(task -> kernels.add(((Task.Lowerable) task).ptx()));
                    }
                }
            }
        }
        for (String ptx : kernels.stream().distinct().toList()) {
            Path file = Files.writeString(folder.resolve("kernel.ptx"), ptx);
            Process ptxas = new ProcessBuilder(
                            "ptxas", "-arch=sm_90", "--warn-on-spills", "-o", file + ".cubin", file.toString())
                    .redirectErrorStream(true)
                    .start();
            String output = new String(ptxas.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            assertEquals(0, ptxas.waitFor(), output);
            assertFalse(output.contains("spill"), output);
        }
        assertTrue(kernels.stream().anyMatch(ptx -> ptx.contains("mma.sync")));
    }
}
