package io.gyre.runtime;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Decides which buffers of a program share memory. A scratch buffer lives from its first task to its last, and takes
 * the memory of a larger one that is dead all that time. Only whole arrays are shared, as that is all that Java arrays
 * allow.
 */
public final class MemoryPlan {
    /** Room for kernels' code and libraries' workspaces. */
    private static final long GPU_RESERVE_BYTES = 256L << 20;

    /** Graphs of different lanes may run at once. */
    private record Life(int first, int last, int lane) {
        boolean overlaps(Life other) {
            return lane != other.lane || (first <= other.last && other.first <= last);
        }
    }

    private final Map<Buffer, Buffer> owners = new HashMap<>();
    private final Map<Buffer, List<Life>> tenants = new LinkedHashMap<>();

    public MemoryPlan(List<TaskGraph> graphs) {
        Map<Buffer, Life> lives = new LinkedHashMap<>();
        int time = 0;
        for (TaskGraph graph : graphs) {
            for (Task task : graph.tasks()) {
                for (Buffer buffer : task.buffers()) {
                    lives.merge(
                            buffer,
                            new Life(time, time, graph.lane()),
                            (old, now) -> new Life(old.first, now.last, now.lane));
                }
                time++;
            }
        }
        lives.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(
                        Comparator.comparingInt(Buffer::length).reversed()))
                .forEach(entry -> place(entry.getKey(), entry.getValue()));
    }

    private void place(Buffer buffer, Life life) {
        Buffer owner = tenants.entrySet().stream()
                .filter(entry -> canShare(buffer, entry.getKey())
                        && entry.getValue().stream().noneMatch(life::overlaps))
                .map(Map.Entry::getKey)
                .reduce((larger, smaller) -> smaller)
                .orElse(buffer);
        owners.put(buffer, owner);
        tenants.computeIfAbsent(owner, _ -> new ArrayList<>()).add(life);
    }

    private static boolean canShare(Buffer a, Buffer b) {
        return a.role() == Buffer.Role.SCRATCH && b.role() == Buffer.Role.SCRATCH && a.element() == b.element();
    }

    /** The buffers that need memory of their own. */
    public List<Buffer> allocations() {
        return List.copyOf(tenants.keySet());
    }

    /** The allocation in which a buffer lies, from its start. */
    public Buffer owner(Buffer buffer) {
        Buffer owner = owners.get(buffer);
        if (owner == null) {
            throw new IllegalArgumentException("no task of this program uses " + buffer);
        }
        return owner;
    }

    boolean has(Buffer buffer) {
        return owners.containsKey(buffer);
    }

    public long bytes() {
        return tenants.keySet().stream().mapToLong(Buffer::bytes).sum();
    }

    /** What buffers may take of this much GPU memory. */
    public static long gpuRoom(long free) {
        return free - GPU_RESERVE_BYTES;
    }

    /** Refuses a job that does not fit in this much GPU memory. */
    public void requireGpuRoom(long free) {
        requireRoom(
                bytes() + GPU_RESERVE_BYTES,
                free,
                "GPU memory",
                "use --sampler neighbor, a smaller --batch-size or a smaller model");
    }

    /** Refuses a job if the Java heap has no room for an array for each buffer that is not a constant. */
    public void requireHeapRoom() {
        long needed = tenants.keySet().stream()
                .filter(buffer -> buffer.role() != Buffer.Role.CONSTANT)
                .mapToLong(Buffer::bytes)
                .sum();
        if (needed > freeHeap()) {
            System.gc();
        }
        requireRoom(needed, freeHeap(), "Java heap", "raise -Xmx, or use a smaller model");
    }

    public static long freeHeap() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
    }

    static void requireRoom(long needed, long free, String memory, String remedy) {
        if (needed > free) {
            throw new NoRoomException(
                    "the job needs " + size(needed) + " of " + memory + " and " + size(free) + " is free", remedy);
        }
    }

    private static String size(long bytes) {
        return bytes < 1e9
                ? String.format(Locale.ROOT, "%.2f MB", bytes / 1e6)
                : String.format(Locale.ROOT, "%.2f GB", bytes / 1e9);
    }
}
