package io.gyre.kernels.spmm;

import io.gyre.kernels.Planner;
import io.gyre.kernels.Precision;
import io.gyre.kernels.WarpVariant;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Task;
import java.util.List;

/** {@link WarpSpmm} in 16-bit floats, which halves what each edge fetches. An x that lies in 32 bits is copied first. */
public final class HalfSpmm extends WarpVariant<Spmm> {
    public HalfSpmm() {
        super(Spmm.class, "half");
    }

    @Override
    public boolean supports(Spmm spmm, Planner planner) {
        return planner.precision() == Precision.HALF
                && Segments.canCut(spmm.a())
                && (long) spmm.a().columns() * WarpSpmm.alignedStride(Math.ceilDiv(spmm.width(), 2))
                        <= Buffer.LONGEST / 2;
    }

    /** A narrower row is one cache line anyway, and fewer reads do not repay a copy. */
    @Override
    public int preference(Spmm spmm, Planner planner) {
        return spmm.width() > Teams.LINE && spmm.a().reads() >= TeamGrid.READS_TO_SLICE ? 2 : 0;
    }

    @Override
    public List<Buffer> halves(Spmm spmm) {
        return new WarpSpmm().halves(spmm);
    }

    @Override
    public List<Task> tasks(Spmm spmm, Planner planner) {
        return WarpSpmm.tasks(spmm, true, planner);
    }
}
