package io.gyre.kernels.optimizer;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** Adds to a total in place, in 32 bits at every precision. */
public record Accumulate(Buffer addend, Buffer total) implements Operation {
    public Accumulate {
        addend.require("addend", Element.FLOAT, total.length());
        total.require("total", Element.FLOAT, 0);
    }

    static void add(int first, int count, float[] addend, float[] total) {
        for (@Parallel int t = 0; t < count; t++) {
            total[first + t] += addend[first + t];
        }
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(Accumulate.class, "add", total.length(), addend, total);
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(total, total.length()));
    }
}
