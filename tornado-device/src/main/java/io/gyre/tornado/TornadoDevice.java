package io.gyre.tornado;

import io.gyre.runtime.Counters;
import io.gyre.runtime.Device;
import io.gyre.runtime.MemoryPlan;
import io.gyre.runtime.Program;
import io.gyre.runtime.RefusedException;
import io.gyre.runtime.TaskGraph;
import io.gyre.runtime.cuda.NativeLibrary;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import uk.ac.manchester.tornado.api.TornadoRuntime;
import uk.ac.manchester.tornado.api.TornadoTargetDevice;
import uk.ac.manchester.tornado.api.enums.TornadoVMBackendType;
import uk.ac.manchester.tornado.api.runtime.TornadoRuntimeProvider;

/** The {@code tornado} device: the first GPU of TornadoVM's PTX back end. */
final class TornadoDevice implements Device {
    /** TornadoVM copies a Java array to the device with its header. */
    static final int HEADER_BYTES = 16;

    private final uk.ac.manchester.tornado.api.common.TornadoDevice gpu;
    private final TornadoTargetDevice card;
    private final Counters counters = new Counters();
    private final List<Program> programs = new ArrayList<>();

    private TornadoDevice(uk.ac.manchester.tornado.api.common.TornadoDevice gpu) {
        this.gpu = gpu;
        card = gpu.getPhysicalDevice();
    }

    static Device open() {
        // Without a GPU, TornadoVM fails in a static initialiser, after printing to standard output.
        if (NativeLibrary.find("libcuda.so.1", "nvcuda.dll")
                .filter(driver -> driver.status("cuInit", 0) == 0)
                .isEmpty()) {
            throw new RefusedException("no NVIDIA GPU with a working driver was found");
        }
        TornadoRuntime runtime = TornadoRuntimeProvider.getTornadoRuntime();
        for (int backend = 0; backend < runtime.getNumBackends(); backend++) {
            if (runtime.getBackendType(backend) == TornadoVMBackendType.PTX) {
                // Tasks are compiled for the default device as they are added to a graph.
                if (backend > 0) {
                    runtime.setDefaultBackend(backend);
                }
                return new TornadoDevice(runtime.getDefaultDevice());
            }
        }
        throw new RefusedException("TornadoVM's PTX back end did not start (see what `tornado --devices` says)");
    }

    @Override
    public String name() {
        return "tornado";
    }

    @Override
    public String card() {
        return card.getDeviceName();
    }

    @Override
    public Set<Feature> features() {
        return Set.of(Feature.WARP_KERNELS, Feature.KERNEL_CONTEXT);
    }

    /** TornadoVM writes each module's header, and names nothing newer than Ampere there. */
    @Override
    public int computeCapability() {
        return 80;
    }

    @Override
    public int processors() {
        return card.getDeviceMaxComputeUnits();
    }

    @Override
    public int headerBytes() {
        return HEADER_BYTES;
    }

    @Override
    public Counters counters() {
        return counters;
    }

    @Override
    public long freeBytes() {
        return MemoryPlan.gpuRoom(unclaimed());
    }

    private synchronized long unclaimed() {
        programs.removeIf(Program::isClosed);
        return gpu.getMaxAllocMemory()
                - programs.stream().mapToLong(Program::bytes).sum();
    }

    @Override
    public synchronized Program compile(List<TaskGraph> graphs) {
        MemoryPlan plan = new MemoryPlan(graphs);
        plan.requireGpuRoom(unclaimed());
        programs.add(new TornadoProgram(plan, graphs, counters, _ -> {}));
        return programs.getLast();
    }

    @Override
    public synchronized void close() {
        programs.forEach(Program::close);
    }
}
