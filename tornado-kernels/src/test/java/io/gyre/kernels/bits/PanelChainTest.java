package io.gyre.kernels.bits;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.gyre.kernels.Engine;
import io.gyre.kernels.Operation;
import io.gyre.kernels.Planner;
import io.gyre.kernels.Samples;
import io.gyre.kernels.quantize.Coding;
import io.gyre.runtime.Device;
import io.gyre.runtime.Task;
import java.util.List;
import org.junit.jupiter.api.Test;

class PanelChainTest {
    private static final int NODES = 290;
    private static final Coding CODING = Coding.symmetric(2);

    private final BitSamples samples = new BitSamples(1);

    @Test
    void aProductJoinsTheLaunchThatWritesItsRows() {
        Codes hidden = BitSamples.byRows(NODES, 20, CODING);
        Codes next = samples.byColumns(NODES, 9, CODING);
        List<Operation> layer = List.of(
                aggregation(samples.filledByColumns(NODES, 20, CODING), hidden),
                product(hidden, next),
                aggregation(next, BitSamples.byRows(NODES, 9, CODING)));
        assertEquals(List.of(2, 1), joined(layer));
    }

    @Test
    void aProductThatReadsOtherBlocksRowsDoesNot() {
        Codes left = BitSamples.byRows(NODES, NODES, CODING);
        Codes right = samples.byColumns(NODES, 9, CODING);
        BitGemm second = new BitGemm(
                left.operand(), right.operand(), new Epilogue.Reals(Rescaling.NONE, Samples.out(9 * NODES)));
        assertEquals(List.of(1, 1), joined(List.of(product(left, right), second)));
    }

    private BitSpmm aggregation(Codes x, Codes result) {
        return new BitSpmm(samples.adjacency(NODES, 1), x, new Epilogue.Requantized(Rescaling.NONE, result));
    }

    private BitGemm product(Codes left, Codes result) {
        Planes weights = samples.planes(Layout.ofColumns(result.columns(), left.columns(), CODING), 0);
        return new BitGemm(left.operand(), weights, new Epilogue.Requantized(Rescaling.NONE, result));
    }

    /** The number of kernels in each launch. */
    private static List<Integer> joined(List<Operation> operations) {
        try (Device device = Device.open("emulator")) {
            Planner planner = Engine.on(device).planner();
            List<Task> tasks = operations.stream()
                    .flatMap(operation -> planner.tasks(operation).stream())
                    .toList();
            return PanelChain.join(tasks).stream()
                    .map(task -> ((Task.Warps) task).kernels().size())
                    .toList();
        }
    }
}
