package io.gyre.runtime;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** See {@link Device#capped}. */
final class CappedDevice implements Device {
    private final Device device;
    private final long cap;
    private final List<Program> programs = new ArrayList<>();

    private final Map<Device, Device> siblings = new HashMap<>();

    CappedDevice(Device device, long cap) {
        this.device = device;
        this.cap = cap;
    }

    @Override
    public String name() {
        return device.name();
    }

    @Override
    public String card() {
        return device.card();
    }

    @Override
    public Set<Feature> features() {
        return device.features();
    }

    @Override
    public int computeCapability() {
        return device.computeCapability();
    }

    @Override
    public int processors() {
        return device.processors();
    }

    @Override
    public int headerBytes() {
        return device.headerBytes();
    }

    @Override
    public Counters counters() {
        return device.counters();
    }

    @Override
    public int siblings() {
        return device.siblings();
    }

    /** Each has the same cap. */
    @Override
    public synchronized Device sibling(int index) {
        return siblings.computeIfAbsent(
                device.sibling(index), other -> other.equals(device) ? this : other.capped(cap));
    }

    @Override
    public long freeBytes() {
        return Math.min(device.freeBytes(), left());
    }

    private synchronized long left() {
        programs.removeIf(Program::isClosed);
        return cap - programs.stream().mapToLong(Program::bytes).sum();
    }

    @Override
    public synchronized Program compile(List<TaskGraph> graphs) {
        MemoryPlan.requireRoom(
                new MemoryPlan(graphs).bytes(),
                left(),
                "device memory",
                "raise --gpu-memory, or use --sampler neighbor with a smaller --batch-size");
        programs.add(device.compile(graphs));
        return programs.getLast();
    }

    @Override
    public void close() {
        device.close();
    }
}
