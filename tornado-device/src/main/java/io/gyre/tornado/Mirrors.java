package io.gyre.tornado;

import io.gyre.runtime.Buffer;
import io.gyre.runtime.MemoryPlan;
import java.lang.reflect.Array;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** TornadoVM knows device memory only as the twin of a Java array. These are the arrays. */
final class Mirrors {
    private final MemoryPlan plan;
    private final Map<Buffer, Object> arrays = new LinkedHashMap<>();
    private final Set<Integer> hashes = new HashSet<>();

    Mirrors(MemoryPlan plan, Buffer extra) {
        this.plan = plan;
        plan.requireHeapRoom();
        plan.allocations().forEach(this::add);
        add(extra);
    }

    private void add(Buffer buffer) {
        Object array = buffer.hostArray();
        // TornadoVM cannot copy an empty array, and takes two arrays with one hash code for the same.
        while (Array.getLength(array) == 0 || !hashes.add(array.hashCode())) {
            Object copy = buffer.element().newArray(Math.max(1, buffer.length()));
            System.arraycopy(array, 0, copy, 0, buffer.length());
            array = copy;
        }
        arrays.put(buffer, array);
    }

    Object of(Buffer buffer) {
        return arrays.containsKey(buffer) ? Objects.requireNonNull(arrays.get(buffer)) : of(plan.owner(buffer));
    }

    List<Buffer> buffers() {
        return List.copyOf(arrays.keySet());
    }

    Object[] all() {
        return arrays.values().toArray();
    }
}
