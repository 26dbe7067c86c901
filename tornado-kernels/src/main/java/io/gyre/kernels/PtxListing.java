package io.gyre.kernels;

import io.gyre.ptx.lowering.Entry;
import io.gyre.runtime.Device;
import io.gyre.runtime.RefusedException;
import io.gyre.runtime.Task;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The PTX of the kernels that Gyre lowers, for reading. It needs no GPU. */
public final class PtxListing {
    private static final int ROWS = 4096;
    private static final int COLUMNS = 256;

    private PtxListing() {}

    /**
     * The PTX of a kernel, specialised on 4096 rows of 256 columns with every optional operand.
     *
     * @param kernel an operation, such as {@code spmm}; or one variant of it, such as {@code spmm:definition}
     */
    public static String of(String kernel, Precision precision) {
        try (Device gpu = Device.open("emulator")) {
            Planner planner = Engine.on(gpu).withPrecision(precision).planner();
            Map<String, Supplier<String>> listings = new LinkedHashMap<>();
            for (Operation operation : new Samples(0).everyOperation(ROWS, COLUMNS)) {
                String name = operation.name();
                listings.put(name, () -> listing(planner, operation, planner.best(operation)));
                planner.variants(operation)
                        .forEach(variant ->
                                listings.put(name + ":" + variant, () -> listing(planner, operation, variant)));
            }
            Supplier<String> listing = listings.get(kernel.toLowerCase(Locale.ROOT));
            if (listing == null) {
                throw new RefusedException("there is no kernel \"" + kernel + "\" (choose "
                        + listings.keySet().stream()
                                .filter(name -> !name.endsWith(Planner.DEFINITION))
                                .collect(Collectors.joining(", "))
                        + ", or an operation followed by :definition)");
            }
            return listing.get();
        }
    }

    /** One module with an entry for each distinct kernel of the variant, so that it can be assembled as it stands. */
    private static String listing(Planner planner, Operation operation, String variant) {
        Map<String, String> entries = new LinkedHashMap<>();
        for (Task task : planner.tasks(operation, variant)) {
            if (task instanceof Task.Lowerable launch) {
                entries.putIfAbsent(
                        task.name(), launch.ptx(Entry.plain(launch.kernel().method())));
            }
        }
        return Entry.MODULE_HEADER + String.join("\n", entries.values());
    }
}
