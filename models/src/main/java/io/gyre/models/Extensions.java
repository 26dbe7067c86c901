package io.gyre.models;

import io.gyre.graph.InputException;
import io.gyre.kernels.Variant;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;

/**
 * Adds a user's {@link Variant}s and {@link Activation}s to a running JVM, with no need for service files. They go on
 * the system class path, because that is the only place where TornadoVM looks for {@code @Parallel}.
 * An application that has them on its class path already, with service files, needs none of this.
 */
public final class Extensions {
    private static final List<Class<?>> SERVICES = List.of(Variant.class, Activation.class);

    private Extensions() {}

    /** Installs a jar, a folder of classes, or Java sources: one file, or a folder of them. */
    public static void install(Path path) {
        try {
            Path scratch = Files.createTempDirectory("gyre-extensions");
            try {
                install(path.toRealPath(), scratch);
            } finally {
                find(scratch, "").forEach(made -> made.toFile().deleteOnExit());
            }
        } catch (IOException e) {
            throw InputException.unreadable(path, e);
        }
    }

    private static void install(Path path, Path scratch) throws IOException {
        List<Path> sources = find(path, ".java");
        if (!sources.isEmpty()) {
            Sources.compile(sources, scratch);
        }
        List<String> names = classNames(sources.isEmpty() ? path : scratch);
        append(scratch);
        if (sources.isEmpty()) {
            append(path);
        }
        Path services = Files.createDirectories(scratch.resolve("META-INF/services"));
        int found = 0;
        for (Class<?> service : SERVICES) {
            List<String> providers =
                    names.stream().filter(name -> provides(name, service, path)).toList();
            Files.write(services.resolve(service.getName()), providers);
            found += providers.size();
        }
        if (found == 0) {
            throw new InputException(path + ": holds no class that implements Variant or Activation");
        }
    }

    private static List<Path> find(Path root, String suffix) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            return files.filter(file -> file.toString().endsWith(suffix))
                    .sorted()
                    .toList();
        }
    }

    private static List<String> classNames(Path classes) throws IOException {
        if (Files.isDirectory(classes)) {
            return classNames(find(classes, ".class").stream()
                    .map(file -> classes.relativize(file).toString()));
        }
        try (JarFile jar = new JarFile(classes.toFile())) {
            return classNames(jar.stream().map(ZipEntry::getName));
        }
    }

    private static List<String> classNames(Stream<String> files) {
        // A hyphen marks what is no class: package-info, module-info and all of META-INF.
        return files.filter(file -> file.endsWith(".class") && !file.contains("-"))
                .map(file -> file.replaceAll("\\.class$", "").replaceAll("[/\\\\]", "."))
                .toList();
    }

    private static boolean provides(String name, Class<?> service, Path path) {
        try {
            Class<?> type = Class.forName(name, false, ClassLoader.getSystemClassLoader());
            if (!service.isAssignableFrom(type) || Modifier.isAbstract(type.getModifiers())) {
                return false;
            }
            if (!Modifier.isPublic(type.getModifiers())
                    || Stream.of(type.getConstructors()).noneMatch(made -> made.getParameterCount() == 0)) {
                throw new InputException(
                        path + ": " + name + " must be public, with a public constructor that takes nothing");
            }
            return true;
        } catch (ClassNotFoundException | LinkageError e) {
            throw new InputException(path + ": cannot load " + name + " (" + e + ")", e);
        }
    }

    /** By the method that {@code java.lang.instrument} requires of every system class loader. */
    private static void append(Path entry) {
        try {
            ClassLoader loader = ClassLoader.getSystemClassLoader();
            Method append = loader.getClass().getDeclaredMethod("appendToClassPathForInstrumentation", String.class);
            append.setAccessible(true);
            append.invoke(loader, entry.toString());
        } catch (ReflectiveOperationException | InaccessibleObjectException e) {
            throw new InputException(
                    "classes cannot be added to this JVM (start it with --add-opens java.base/jdk.internal.loader=ALL-UNNAMED)",
                    e);
        }
        System.setProperty("java.class.path", System.getProperty("java.class.path") + File.pathSeparator + entry);
    }
}
