package io.gyre.kernels.optimizer;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.ArrayList;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** Lays the parts end to end in a message, so that they travel as one. After them comes the flag, as 0 or 1. */
public record Pack(List<Buffer> parts, Buffer flag, Buffer message) implements Operation.Fused {
    public Pack {
        flag.require("flag", Element.INT, 1);
        message.require("message", Element.FLOAT, length(parts));
    }

    /** That of their message. */
    public static long length(List<Buffer> parts) {
        return parts.stream().mapToLong(Buffer::length).sum() + 1;
    }

    static void copy(int first, int count, float[] from, float[] to, int fromStart, int toStart) {
        for (@Parallel int t = 0; t < count; t++) {
            to[toStart + first + t] = from[fromStart + first + t];
        }
    }

    static void mark(int first, int count, int[] flag, float[] message, int place) {
        for (@Parallel int t = 0; t < count; t++) {
            message[place] = flag[first + t] == 0 ? 0f : 1f;
        }
    }

    @Override
    public List<Task.Loop> definitions() {
        List<Task.Loop> loops = new ArrayList<>();
        int place = 0;
        for (Buffer part : parts) {
            loops.add(Task.loop(Pack.class, "copy", part.length(), part, message, 0, place));
            place += part.length();
        }
        loops.add(Task.loop(Pack.class, "mark", 1, flag, message, place));
        return loops;
    }

    @Override
    public List<Output> outputs() {
        return List.of(new Output(message, 1));
    }
}
