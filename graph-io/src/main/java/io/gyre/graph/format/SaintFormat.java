package io.gyre.graph.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import io.gyre.graph.Labels;
import io.gyre.graph.NodeIds;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** GraphSAINT's folder: a SciPy matrix of all edges, a matrix of features, and the labels and the split as JSON. */
final class SaintFormat implements Format {
    private static final String EDGES = "adj_full.npz";
    private static final Map<String, GivenSplit.Part> PARTS =
            Map.of("tr", GivenSplit.Part.TRAIN, "va", GivenSplit.Part.VALID, "te", GivenSplit.Part.TEST);

    private interface Visitor {
        /** @param listed whether the numbers stood in a list */
        void visit(String key, IntArrayList numbers, boolean listed);
    }

    @Override
    public boolean recognises(Path path) {
        return InputFiles.find(path, EDGES).isPresent();
    }

    @Override
    public Stream<Path> companions(Path path) {
        return InputFiles.near(path, "adj_\\w+\\.npz|feats\\.npy|(class_map|role)\\.json");
    }

    @Override
    public Dataset read(Path folder, Request request) {
        request.refuseColumnOptions(folder, "a GraphSAINT folder");
        Function<String, Path> file = name -> InputFiles.required(folder, name, "GraphSAINT's layout");
        List<String> notes = new ArrayList<>();
        Graph graph = Npz.read(file.apply(EDGES), npz -> new SparseMembers(npz, "").graph(request.options(), notes));
        int nodes = graph.nodes();
        return request.dataset(
                InputFiles.nameOf(folder),
                graph,
                NodeIds.numbered(),
                request.wantsFeatures() ? NpyArray.open(file.apply("feats.npy")).features(nodes) : Features.none(nodes),
                request.wantsLabels() ? labels(file.apply("class_map.json"), nodes) : new Labels.None(),
                request.wantsLabels() ? split(file.apply("role.json"), nodes) : new GivenSplit(),
                notes);
    }

    /** A node that is not named is unlabelled. */
    private static Labels labels(Path file, int nodes) {
        BitSet named = new BitSet();
        FloatArrayList values = new FloatArrayList();
        forEachField(file, (key, numbers, listed) -> {
            double node = Numbers.parse(key);
            if (named.isEmpty()) {
                values.addElements(0, new float[Features.elements(nodes, numbers.size())]);
                Arrays.fill(values.elements(), Float.NaN);
            }
            if (!Numbers.isIndex(node, nodes - 1)
                    || named.get((int) node)
                    || numbers.isEmpty()
                    || numbers.size() != values.size() / nodes) {
                throw new InputException("the entry " + Rows.quote(key) + " does not fit (give each node from 0 to "
                        + (nodes - 1) + " once, all with a class or all with a list of one length)");
            }
            named.set((int) node);
            IntStream.range(0, numbers.size())
                    .forEach(i -> values.set(((int) node) * numbers.size() + i, (float) numbers.getInt(i)));
        });
        return InputFiles.blaming(file, () -> NumberedLabels.of(values.toFloatArray(), values.size() / nodes));
    }

    private static GivenSplit split(Path file, int nodes) {
        GivenSplit split = new GivenSplit();
        forEachField(file, (key, numbers, listed) -> {
            GivenSplit.Part part = PARTS.get(key);
            if (part == null || !listed || numbers.intStream().anyMatch(node -> node < 0 || node >= nodes)) {
                throw new InputException("the entry " + Rows.quote(key)
                        + " does not fit (give tr, va and te, as lists of nodes from 0 to " + (nodes - 1) + ")");
            }
            numbers.intStream().forEach(node -> split.add(node, part, InputException::new));
        });
        return split;
    }

    /** Streams an object whose values are whole numbers or lists of them. Yelp's has 70 million. */
    private static void forEachField(Path file, Visitor visitor) {
        var _ = InputFiles.blaming(file, () -> {
            try (JsonParser json = new JsonFactory().createParser(InputFiles.open(file))) {
                expect(json, json.nextToken() == JsonToken.START_OBJECT);
                for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
                    boolean listed = json.nextToken() == JsonToken.START_ARRAY;
                    IntArrayList numbers = new IntArrayList();
                    while (listed ? json.nextToken() != JsonToken.END_ARRAY : numbers.isEmpty()) {
                        expect(json, json.currentToken().isNumeric() && json.getDoubleValue() == json.getIntValue());
                        numbers.add(json.getIntValue());
                    }
                    visitor.visit(key, numbers, listed);
                }
                expect(json, json.nextToken() == null);
                return file;
            } catch (JsonProcessingException e) {
                throw new InputException("is not whole, valid JSON (copy or download it again)", e);
            } catch (IOException e) {
                throw InputFiles.failure(file, e);
            }
        });
    }

    private static void expect(JsonParser json, boolean holds) {
        if (!holds) {
            throw new InputException("character "
                    + Math.max(
                            json.currentLocation().getByteOffset(),
                            json.currentLocation().getCharOffset())
                    + " is out of place (write one object, of whole numbers or lists of them)");
        }
    }
}
