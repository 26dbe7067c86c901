package io.gyre.spark;

import java.util.Optional;
import java.util.ServiceLoader;
import java.util.spi.ToolProvider;

/** The entry point for {@code spark-submit}. It takes the arguments of {@code gyre train} or {@code gyre predict}, with {@code --workers}. */
public final class GyreSpark {
    private GyreSpark() {}

    public static void main(String[] arguments) {
        System.setProperty("java.awt.headless", "true");
        if (LocalCluster.isWanted()) {
            LocalCluster.followLauncher();
        }
        Optional<ToolProvider> command =
                ServiceLoader.load(ToolProvider.class, GyreSpark.class.getClassLoader()).stream()
                        .map(ServiceLoader.Provider::get)
                        .filter(tool -> tool.name().equals("gyre"))
                        .findAny();
        if (command.isEmpty()) {
            System.err.println(
                    "gyre: the command's jars are missing (give gyre.jar and those in its lib folder to --jars)");
        }
        int status =
                command.map(tool -> tool.run(System.out, System.err, arguments)).orElse(2);
        // A cluster manager takes any exit of the driver's JVM for a failure.
        if (status != 0 || LocalCluster.isWanted()) {
            System.exit(status);
        }
    }
}
