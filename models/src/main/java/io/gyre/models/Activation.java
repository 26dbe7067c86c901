package io.gyre.models;

import io.gyre.graph.InputException;
import io.gyre.models.tensor.Tensor;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/**
 * What follows each hidden layer. A saved model records the name, and finds the activation again among those passed to
 * {@link TrainedModel#load}, or through {@link ServiceLoader}. {@link Tensor#map} makes a step of your own kernels.
 */
public interface Activation {
    String name();

    /** A tensor of the same shape. */
    Tensor apply(Tensor h);

    static Activation relu() {
        return Relu.INSTANCE;
    }

    /** Keeps the k largest values of each row, which makes the next aggregation sparse. */
    static Activation maxK(int k) {
        return new MaxK(k);
    }

    /** Looks among {@code own}, then among the built-in ones, then on the class path. */
    static Activation named(String name, Activation... own) {
        if (name.matches(MaxK.PREFIX + "\\d{1,9}")) {
            return maxK(Integer.parseInt(name.substring(MaxK.PREFIX.length())));
        }
        List<Activation> known = Stream.of(
                        Stream.of(own),
                        Stream.of(relu()),
                        ServiceLoader.load(Activation.class, Activation.class.getClassLoader()).stream()
                                .map(ServiceLoader.Provider::get))
                .flatMap(activations -> activations)
                .toList();
        return known.stream()
                .filter(activation -> activation.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new InputException("there is no activation \"" + name + "\" (choose "
                        + String.join(", ", known.stream().map(Activation::name).toList())
                        + ", or add its class with --variants)"));
    }
}
