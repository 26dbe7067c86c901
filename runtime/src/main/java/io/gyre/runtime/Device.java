package io.gyre.runtime;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;

/** Something that runs task graphs. Its programs last no longer than it does. */
public interface Device extends AutoCloseable {
    /** What a device can run besides definitions. */
    enum Feature {
        /** Any Java, the Vector API included, as a {@link Task.Loop}. */
        HOST_JAVA,
        /** {@link Task.Warps}. */
        WARP_KERNELS,
        /** {@link Task.Library}. */
        CUDA_LIBRARIES,
        /** {@link Task.Groups}. */
        KERNEL_CONTEXT,
        /** {@link Task.Fetch}, by {@link Transfer.Extract}. */
        HOST_ROWS,
        /** {@link Task.Fetch}, by the other transfers. */
        PINNED_ROWS,
        /** Graphs that are {@link Program#runTogether run together} overlap. */
        LANES
    }

    /** Opens the device of this name, or says why it cannot. */
    static Device open(String name) {
        for (DeviceProvider provider : providers()) {
            if (provider.name().equals(name)) {
                try {
                    return provider.open();
                } catch (RefusedException e) {
                    throw new RefusedException("device " + name + " is unavailable: " + e.getMessage());
                }
            }
        }
        List<String> names = providers().stream().map(DeviceProvider::name).toList();
        throw new RefusedException("there is no device \"" + name + "\" (choose " + String.join(", ", names) + ")");
    }

    /** Opens {@code tornado} under TornadoVM's launcher, and otherwise the fastest device that is available. */
    static Device best() {
        for (DeviceProvider provider : providers()) {
            if (provider.wasAskedFor()) {
                return open(provider.name());
            }
            try {
                return provider.open();
            } catch (RefusedException _) {
                // The next one may do: the CPU always does.
            }
        }
        throw new IllegalStateException("no device provider is on the class path");
    }

    /** Every kind of device, whether available here or not, the preferred one first. */
    static List<DeviceProvider> providers() {
        List<DeviceProvider> providers = new ArrayList<>();
        ServiceLoader.load(DeviceProvider.class, Device.class.getClassLoader()).forEach(providers::add);
        if (providers.stream().noneMatch(provider -> provider.name().equals("tornado"))) {
            providers.add(new MissingTornado());
        }
        providers.sort(Comparator.comparingInt(DeviceProvider::preference).reversed());
        return providers;
    }

    String name();

    /** The hardware, as its maker names it. */
    String card();

    Set<Feature> features();

    /** Ten times the CUDA compute capability that kernels may use; 0 for a CPU. */
    int computeCapability();

    /** A GPU's multiprocessors, or a CPU's threads. */
    int processors();

    /** How far past a 128-byte boundary each buffer's elements start: a multiple of 16. */
    default int headerBytes() {
        return 0;
    }

    Counters counters();

    /** The memory that a new program's buffers may take. */
    long freeBytes();

    /** How many of its kind this host has. */
    default int siblings() {
        return 1;
    }

    /** One of those, counted from this one and round again. It is closed when this one is. */
    default Device sibling(int index) {
        return this;
    }

    /** This device, on which the buffers of all open programs together may take no more than so many bytes. */
    default Device capped(long bytes) {
        return new CappedDevice(this, bytes);
    }

    /**
     * Allocates the graphs' buffers and compiles their tasks.
     *
     * @throws NoRoomException before allocating anything, if the buffers would not fit
     */
    Program compile(List<TaskGraph> graphs);

    @Override
    void close();
}
