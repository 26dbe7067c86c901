package io.gyre.cli;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/** Holds the manual to the product. */
class DocsTest {
    static List<Path> pages() throws IOException {
        return Stream.concat(
                        Stream.of(Path.of("../README.md"), Path.of("../CHANGELOG.md")),
                        files("../docs", ".md").stream())
                .toList();
    }

    private static List<Path> files(String folder, String ending) throws IOException {
        try (Stream<Path> files = Files.list(Path.of(folder))) {
            return files.filter(file -> file.toString().endsWith(ending))
                    .sorted()
                    .toList();
        }
    }

    private static List<String> matches(String text, String pattern) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void itsJavaIsTakenFromAnExampleThatIsCompiled(Path page) throws IOException {
        StringBuilder examples = new StringBuilder();
        for (Path file : files("../examples/src/main/java/io/gyre/examples", ".java")) {
            examples.append(Files.readString(file).replaceAll("\\s", ""));
        }
        for (String code : matches(Files.readString(page), "(?s)```java(.*?)```")) {
            assertTrue(examples.indexOf(code.replaceAll("\\s", "")) >= 0, code);
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void itsCommandsHaveOptionsThatExist(Path page) throws IOException {
        for (String line : matches(Files.readString(page), "\\./gyre ([a-z][^`#\\n]*)")) {
            CommandLine commands = Gyre.commands("");
            String[] words = line.strip().split(" +", -1);
            assertTrue(commands.getSubcommands().containsKey(words[0]), line);
            for (String word : words) {
                assertTrue(
                        !word.startsWith("--")
                                || commands.getSubcommands()
                                                .get(words[0])
                                                .getCommandSpec()
                                                .findOption(word)
                                        != null,
                        line);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void itsLinksLeadSomewhere(Path page) throws IOException {
        for (String link : matches(Files.readString(page), "]\\((?!https?:)([^)]+)\\)")) {
            String[] parts = link.split("#", 2);
            Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
            assertTrue(Files.exists(target), link);
            assertTrue(parts.length == 1 || anchors(target).contains(parts[1]), link);
        }
    }

    private static List<String> anchors(Path page) throws IOException {
        return matches(Files.readString(page), "(?m)^#+ (.*)").stream()
                .map(title -> title.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }
}
