package io.gyre.models.tensor;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedSet;

/** Reverse-mode differentiation. A gradient is one more lazy expression, so only those that are used are computed. */
public final class Gradients {
    private final Map<Tensor, Tensor> gradients = new HashMap<>();

    /** Derives the gradient of all that {@code output} depends on, given its own. */
    public Gradients(Tensor output, Tensor outputGradient) {
        SequencedSet<Tensor> inputsFirst = new LinkedHashSet<>();
        visit(output, inputsFirst);
        gradients.put(output, outputGradient);
        for (Tensor tensor : inputsFirst.reversed()) {
            Node node = tensor.node();
            Tensor upstream = gradients.get(tensor);
            List<Tensor> inputs = tensor.inputs();
            for (int i = 0; node != null && upstream != null && i < inputs.size(); i++) {
                if (!inputs.get(i).isConstant() && node.passesGradientTo(i)) {
                    gradients.merge(inputs.get(i), node.gradient(tensor, i, upstream), Tensor::plus);
                }
            }
        }
    }

    public Tensor of(Tensor tensor) {
        return Objects.requireNonNull(gradients.get(tensor), "the output does not depend on this tensor");
    }

    private static void visit(Tensor tensor, SequencedSet<Tensor> visited) {
        if (!visited.contains(tensor)) {
            tensor.inputs().forEach(input -> visit(input, visited));
            visited.add(tensor);
        }
    }
}
