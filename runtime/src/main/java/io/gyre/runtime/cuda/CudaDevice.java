package io.gyre.runtime.cuda;

import io.gyre.runtime.Counters;
import io.gyre.runtime.Device;
import io.gyre.runtime.DeviceProvider;
import io.gyre.runtime.MemoryPlan;
import io.gyre.runtime.Program;
import io.gyre.runtime.TaskGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The {@code cuda} device: the first GPU that the driver shows, which {@code CUDA_VISIBLE_DEVICES} chooses. */
public final class CudaDevice implements Device {
    /** Provides {@code cuda}. */
    public static final class Provider implements DeviceProvider {
        @Override
        public String name() {
            return "cuda";
        }

        @Override
        public int preference() {
            return 10;
        }

        @Override
        public Device open() {
            return new CudaDevice(0);
        }
    }

    private final int ordinal;
    private final Driver driver;
    private final Map<Integer, Device> siblings = new HashMap<>();
    private final List<Program> programs = new ArrayList<>();
    private final Counters counters = new Counters();
    private boolean closed;

    private CudaDevice(int ordinal) {
        this.ordinal = ordinal;
        driver = new Driver(ordinal);
    }

    @Override
    public String name() {
        return "cuda";
    }

    @Override
    public String card() {
        return driver.name();
    }

    @Override
    public Set<Feature> features() {
        return Set.of(
                Feature.WARP_KERNELS, Feature.CUDA_LIBRARIES, Feature.HOST_ROWS, Feature.PINNED_ROWS, Feature.LANES);
    }

    @Override
    public int computeCapability() {
        return driver.computeCapability();
    }

    @Override
    public int processors() {
        return driver.multiprocessors();
    }

    @Override
    public Counters counters() {
        return counters;
    }

    @Override
    public int siblings() {
        return driver.gpus();
    }

    @Override
    public synchronized Device sibling(int index) {
        int wanted = Math.floorMod(ordinal + index, siblings());
        return wanted == ordinal ? this : siblings.computeIfAbsent(wanted, CudaDevice::new);
    }

    @Override
    public long freeBytes() {
        driver.enter();
        return MemoryPlan.gpuRoom(driver.freeBytes());
    }

    @Override
    public synchronized Program compile(List<TaskGraph> graphs) {
        if (closed) {
            throw new IllegalStateException("the device is closed");
        }
        programs.removeIf(Program::isClosed);
        programs.add(new CudaProgram(driver, graphs, counters));
        return programs.getLast();
    }

    /** Also closes any program that is left, since its handles die with the context. */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            try (driver) {
                programs.forEach(Program::close);
                siblings.values().forEach(Device::close);
            }
        }
    }
}
