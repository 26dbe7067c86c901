package io.gyre.models.layers;

import io.gyre.kernels.pointwise.Dropout;
import io.gyre.models.Model;
import io.gyre.models.tensor.Arithmetic;
import io.gyre.models.tensor.Tensor;
import io.gyre.runtime.Program;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** A model's layers and their parameters. */
public final class Network {
    private final Parameters parameters = new Parameters();
    private final Body body;

    public Network(Model model, int features, int classes) {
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

    /** The last layer's input. */
    public Tensor embeddings(Block block, Arithmetic arithmetic, IntFunction<Dropout> dropoutOfLayer) {
        return body.embeddings(block, arithmetic, dropoutOfLayer);
    }

    public Tensor logits(Block block, Arithmetic arithmetic, IntFunction<Dropout> dropoutOfLayer) {
        return arithmetic.finish(body.logits(block, embeddings(block, arithmetic, dropoutOfLayer), arithmetic));
    }
}
