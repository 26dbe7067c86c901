package io.gyre.cli;

/**
 * Loads the Vector API into a JVM that was started without it. A jar's manifest cannot add modules, and the flag that
 * does prints a warning on every run. This takes the route of the JDK's own agents, which the manifest opens.
 */
final class VectorModule {
    private VectorModule() {}

    static void load() {
        try {
            Class.forName("jdk.internal.module.Modules")
                    .getMethod("loadModule", String.class)
                    .invoke(null, "jdk.incubator.vector");
        } catch (ReflectiveOperationException _) {
            // Unless the flag was given, the cpu device will ask for it.
        }
    }
}
