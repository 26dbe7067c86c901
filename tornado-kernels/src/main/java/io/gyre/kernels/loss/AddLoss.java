package io.gyre.kernels.loss;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** Adds a step's loss to its epoch's, unless training has {@code halted}. The second float of {@code total} keeps the first loss above 0. */
public record AddLoss(Buffer loss, Buffer halted, Buffer total) implements Operation {
    public AddLoss {
        loss.require("loss", Element.FLOAT, 1);
        halted.require("halted", Element.INT, 1);
        total.require("total", Element.FLOAT, 2);
    }

    static void add(int first, int count, float[] loss, int[] halted, float[] total) {
        for (@Parallel int t = 0; t < count; t++) {
            float added = halted[0] == 0 ? loss[0] : 0f;
            total[first + t] += added;
            total[1] = total[1] > 0f ? total[1] : added;
        }
    }

    @Override
    public Task.Loop definition() {
        return Task.loop(AddLoss.class, "add", 1, loss, halted, total);
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(total, 1));
    }
}
