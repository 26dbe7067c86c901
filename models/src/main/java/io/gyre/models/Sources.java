package io.gyre.models;

import io.gyre.graph.InputException;
import java.io.File;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Compiles a user's kernels against Gyre, and against TornadoVM if this JVM has it. */
final class Sources {
    private Sources() {}

    static void compile(List<Path> sources, Path into) {
        ToolProvider javac = ToolProvider.findFirst("javac")
                .orElseThrow(() -> new InputException(
                        sources.getFirst() + ": this Java has no compiler (use a JDK, or pass compiled classes)"));
        String tornado = ModuleLayer.boot()
                .configuration()
                .findModule("tornado.api")
                .flatMap(module -> module.reference().location())
                .map(jar -> File.pathSeparator + Path.of(jar))
                .orElse("");
        Stream<String> options = Stream.of(
                "-d",
                into.toString(),
                "-cp",
                System.getProperty("java.class.path") + tornado,
                "-g",
                "-proc:none",
                "-nowarn",
                "--add-modules",
                "jdk.incubator.vector");
        StringWriter log = new StringWriter();
        PrintWriter writer = new PrintWriter(log);
        if (javac.run(
                        writer,
                        writer,
                        Stream.concat(options, sources.stream().map(Path::toString))
                                .toArray(String[]::new))
                != 0) {
            throw new InputException("the variants do not compile:" + System.lineSeparator()
                    + log.toString().strip());
        }
    }
}
