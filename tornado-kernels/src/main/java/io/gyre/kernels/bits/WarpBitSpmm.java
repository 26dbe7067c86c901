package io.gyre.kernels.bits;

import io.gyre.kernels.Planner;
import io.gyre.kernels.WarpVariant;
import io.gyre.runtime.Task;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** One launch of {@link PanelKernel}, after any {@link HubSums}: tiles on the 1-bit tensor cores, scattered edges beside them, and the epilogue. */
public final class WarpBitSpmm extends WarpVariant<BitSpmm> {
    public WarpBitSpmm() {
        super(BitSpmm.class, "bmma");
    }

    @Override
    public List<Task> tasks(BitSpmm spmm, Planner planner) {
        BitAdjacency a = spmm.a();
        Codes x = spmm.x();
        HubSums hubs = HubSums.of(a, x.columns());
        Panel panel = Panel.ofRows(
                new WarpTile(a.layout(), Codes.layout(x.rows(), x.columns(), x.coding(), false), false, 1, 1),
                new Panel.Sources(
                        false,
                        a.tiles().isPresent(),
                        a.hasScatteredEdges(),
                        a.loops().isPresent(),
                        hubs.isPresent()),
                planner.device().processors());
        Function<Epilogue, Task> launch =
                epilogue -> PanelKernel.task(panel, a.tiles(), x.planes(), spmm, hubs.sums(), epilogue);
        List<Task> product = Finish.canFuse(spmm.epilogue())
                ? List.of(launch.apply(spmm.epilogue()))
                : spmm.outcome().after(sums -> launch.apply(new Epilogue.Sums(sums)), Task.class);
        return Stream.concat(hubs.tasks(spmm, panel).stream(), product.stream()).toList();
    }
}
