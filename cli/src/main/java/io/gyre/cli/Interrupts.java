package io.gyre.cli;

import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * While it is open, the first Ctrl-C or SIGTERM is only noted, and a second of its kind ends the process. (The launcher of a Spark driver passes a Ctrl-C on as SIGTERM.) A shutdown hook would not do, as
 * TornadoVM's own destroys the GPU's context at the same time. {@code sun.misc.Signal} is reached by reflection, since naming
 * it is a compiler warning that cannot be suppressed.
 */
final class Interrupts implements AutoCloseable {
    /** What shells report for a process that Ctrl-C ended. */
    static final int STATUS = 130;

    private final Set<String> received = new HashSet<>();
    private final Runnable onFirst;
    private final Map<String, Object> replaced = new HashMap<>();

    Interrupts(Runnable onFirst) {
        this.onFirst = onFirst;
        try {
            var receive = MethodHandles.lookup().bind(this, "receive", MethodType.methodType(void.class, Object.class));
            Object handler = MethodHandleProxies.asInterfaceInstance(Class.forName("sun.misc.SignalHandler"), receive);
            for (String name : List.of("INT", "TERM")) {
                replaced.put(name, handle(name, handler));
            }
        } catch (ReflectiveOperationException _) {
            // This JVM keeps its signals, as under -Xrs. They then end it, and leave the last checkpoint.
        }
    }

    private static Object handle(String name, Object handler) throws ReflectiveOperationException {
        Class<?> signal = Class.forName("sun.misc.Signal");
        return signal.getMethod("handle", signal, Class.forName("sun.misc.SignalHandler"))
                .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
    }

    synchronized void receive(Object signal) {
        if (!received.add(signal.toString())) {
            Runtime.getRuntime().halt(STATUS);
        }
        if (received.size() == 1) {
            onFirst.run();
        }
    }

    synchronized boolean wereReceived() {
        return !received.isEmpty();
    }

    @Override
    public void close() {
        try {
            for (Map.Entry<String, Object> earlier : replaced.entrySet()) {
                handle(earlier.getKey(), earlier.getValue());
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the handlers of signals cannot be put back", e);
        }
    }
}
