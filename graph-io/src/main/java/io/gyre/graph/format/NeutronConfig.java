package io.gyre.graph.format;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.InputException;
import io.gyre.graph.Labels;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.synthetic.Placeholders;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** A {@code .cfg} file of NeutronBench: lines of {@code KEY:value}, where the last of a key wins, and the data that it names. */
public final class NeutronConfig {
    private static final int MOST_BYTES = 1 << 20;

    private record Entry(int line, String value) {}

    private final Path file;
    private final Map<String, Entry> entries = new LinkedHashMap<>();

    public NeutronConfig(Path file) {
        this.file = file;
        String text = new String(
                InputFiles.start(file, MOST_BYTES + 1).getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
        if (text.length() > MOST_BYTES || text.contains("\0")) {
            throw new InputException(file + ": is not a .cfg file, which is UTF-8 text of under 1 MiB");
        }
        List<String> lines = text.replace("\uFEFF", "")
                .lines()
                .map(line -> line.replaceFirst("(^|\\s)#.*", "").strip())
                .toList();
        for (int line = 1; line <= lines.size(); line++) {
            String[] halves = lines.get(line - 1).split(":", 2);
            if (halves.length == 2) {
                entries.put(halves[0].strip().toUpperCase(Locale.ROOT), new Entry(line, halves[1].strip()));
            } else if (!halves[0].isEmpty()) {
                throw new InputException(file + " line " + line + ": has no colon (write KEY:value)");
            }
        }
    }

    public Set<String> keys() {
        return Collections.unmodifiableSet(entries.keySet());
    }

    public Optional<String> text(String key) {
        return Optional.ofNullable(entries.get(key)).map(Entry::value);
    }

    public String required(String key) {
        return text(key).orElseThrow(() -> new InputException(file + ": has no " + key));
    }

    public Optional<Double> number(String key) {
        return text(key).map(value -> parse(key, value));
    }

    /** A fraction is cut off, as NeutronBench does. */
    public Optional<Integer> integer(String key) {
        return number(key).map(Double::intValue);
    }

    /** Between commas or hyphens. A hyphen that follows no digit is a sign. */
    public List<Double> numbers(String key) {
        return text(key).stream()
                .flatMap(value -> Stream.of(value.split(",|(?<=\\d)\\s*-")))
                .map(word -> parse(key, word.strip()))
                .toList();
    }

    public List<Integer> integers(String key) {
        return numbers(key).stream().map(Double::intValue).toList();
    }

    private double parse(String key, String word) {
        try {
            return new BigDecimal(word).doubleValue();
        } catch (NumberFormatException _) {
            throw error(key, "is not a number, or a list of them where the key takes one");
        }
    }

    /** The mistake of a key that the file has. */
    public InputException error(String key, String cause) {
        Entry entry = Objects.requireNonNull(entries.get(key));
        return new InputException(file + " line " + entry.line + ": " + key + ":" + entry.value + " " + cause);
    }

    /** The features' width, those between the layers, and the number of classes. */
    public List<Integer> widths() {
        var _ = required("LAYERS");
        List<Integer> widths = integers("LAYERS");
        if (widths.size() < 2 || Collections.min(widths) < 1) {
            throw error("LAYERS", "is not two widths or more, such as 128-128-40");
        }
        return widths;
    }

    /** With {@code FEATURE_FILE:random}, the features are all 1, and the labels and the split are random. */
    public Dataset open(LoadOptions options) {
        Request request = new Request(options, false);
        request.refuseSplitNumber(file);
        boolean random = required("FEATURE_FILE").equals("random");
        Function<String, Optional<Path>> table = key ->
                random || (key.equals("MASK_FILE") && text(key).isEmpty()) ? Optional.empty() : Optional.of(path(key));
        Path edges = path("EDGE_FILE");
        Dataset data = NeutronFormat.read(
                edges,
                new NeutronFormat.Parts(
                        edges, table.apply("FEATURE_FILE"), table.apply("LABEL_FILE"), table.apply("MASK_FILE")),
                integer("VERTICES"),
                request);
        int nodes = data.graph().nodes();
        if (random) {
            float[] ones = new float[Features.elements(nodes, widths().getFirst())];
            Arrays.fill(ones, 1);
            data = Placeholders.fill(
                    data.withFeatures(Features.of(nodes, widths().getFirst(), ones)), 0, widths().getLast(), 0);
        }
        data = Formats.withFeatureFile(data, request);
        check(data);
        return data;
    }

    /** Refuses data of other sizes than the file states. */
    private void check(Dataset data) {
        if (integer("VERTICES").filter(nodes -> nodes != data.graph().nodes()).isPresent()) {
            throw error(
                    "VERTICES",
                    "does not fit the data, which has " + data.graph().nodes() + " nodes");
        }
        if (widths().getFirst() != data.features().columns()
                || widths().getLast() < data.labels().names().size()) {
            throw error(
                    "LAYERS",
                    "does not fit the data, which has " + data.features().columns() + " features and "
                            + data.labels().names().size() + " classes");
        }
        if (integer("CLASSES")
                .filter(width -> (width > 1) != data.labels() instanceof Labels.Multi)
                .isPresent()) {
            throw error(
                    "CLASSES",
                    "does not fit the labels (it is 1 for one class a node, and otherwise the number of labels)");
        }
    }

    /** From the current folder, as in NeutronBench, or else from this file's. The file may since have been gzipped. */
    private Path path(String key) {
        String name = required(key);
        try {
            return Stream.of(
                            Path.of(name),
                            Path.of(name + ".gz"),
                            file.resolveSibling(name),
                            file.resolveSibling(name + ".gz"))
                    .filter(Files::isRegularFile)
                    .findFirst()
                    .orElseThrow(
                            () -> error(
                                    key,
                                    "is no file, from the current folder or from that of the .cfg (correct it, or give --data)"));
        } catch (InvalidPathException _) {
            throw error(key, "is not a valid path");
        }
    }
}
