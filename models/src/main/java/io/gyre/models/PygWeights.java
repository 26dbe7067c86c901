package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.graph.InputException;
import io.gyre.graph.Labels;
import io.gyre.models.files.Safetensors;
import io.gyre.models.files.Safetensors.Entry;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The {@code state_dict} of a PyTorch Geometric model, whose names and shapes give away its architecture. */
final class PygWeights {
    /** What tutorials call {@code conv1} is {@code convs.0}. */
    private static final Pattern NUMBERED = Pattern.compile("^conv([1-9]\\d?)\\.");

    private final Path file;
    private final Map<String, Entry> tensors = new TreeMap<>();

    PygWeights(Path file) {
        this.file = file;
        Safetensors.decode(file, ModelFolder.bytesOf(file))
                .forEach((name, entry) -> tensors.put(
                        NUMBERED.matcher(name)
                                .replaceFirst(match -> "convs." + (Integer.parseInt(match.group(1)) - 1) + "."),
                        entry));
    }

    TrainedModel toModel(Dataset data, Scale scale, List<String> classes) {
        Model.Kind kind = kind();
        int layers =
                (int) IntStream.iterate(0, layer -> tensors.containsKey(weightName(kind, layer)), layer -> layer + 1)
                        .count();
        List<Integer> first = shape(weightName(kind, 0), 2);
        Models models = Models.of(kind)
                .layers(layers)
                .hidden(first.getFirst())
                .layerNorm(tensors.keySet().stream().anyMatch(name -> name.contains("norms.")));
        if (kind == Model.Kind.GAT) {
            models.heads(shape("convs.0.att_src", 3).get(1));
        }
        int[] train = data.splitOr(0).train();
        if (scale == Scale.STANDARD && train.length == 0) {
            throw new InputException(
                    data.name() + ": has no training nodes to fit --scale standard on (give the labelled data)");
        }
        Encoding inputs = Encoding.fit(data, train, scale, false);
        if (inputs.width() != first.getLast()
                || inputs.width() != data.features().columns()) {
            throw new InputException(
                    data.name() + ": the model takes " + first.getLast() + " numbers for each node, but the data's "
                            + data.features().columns() + " columns make " + inputs.width()
                            + " inputs (give the numbers that it was trained on, with no text or empty cells)");
        }
        Description description = Description.of(
                models.build(),
                inputs,
                target(data, classes, shape(weightName(kind, layers - 1), 2).getFirst()),
                data);
        return new TrainedModel(description, ModelFolder.weights(description, file, tensors), Optional.empty());
    }

    private Model.Kind kind() {
        return tensors.containsKey("convs.0.att_src")
                ? Model.Kind.GAT
                : Arrays.stream(Model.Kind.values())
                        .filter(kind -> tensors.containsKey(weightName(kind, 0)))
                        .findFirst()
                        .orElseThrow(() -> new InputException(
                                file + ": has no first layer of GCNConv, SAGEConv, GINConv or GATConv among "
                                        + tensors.keySet().stream().limit(5).toList()
                                        + " (name the layers convs.0 or conv1, and so on)"));
    }

    private static String weightName(Model.Kind kind, int layer) {
        return "convs." + layer
                + switch (kind) {
                    case GCN, GAT -> ".lin.weight";
                    case SAGE -> ".lin_l.weight";
                    case GIN -> ".nn.lins.0.weight";
                };
    }

    private List<Integer> shape(String name, int dimensions) {
        Entry entry = tensors.get(name);
        if (entry == null || entry.shape().size() != dimensions) {
            throw new InputException(
                    file + ": has no tensor " + name + " of " + dimensions + " dimensions, which the model needs");
        }
        return entry.shape();
    }

    /** One output is the log-odds of the second of two classes. */
    private Target target(Dataset data, List<String> classes, int outputs) {
        List<String> known = classes.isEmpty() ? data.labels().names() : classes;
        List<String> names = known.isEmpty()
                ? IntStream.range(0, Math.max(2, outputs))
                        .mapToObj(Integer::toString)
                        .toList()
                : known;
        if (outputs == 1 && names.size() <= 2) {
            return new Target(List.of(names.getLast()), true, -1);
        }
        if (names.size() != outputs || Set.copyOf(names).size() != outputs) {
            throw new InputException(file + ": has " + outputs + " outputs, but there are "
                    + Set.copyOf(names).size() + " classes (name one for each output with --classes)");
        }
        boolean multi = data.labels() instanceof Labels.Multi;
        if (multi || outputs > 2) {
            return new Target(names, multi, -1);
        }
        int positive = data.labels() instanceof Labels.Classes single
                        && Set.copyOf(names).equals(Set.copyOf(single.names()))
                ? names.indexOf(single.names().get(Target.rarer(single)))
                : 1;
        return new Target(names, false, positive);
    }
}
