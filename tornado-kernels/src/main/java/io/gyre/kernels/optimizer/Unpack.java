package io.gyre.kernels.optimizer;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** Undoes {@link Pack}. For a sum of messages, the flag is set if that of any was. */
public record Unpack(Buffer message, List<Buffer> parts, Buffer flag) implements Operation.Fused {
    public Unpack {
        var _ = new Pack(parts, flag, message);
    }

    static void readMark(int first, int count, float[] message, int[] flag, int place) {
        for (@Parallel int t = 0; t < count; t++) {
            flag[first + t] = message[place] > 0f ? 1 : 0;
        }
    }

    @Override
    public List<Task.Loop> definitions() {
        List<Task.Loop> loops = new ArrayList<>();
        int place = 0;
        for (Buffer part : parts) {
            loops.add(Task.loop(Pack.class, "copy", part.length(), message, part, place, 0));
            place += part.length();
        }
        loops.add(Task.loop(Unpack.class, "readMark", 1, message, flag, place));
        return loops;
    }

    @Override
    public List<Output> outputs() {
        return Stream.concat(parts.stream(), Stream.of(flag))
                .map(buffer -> new Output(buffer, 1))
                .toList();
    }
}
