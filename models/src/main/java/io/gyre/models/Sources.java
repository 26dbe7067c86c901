package io.gyre.models;

import io.gyre.graph.InputException;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.spi.ToolProvider;

/** Compiles a user's kernels against Gyre, and against TornadoVM if this JVM has it. */
final class Sources {
    private static final String ANNOTATIONS = "uk.ac.manchester.tornado.api.annotations";

    private Sources() {}

    static void compile(List<Path> sources, Path into) throws IOException {
        ToolProvider javac = ToolProvider.findFirst("javac")
                .orElseThrow(() -> new InputException(
                        sources.getFirst() + ": this Java has no compiler (use a JDK, or pass compiled classes)"));
        Optional<Path> tornado = ModuleLayer.boot()
                .configuration()
                .findModule("tornado.api")
                .flatMap(module -> module.reference().location())
                .map(Path::of);
        String classPath = System.getProperty("java.class.path")
                + tornado.map(jar -> File.pathSeparator + jar).orElse("");
        List<String> arguments = new ArrayList<>(List.of(
                "-d",
                into.toString(),
                "-cp",
                classPath,
                "-g",
                "-proc:none",
                "-nowarn",
                "--add-modules=jdk.incubator.vector"));
        if (tornado.isEmpty()) {
            // Only TornadoVM reads @Parallel, so without it the name need only resolve.
            Path folder = Files.createDirectories(into.resolve(ANNOTATIONS.replace('.', '/')));
            Files.writeString(
                    folder.resolve("Parallel.java"), "package " + ANNOTATIONS + "; public @interface Parallel {}");
            arguments.addAll(List.of("-sourcepath", into.toString(), "-implicit:none"));
        }
        sources.forEach(source -> arguments.add(source.toString()));
        StringWriter log = new StringWriter();
        PrintWriter writer = new PrintWriter(log);
        if (javac.run(writer, writer, arguments.toArray(String[]::new)) != 0) {
            throw new InputException("the variants do not compile:" + System.lineSeparator()
                    + log.toString().strip());
        }
    }
}
