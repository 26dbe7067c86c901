package io.gyre.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Dependencies between modules point one way only. Maven then keeps each module's code to what its pom names. */
class ModulesTest {
    private static final Map<String, Set<String>> MAY_USE = Map.of(
            "ptx-intrinsics",
            Set.of(),
            "runtime",
            Set.of("ptx-intrinsics"),
            "tornado-kernels",
            Set.of("runtime"),
            "graph-io",
            Set.of(),
            "models",
            Set.of("tornado-kernels", "graph-io"),
            "bench",
            Set.of("models"),
            "spark",
            Set.of("models"),
            "tornado-device",
            Set.of("tornado-kernels"),
            "examples",
            Set.of("models"),
            // The command only packs the tornado device, at run-time scope.
            "cli",
            Set.of("models", "bench", "tornado-device"));

    private static Set<String> matches(Path pom, String pattern) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(pom))
                .results()
                .map(match -> match.group(1))
                .collect(Collectors.toSet());
    }

    @Test
    void eachModuleUsesOnlyThoseAboveIt() throws IOException {
        assertEquals(MAY_USE.keySet(), matches(Path.of("../pom.xml"), "<module>(.*)</module>"));
        for (String module : MAY_USE.keySet()) {
            Set<String> used =
                    matches(Path.of("..", module, "pom.xml"), "<artifactId>gyre-(.*)</artifactId>\\s*<version>");
            assertEquals(MAY_USE.get(module), used, module);
        }
    }
}
