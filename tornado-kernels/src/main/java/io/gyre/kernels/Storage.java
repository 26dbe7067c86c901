package io.gyre.kernels;

import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Which matrices lie in 16 bits. At half precision, those are the scratch of a task graph that all of its variants
 * {@link Variant#halves can take so}. No task then touches the operations' own buffer, which gets no memory.
 */
public final class Storage {
    private record Held(Buffer words, Buffer unit) {}

    private final Map<Buffer, Held> held = new HashMap<>();
    private final Map<Buffer, Map<Object, Stored>> copies = new HashMap<>();
    private boolean sharesCopies;

    Storage() {}

    /** Decides for the operations of one graph, which are then planned in order. */
    static Storage plan(List<Operation> operations, Function<Operation, List<Buffer>> halves) {
        Set<Buffer> able = new HashSet<>();
        Set<Buffer> unable = new HashSet<>();
        for (Operation operation : operations) {
            List<Buffer> taken = halves.apply(operation);
            operation.definitions().stream()
                    .flatMap(definition -> definition.buffers().stream())
                    .forEach(buffer -> (taken.contains(buffer) ? able : unable).add(buffer));
        }
        Storage storage = new Storage();
        storage.sharesCopies = true;
        able.stream()
                .filter(buffer -> buffer.role() == Buffer.Role.SCRATCH && !unable.contains(buffer))
                .forEach(storage::hold);
        return storage;
    }

    /** Whether rows of this many columns can lie in 16 bits, with no gaps between them. */
    public static boolean canHold(int columns) {
        return columns % Stored.RUN == 0;
    }

    /** From now on, variants that can take the matrix in 16 bits get it so. The caller sees that those are filled. */
    public void hold(Buffer matrix) {
        int length = matrix.length() / 2;
        Buffer words = matrix.role() == Buffer.Role.SCRATCH
                ? Buffer.scratch(Element.FLOAT, length)
                : Buffer.state(Element.FLOAT, length);
        held.put(matrix, new Held(words, Stored.newUnit()));
    }

    /** Where an operand lies, for a variant that can take it in 16 bits. */
    public Stored of(Buffer matrix, int columns) {
        Held halves = held.get(matrix);
        return halves == null
                ? Stored.floats(matrix, columns)
                : new Stored(halves.words, halves.unit, new Stored.Form(true, true, columns / 2));
    }

    /** A copy of a matrix, which later operations of the graph share if they pass an equal key. */
    public Stored copy(Buffer matrix, Object key, Supplier<Stored> make) {
        return sharesCopies
                ? copies.computeIfAbsent(matrix, _ -> new HashMap<>()).computeIfAbsent(key, _ -> make.get())
                : make.get();
    }

    /** Forgets the copies that an operation has made stale. */
    void after(Operation operation) {
        operation.outputs().forEach(output -> copies.remove(output.buffer()));
    }
}
