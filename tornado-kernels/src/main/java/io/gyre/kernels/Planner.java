package io.gyre.kernels;

import io.gyre.runtime.Device;
import io.gyre.runtime.RefusedException;
import io.gyre.runtime.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Supplier;

/** Turns the operations of one job into tasks for one device, choosing a variant for each. */
public final class Planner {
    /** The name under which an operation's definition is chosen. */
    public static final String DEFINITION = "definition";

    private final Engine engine;
    private final Device device;
    private final List<Variant<?>> variants = new ArrayList<>();
    private final Map<Object, Object> prepared = new HashMap<>();
    private final Set<String> choices = new HashSet<>();

    Planner(Engine engine) {
        this.engine = engine;
        device = engine.device();
        if (device.features().contains(Device.Feature.HOST_JAVA)
                && Planner.class.getResource("/jdk/incubator/vector/FloatVector.class") == null) {
            throw new RefusedException(
                    "the cpu device needs the Vector API (start Java with --add-modules jdk.incubator.vector)");
        }
        ServiceLoader.load(Variant.class, Planner.class.getClassLoader()).forEach(variants::add);
    }

    public Device device() {
        return device;
    }

    public Precision precision() {
        return engine.precision();
    }

    /** The tasks of the best variant. */
    public List<Task> tasks(Operation operation) {
        return tasks(operation, best(operation));
    }

    /** The tasks of the named variant, which must be one of {@link #variants}. */
    public List<Task> tasks(Operation operation, String variant) {
        String choice = operation.name() + ": " + variant;
        if (choices.add(choice)) {
            engine.log().accept(choice);
        }
        if (variant.equals(DEFINITION)) {
            return List.of(operation.definition());
        }
        return candidates(operation).stream()
                .filter(candidate -> candidate.name().equals(variant))
                .findFirst()
                .orElseThrow(() -> new RefusedException("variant " + variant + " cannot run " + operation.name()
                        + " on " + device.name() + " (choose " + String.join(", ", variants(operation)) + ")"))
                .tasks(operation, this);
    }

    /** The names of all that can run the operation here, the definition last. */
    public List<String> variants(Operation operation) {
        List<String> names = new ArrayList<>(
                candidates(operation).stream().map(Variant::name).toList());
        names.add(DEFINITION);
        return names;
    }

    /** The name of the variant that {@link #tasks(Operation)} takes. */
    public String best(Operation operation) {
        return candidates(operation).stream()
                .filter(variant -> variant.repeatable() && variant.preference(operation, this) > 0)
                .max(Comparator.comparingInt(variant -> variant.preference(operation, this)))
                .map(Variant::name)
                .orElse(DEFINITION);
    }

    /** Prepares something once for all operations of the job that pass an equal key. */
    public <T> T once(Object key, Class<T> type, Supplier<T> prepare) {
        return type.cast(prepared.computeIfAbsent(List.of(type, key), _ -> prepare.get()));
    }

    @SuppressWarnings("unchecked") // The first filter checks the cast.
    private List<Variant<Operation>> candidates(Operation operation) {
        return variants.stream()
                .filter(variant -> variant.operation().isInstance(operation))
                .map(variant -> (Variant<Operation>) variant)
                .filter(variant -> device.features().contains(variant.needs()) && variant.supports(operation, this))
                .toList();
    }
}
