package io.gyre.models.tensor;

/** How the layers of one forward pass multiply by their weights: in floats, or quantized. */
public interface Arithmetic {
    /** The features, as the first layer takes them. */
    Tensor input();

    /**
     * h times the weights. If h is an aggregation A x, a quantized product is A (x W), with x W rounded to codes.
     *
     * @param units one row: the layer's units for the columns of x W
     */
    Tensor times(Tensor h, Tensor weights, Tensor units);

    /** An equal expression that may be cheaper, for a result that no product will take. */
    default Tensor finish(Tensor result) {
        return result;
    }

    static Arithmetic floats(Tensor features) {
        return new Arithmetic() {
            @Override
            public Tensor input() {
                return features;
            }

            @Override
            public Tensor times(Tensor h, Tensor weights, Tensor units) {
                return h.times(weights);
            }
        };
    }
}
