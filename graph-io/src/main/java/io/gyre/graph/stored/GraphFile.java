package io.gyre.graph.stored;

import io.gyre.graph.Column;
import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import io.gyre.graph.Labels;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.NodeIds;
import io.gyre.graph.Split;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A data set in Gyre's own format. Users keep these files, so a change to the sections needs a new version, and {@link #read}
 * must still open the old ones.
 */
public final class GraphFile {
    /** What such a file starts with. */
    public static final String KIND = "GYREDATA";

    private static final int VERSION = 1;
    private static final int NUMBERS = -1;

    private GraphFile() {}

    public static void write(Path file, Dataset data) {
        SectionWriter.write(file, KIND, VERSION, out -> {
            Graph graph = data.graph();
            out.ints(
                    graph.directed() ? 1 : 0,
                    graph.symmetric() ? 1 : 0,
                    graph.selfLoops(),
                    data.options().weighted() ? 1 : 0);
            out.ints(graph.offsets());
            out.ints(graph.sources());
            out.floats(Objects.requireNonNullElse(graph.weights(), new float[0]));
            boolean numbered = IntStream.range(0, graph.nodes())
                    .allMatch(node -> data.ids().get(node).equals(Integer.toString(node)));
            out.texts(numbered ? 0 : graph.nodes(), data.ids()::get);
            writeFeatures(out, data.features());
            writeLabels(out, data.labels());
            Split split = data.split().orElse(new Split(new int[0], new int[0], new int[0]));
            out.ints(data.split().isPresent() ? 1 : 0);
            Stream.of(split.train(), split.valid(), split.test()).forEach(out::ints);
            out.texts(data.roles().stream().map(Dataset.Role::column).toList());
            out.texts(data.roles().stream().map(role -> role.use().name()).toList());
        });
    }

    /** The data as it was written. Features without column names stay in the file, which must not change while they are used. */
    public static Dataset read(Path file) {
        return SectionReader.read(file, KIND, VERSION, in -> {
            int[] flags = in.ints();
            in.require(flags.length == 4);
            int[] offsets = in.ints();
            int[] sources = in.ints();
            float[] weights = in.floats();
            Graph graph = Graph.restore(
                    offsets, sources, weights.length == 0 ? null : weights, flags[0] == 1, flags[1] == 1, flags[2]);
            List<String> ids = in.texts();
            in.require(ids.isEmpty() || ids.size() == graph.nodes());
            return new Dataset(
                    String.valueOf(file.getFileName()),
                    graph,
                    ids.isEmpty() ? NodeIds.numbered() : ids::get,
                    readFeatures(in, graph.nodes()),
                    readLabels(in),
                    readSplit(in),
                    readRoles(in),
                    LoadOptions.defaults().withDirected(graph.directed()).withWeighted(flags[3] == 1),
                    List.of());
        });
    }

    private static void writeFeatures(SectionWriter out, Features features) {
        List<Column> kinds = features.kinds();
        out.texts(features.names());
        out.ints(kinds.stream()
                .mapToInt(kind -> kind.categorical() ? kind.categories().size() : NUMBERS)
                .toArray());
        out.texts(kinds.stream().flatMap(kind -> kind.categories().stream()).toList());
        out.floats(features);
    }

    private static Features readFeatures(SectionReader in, int nodes) {
        List<String> names = in.texts();
        int[] counts = in.ints();
        List<String> categories = in.texts();
        in.require(counts.length == names.size()
                && Arrays.stream(counts).mapToLong(count -> Math.max(0, count)).sum() == categories.size());
        if (names.isEmpty()) {
            MemorySegment values = in.next(Float.BYTES);
            int columns = (int) (values.byteSize() / Float.BYTES / Math.max(1, nodes));
            return columns == 0 ? Features.none(nodes) : Features.of(nodes, columns, values);
        }
        List<Column> kinds = new ArrayList<>();
        for (int column = 0, start = 0; column < counts.length; start += Math.max(0, counts[column++])) {
            kinds.add(new Column(
                    names.get(column),
                    counts[column] != NUMBERS,
                    categories.subList(start, start + Math.max(0, counts[column]))));
        }
        return Features.ofCells(nodes, kinds, in.floats());
    }

    private static void writeLabels(SectionWriter out, Labels labels) {
        out.texts(labels.names());
        out.ints(labels instanceof Labels.Classes single ? single.classes() : new int[0]);
        out.floats(labels instanceof Labels.Multi multi ? multi.values() : new float[0]);
    }

    private static Labels readLabels(SectionReader in) {
        List<String> names = in.texts();
        int[] classes = in.ints();
        float[] marks = in.floats();
        return names.isEmpty()
                ? new Labels.None()
                : marks.length > 0 ? new Labels.Multi(marks, names) : new Labels.Classes(classes, names);
    }

    /** The three parts are stored, empty, even where the data has no split. */
    private static Optional<Split> readSplit(SectionReader in) {
        boolean given = Arrays.equals(in.ints(), new int[] {1});
        Split split = new Split(in.ints(), in.ints(), in.ints());
        return given ? Optional.of(split) : Optional.empty();
    }

    private static List<Dataset.Role> readRoles(SectionReader in) {
        List<String> columns = in.texts();
        List<String> uses = in.texts();
        in.require(uses.size() == columns.size()
                && Stream.of(Dataset.Use.values()).map(Enum::name).toList().containsAll(uses));
        return IntStream.range(0, columns.size())
                .mapToObj(i -> new Dataset.Role(columns.get(i), Dataset.Use.valueOf(uses.get(i))))
                .toList();
    }
}
