package io.gyre.runtime.cpu;

import io.gyre.runtime.Counters;
import io.gyre.runtime.Device;
import io.gyre.runtime.DeviceProvider;
import io.gyre.runtime.MemoryPlan;
import io.gyre.runtime.Program;
import io.gyre.runtime.TaskGraph;
import java.util.List;
import java.util.Set;

/** The {@code cpu} device; and the {@code emulator} device, which poses as a small, very slow GPU for tests. */
public final class CpuDevice implements Device {
    /** Provides {@code cpu}. */
    public static final class Provider implements DeviceProvider {
        @Override
        public String name() {
            return "cpu";
        }

        @Override
        public int preference() {
            return 0;
        }

        @Override
        public Device open() {
            return new CpuDevice(false);
        }
    }

    /** Provides {@code emulator}. */
    public static final class EmulatorProvider implements DeviceProvider {
        @Override
        public String name() {
            return "emulator";
        }

        @Override
        public int preference() {
            return -1;
        }

        @Override
        public Device open() {
            return new CpuDevice(true);
        }
    }

    private final boolean emulates;
    private final Counters counters = new Counters();

    private CpuDevice(boolean emulates) {
        this.emulates = emulates;
    }

    @Override
    public String name() {
        return emulates ? "emulator" : "cpu";
    }

    @Override
    public String card() {
        return emulates ? "warp emulator, for tests" : System.getProperty("os.arch") + ", " + processors() + " threads";
    }

    @Override
    public Set<Feature> features() {
        return Set.of(emulates ? Feature.WARP_KERNELS : Feature.HOST_JAVA, Feature.HOST_ROWS, Feature.LANES);
    }

    @Override
    public int computeCapability() {
        return emulates ? 80 : 0;
    }

    @Override
    public int processors() {
        return emulates ? 2 : Runtime.getRuntime().availableProcessors();
    }

    @Override
    public Counters counters() {
        return counters;
    }

    @Override
    public long freeBytes() {
        return MemoryPlan.freeHeap();
    }

    @Override
    public Program compile(List<TaskGraph> graphs) {
        return new CpuProgram(graphs, processors(), emulates, counters);
    }

    @Override
    public void close() {}
}
