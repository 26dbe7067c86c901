package io.gyre.models.layers;

import io.gyre.kernels.pointwise.Dropout;
import io.gyre.models.Model;
import io.gyre.models.tensor.Arithmetic;
import io.gyre.models.tensor.Tensor;
import io.gyre.runtime.Program;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** A model's layers and their parameters. */
public final class Network {
    /** The name of the {@link #table}, as of a PyTorch {@code Embedding} called {@code embedding}. */
    public static final String TABLE = "embedding.weight";

    /** Rows start small, so that a node's own noise does not outweigh what its neighbours teach. */
    private static final double TABLE_SPREAD = 0.01;

    private final Parameters parameters = new Parameters();
    private final Body body;
    private final Optional<Tensor> table;

    /** @param embedded the number of nodes whose features are learned; 0 if features are given */
    public Network(Model model, int features, int classes, int embedded) {
        table = embedded == 0
                ? Optional.empty()
                : Optional.of(parameters.table(TABLE, embedded, features, TABLE_SPREAD));
        body = model.form() == Model.Form.STACK
                ? new ConvolutionStack(model, parameters, features, classes)
                : new MaxkBlocks(model, parameters, features, classes);
    }

    public List<Parameter> parameters() {
        return parameters.all();
    }

    public List<Parameter> learned() {
        return parameters().stream()
                .filter(parameter -> parameter.kind() == Parameter.Kind.LEARNED)
                .toList();
    }

    /** The learned features, a row for each node. */
    public Optional<Tensor> table() {
        return table;
    }

    /** Random weights by name, but zeros for those that multiply the idle features. */
    public Map<String, float[]> initialWeights(RandomGenerator random, BitSet idle) {
        Map<String, float[]> weights = new LinkedHashMap<>();
        for (Parameter parameter : learned()) {
            float[] values = parameter.initialValues(random);
            int columns = parameter.tensor().columns();
            if (body.inputWeights().contains(parameter.tensor())) {
                idle.stream().forEach(row -> Arrays.fill(values, row * columns, (row + 1) * columns, 0));
            }
            weights.put(parameter.name(), values);
        }
        return weights;
    }

    /** The values of all parameters that a program has, by name. */
    public Map<String, float[]> read(Program program) {
        Map<String, float[]> weights = new LinkedHashMap<>();
        in(program).forEach(parameter -> weights.put(parameter.name(), program.readFloats(parameter.buffer())));
        return weights;
    }

    /** Gives a program those of the values that it has parameters for. */
    public void write(Program program, Map<String, float[]> weights) {
        in(program)
                .filter(parameter -> weights.containsKey(parameter.name()))
                .forEach(parameter ->
                        program.write(parameter.buffer(), Objects.requireNonNull(weights.get(parameter.name()))));
    }

    private Stream<Parameter> in(Program program) {
        return parameters().stream().filter(parameter -> program.uses(parameter.buffer()));
    }

    /** The steps from the features to the logits. Each layer is one, and a last one may follow that uses no edges. */
    public int stages() {
        return body.stages();
    }

    /** One stage alone, in floats and without dropout. */
    public Tensor stage(int stage, Block block, Tensor h) {
        return body.apply(stage, block, h, Arithmetic.floats(h), Dropout.NONE);
    }

    /**
     * The last stage's input.
     *
     * @param blocks one for each layer, the input's first; or one for all
     */
    public Tensor embeddings(List<Block> blocks, Arithmetic arithmetic, IntFunction<Dropout> dropoutOfLayer) {
        return through(stages() - 1, blocks, arithmetic, dropoutOfLayer);
    }

    public Tensor logits(List<Block> blocks, Arithmetic arithmetic, IntFunction<Dropout> dropoutOfLayer) {
        return through(stages(), blocks, arithmetic, dropoutOfLayer);
    }

    private Tensor through(int stages, List<Block> blocks, Arithmetic arithmetic, IntFunction<Dropout> dropoutOfLayer) {
        Tensor h = arithmetic.input();
        for (int stage = 0; stage < stages; stage++) {
            h = body.apply(
                    stage, blocks.get(Math.min(stage, blocks.size() - 1)), h, arithmetic, dropoutOfLayer.apply(stage));
        }
        return arithmetic.finish(h);
    }
}
