package io.gyre.tornado;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.gyre.kernels.pointwise.Pointwise;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Counters;
import io.gyre.runtime.Device;
import io.gyre.runtime.MemoryPlan;
import io.gyre.runtime.Program;
import io.gyre.runtime.RefusedException;
import io.gyre.runtime.Task;
import io.gyre.runtime.TaskGraph;
import io.gyre.runtime.TestDevices;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;

/** Left alone, TornadoVM answers these with sequential Java, or with zeros. */
class FailureTest {
    private final Buffer values = Buffer.state(new float[] {1.5f, 2.5f});
    private final Task good =
            Pointwise.copy(values, Buffer.state(Buffer.Element.FLOAT, 2)).definition();

    @BeforeEach
    void needsTheDevice() {
        assumeTrue(TestDevices.all().contains("tornado"), "the JVM was not started with TornadoVM on a GPU");
    }

    static void allocates(int first, int count, float[] values) {
        for (@Parallel int t = 0; t < count; t++) {
            values[first + t] = String.valueOf(values[first + t]).length();
        }
    }

    static void rounds(int first, int count, float[] values) {
        for (@Parallel int t = 0; t < count; t++) {
            values[first + t] = (float) Math.rint(values[first + t]);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"allocates", "rounds"})
    void aKernelThatDoesNotCompileIsNamed(String kernel) {
        TaskGraph graph = new TaskGraph("step", List.of(good, Task.loop(FailureTest.class, kernel, 2, values), good));
        try (Device device = Device.open("tornado")) {
            String message = assertThrows(
                            RefusedException.class,
                            () -> device.compile(List.of(graph)).run(graph))
                    .getMessage();
            assertTrue(message.startsWith("TornadoVM cannot compile FailureTest." + kernel), message);
        }
    }

    /** A graph that copies a heap array on every execution cannot be captured. */
    @Test
    void aCaptureThatFailsIsNamed() {
        List<TaskGraph> graphs = List.of(new TaskGraph("step", List.of(good)));
        try (Device _ = Device.open("tornado");
                Program program = new TornadoProgram(
                        new MemoryPlan(graphs),
                        graphs,
                        new Counters(),
                        builder -> builder.graph()
                                .transferToDevice(DataTransferMode.EVERY_EXECUTION, (Object) new float[8]))) {
            String message = assertThrows(IllegalStateException.class, () -> program.run(graphs.getFirst()))
                    .getMessage();
            assertTrue(message.contains("the graph step [Pointwise.apply]"), message);
        }
    }

    @Test
    void theSettingsAreAppliedAndTheDeviceIsTheDefault() {
        try (Device device = Device.best()) {
            assertEquals("tornado", device.name());
            assertEquals("False", System.getProperty("tornado.recover.bailout"));
        }
    }
}
