package io.gyre.models;

import io.gyre.kernels.Engine;

/** The architecture and the settings with which MaxK-GNN (Peng et al. 2024) trains on each of its data sets. */
public enum Preset {
    FLICKR(3, 256, 0.2, 0.001, 400),
    REDDIT(4, 256, 0.5, 0.01, 3000),
    YELP(4, 384, 0.1, 0.001, 3000),
    OGBN_PRODUCTS(3, 256, 0.5, 0.003, 500),
    OGBN_PROTEINS(3, 256, 0.5, 0.01, 1000);

    private static final int K = 32;
    private static final int SEED = 97;

    private final int layers;
    private final int hidden;
    private final double dropout;
    private final double learningRate;
    private final int epochs;

    Preset(int layers, int hidden, double dropout, double learningRate, int epochs) {
        this.layers = layers;
        this.hidden = hidden;
        this.dropout = dropout;
        this.learningRate = learningRate;
        this.epochs = epochs;
    }

    /** Its model, with MaxK at k = 32. Any setting may still be changed. */
    public Models model(Model.Kind kind) {
        boolean looped = this == OGBN_PRODUCTS ? kind != Model.Kind.SAGE : this != OGBN_PROTEINS;
        return Models.of(kind)
                .form(looped ? Model.Form.LOOPED_BLOCKS : Model.Form.BLOCKS)
                .layers(layers)
                .hidden(hidden)
                .dropout(dropout)
                .activation(Activation.maxK(K));
    }

    public Trainer trainer(Engine engine) {
        Trainer trainer = Trainer.on(engine)
                .epochs(epochs)
                .learningRate(learningRate)
                .weightDecay(0)
                .seed(SEED);
        return this == OGBN_PROTEINS ? trainer.metric(Metric.ROC_AUC) : trainer;
    }
}
