package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.kernels.Engine;
import io.gyre.kernels.pointwise.Dropout;
import io.gyre.models.layers.Block;
import io.gyre.models.layers.Network;
import io.gyre.models.layers.Parameter;
import io.gyre.models.tensor.Tensor;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Program;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A network applied to one data set: the expressions that training and prediction trace. */
final class Forward {
    /** Up to these shares of non-zero features, multiplying them as a sparse matrix is the faster way. */
    private static final double SPARSE_ON_GPU = 0.04;

    private static final double SPARSE_ON_CPU = 0.25;

    private final float dropout;
    private final Network network;
    private final Block block;
    private final Tensor features;

    Forward(Engine engine, Description description, Dataset data) {
        dropout = description.model().dropout();
        network = description.network();
        block = new Block(data.graph(), data.ids());
        double sparseShare = engine.device().computeCapability() > 0 ? SPARSE_ON_GPU : SPARSE_ON_CPU;
        features = Tensor.constant(description.input(data), data.graph().nodes(), description.features(), sparseShare);
    }

    List<Parameter> parameters() {
        return network.learned();
    }

    Tensor logits() {
        return network.logits(block, features, _ -> Dropout.NONE);
    }

    Tensor embeddings() {
        return network.embeddings(block, features, _ -> Dropout.NONE);
    }

    /** @param random the seed and the step */
    Tensor trainingLogits(Buffer random) {
        return network.logits(block, features, layer -> new Dropout(dropout, layer, random));
    }

    Map<String, float[]> readWeights(Program program) {
        Map<String, float[]> weights = new LinkedHashMap<>();
        parameters().forEach(parameter -> weights.put(parameter.name(), program.readFloats(parameter.buffer())));
        return weights;
    }

    void writeWeights(Program program, Map<String, float[]> weights) {
        for (Parameter parameter : parameters()) {
            if (program.uses(parameter.buffer())) {
                program.write(parameter.buffer(), Objects.requireNonNull(weights.get(parameter.name())));
            }
        }
    }
}
