package io.gyre.kernels;

import io.gyre.runtime.Buffer;
import io.gyre.runtime.Device;
import io.gyre.runtime.RefusedException;
import io.gyre.runtime.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Turns the operations of one job into tasks for one device, choosing a variant for each. */
public final class Planner {
    /** The name under which an operation's definition is chosen. */
    public static final String DEFINITION = "definition";

    private final Engine engine;
    private final List<Variant<?>> variants = new ArrayList<>();
    private final Map<Object, Object> prepared = new HashMap<>();
    private final Set<String> chosen = new HashSet<>();
    private Storage storage = new Storage();

    Planner(Engine engine) {
        this.engine = engine;
        if (device().features().contains(Device.Feature.HOST_JAVA)
                && !engine.portable()
                && Planner.class.getResource("/jdk/incubator/vector/FloatVector.class") == null) {
            throw new RefusedException(
                    "the cpu device needs the Vector API (start Java with --add-modules jdk.incubator.vector)");
        }
        if (precision() == Precision.HALF
                && (engine.portable() || !device().features().contains(Device.Feature.WARP_KERNELS))) {
            throw new RefusedException("--precision half needs a GPU and its tuned kernels (use fp32 or tf32)");
        }
        Set<String> names = new HashSet<>();
        for (Variant<?> variant : ServiceLoader.load(Variant.class, Planner.class.getClassLoader())) {
            String name = fullName(variant.operation(), variant.name());
            if (variant.name().equals(DEFINITION) || !names.add(name)) {
                throw new RefusedException(
                        variant.getClass().getName() + ": the name " + name + " is taken (give the variant another)");
            }
            variants.add(variant);
        }
    }

    public Device device() {
        return engine.device();
    }

    public Precision precision() {
        return engine.precision();
    }

    public Storage storage() {
        return storage;
    }

    /** The tasks of a whole graph. Its scratch serves these operations alone, so at half precision it may lie in 16 bits. */
    public List<Task> tasks(List<Operation> operations) {
        Storage outside = storage;
        storage = precision() == Precision.HALF ? Storage.plan(operations, this::halves) : outside;
        List<Task> tasks = new ArrayList<>();
        for (Operation operation : operations) {
            tasks.addAll(tasks(operation));
            storage.after(operation);
        }
        storage = outside;
        return tasks;
    }

    private List<Buffer> halves(Operation operation) {
        String name = best(operation);
        return registered(operation)
                .filter(variant -> variant.name().equals(name))
                .flatMap(variant -> variant.halves(operation).stream())
                .toList();
    }

    /** The tasks of the {@link #best} variant. */
    public List<Task> tasks(Operation operation) {
        return tasks(operation, best(operation));
    }

    /** The tasks of the named variant, which must be one of {@link #variants}. */
    public List<Task> tasks(Operation operation, String name) {
        if (chosen.add(fullName(operation.getClass(), name))) {
            engine.log().accept(fullName(operation.getClass(), name));
        }
        if (name.equals(DEFINITION)) {
            return List.copyOf(operation.definitions());
        }
        return registered(operation)
                .filter(variant -> variant.name().equals(name) && canRun(variant, operation))
                .findFirst()
                .orElseThrow(() -> new RefusedException(
                        "variant " + fullName(operation.getClass(), name) + " cannot run this job on " + device().name()
                                + " (choose " + String.join(", ", variants(operation)) + ")"))
                .tasks(operation, this);
    }

    /** The names of all that can run the operation here, the definition last. */
    public List<String> variants(Operation operation) {
        return Stream.concat(
                        registered(operation)
                                .filter(variant -> canRun(variant, operation))
                                .map(Variant::name),
                        Stream.of(DEFINITION))
                .toList();
    }

    /** The names of the operation's variants that the engine forces, whether or not they can run. */
    public List<String> forced(Operation operation) {
        return Stream.concat(registered(operation).map(Variant::name), Stream.of(DEFINITION))
                .filter(name ->
                        engine.forced().stream().anyMatch(asked -> names(asked, fullName(operation.getClass(), name))))
                .toList();
    }

    /** The variant that is forced, or else the one with the highest preference that can run. */
    public String best(Operation operation) {
        return forced(operation).stream()
                .findFirst()
                .or(() -> preferred(operation))
                .orElse(DEFINITION);
    }

    /** Refuses a job in which a forced variant found nothing to do, since its figures would be another's. */
    public void requireForcedWereUsed() {
        for (String asked : engine.forced()) {
            if (chosen.stream().noneMatch(name -> names(asked, name))) {
                List<String> known = variants.stream()
                        .map(variant -> fullName(variant.operation(), variant.name()))
                        .toList();
                throw new RefusedException("no operation of this job takes the variant \"" + asked + "\" (there are "
                        + String.join(", ", known) + ")");
            }
        }
    }

    /** Prepares something once for all operations of the job that pass an equal key. */
    public <T> T once(Object key, Class<T> type, Supplier<T> prepare) {
        return type.cast(prepared.computeIfAbsent(List.of(type, key), _ -> prepare.get()));
    }

    /** Only the likeliest variants are asked what they support, as finding out may mean loading a library. */
    private Optional<String> preferred(Operation operation) {
        return registered(operation)
                .filter(variant -> !engine.portable() && variant.preference(operation, this) > 0)
                .sorted(Comparator.comparingInt(variant -> -variant.preference(operation, this)))
                .filter(variant -> canRun(variant, operation))
                .findFirst()
                .map(Variant::name);
    }

    private boolean canRun(Variant<Operation> variant, Operation operation) {
        return device().features().containsAll(variant.needs())
                && (variant.repeatable() || !engine.deterministic())
                && variant.supports(operation, this);
    }

    @SuppressWarnings("unchecked") // The filter checks the cast.
    private Stream<Variant<Operation>> registered(Operation operation) {
        return variants.stream()
                .filter(variant -> variant.operation().isInstance(operation))
                .map(variant -> (Variant<Operation>) variant);
    }

    private static String fullName(Class<?> operation, String variant) {
        return Operation.name(operation) + ":" + variant;
    }

    private static boolean names(String asked, String fullName) {
        return fullName.equals(asked) || fullName.endsWith(":" + asked);
    }
}
