package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.graph.Datasets;
import io.gyre.graph.InputException;
import io.gyre.graph.LoadOptions;
import io.gyre.kernels.Engine;
import io.gyre.kernels.EngineChoice;
import io.gyre.runtime.Device;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a worker keeps between tasks: its device, the data, and something compiled for them. Only the recipe travels. */
abstract class Site<C extends AutoCloseable> implements Serializable, AutoCloseable {
    private static final long serialVersionUID = 1;

    private final EngineChoice choice;
    private final String file;
    private final Map<String, String> fingerprint;
    private final byte[] model;
    private transient @Nullable Device device;
    private transient @Nullable C compiled;

    Site(Workers workers, Description description, Dataset data) {
        choice = workers.engine();
        file = workers.locate(data).toAbsolutePath().toString();
        fingerprint = Fingerprint.of(data);
        model = ModelJson.of(description, 0).bytes();
    }

    abstract LoadOptions loading(Description description);

    abstract C compile(Engine engine, Description description, Dataset data);

    /** Tasks of one process take turns. One that fails leaves nothing behind, so that the next starts afresh. */
    final synchronized <T> T use(int gpu, Function<C, T> work) {
        try {
            if (compiled == null) {
                Description description =
                        ModelJson.read(Path.of("the model"), model).description();
                Dataset data = open(description);
                device = choice.open();
                compiled = compile(choice.on(device.sibling(gpu)), description, data);
            }
            return work.apply(compiled);
        } catch (RuntimeException e) {
            try (Site<C> _ = this) {
                throw e;
            }
        }
    }

    private Dataset open(Description description) {
        if (!Files.isReadable(Path.of(file))) {
            throw new InputException(
                    file + ": a worker cannot read it (put it on storage that all machines have under that path)");
        }
        Dataset data = Datasets.open(Path.of(file), loading(description));
        if (!Fingerprint.of(data).equals(fingerprint)) {
            throw new InputException(
                    file
                            + ": a worker finds other data there than the driver has (give the options that change the data to gyre convert, and use its file as it is)");
        }
        return data;
    }

    @Override
    public final synchronized void close() {
        try (Device _ = device;
                C _ = compiled) {
            device = null;
            compiled = null;
        } catch (Exception e) {
            throw new IllegalStateException("a worker's device cannot be closed", e);
        }
    }
}
