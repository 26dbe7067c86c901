package io.gyre.models;

import java.util.OptionalInt;

/** Builds a {@link Model}. By default it has 2 layers, a width of 64, ReLU and a dropout of 0.5. */
public final class Models {
    private final Model.Kind kind;
    private int layers = 2;
    private int hidden = 64;
    private Activation activation = Activation.relu();
    private float dropout = 0.5f;
    private boolean layerNorm;
    private boolean residual;
    private int bits;
    private OptionalInt heads = OptionalInt.empty();
    private Model.Form form = Model.Form.STACK;

    private Models(Model.Kind kind) {
        this.kind = kind;
    }

    public static Models of(Model.Kind kind) {
        return new Models(kind);
    }

    public static Models gcn() {
        return of(Model.Kind.GCN);
    }

    public static Models sage() {
        return of(Model.Kind.SAGE);
    }

    public static Models gin() {
        return of(Model.Kind.GIN);
    }

    public static Models gat() {
        return of(Model.Kind.GAT);
    }

    /** For GAT: the heads that share each hidden layer. The default is 8, or as many of those as divide its width. */
    public Models heads(int count) {
        heads = OptionalInt.of(count);
        return this;
    }

    public Models layers(int count) {
        layers = count;
        return this;
    }

    public Models hidden(int width) {
        hidden = width;
        return this;
    }

    public Models activation(Activation wanted) {
        activation = wanted;
        return this;
    }

    public Models dropout(double rate) {
        dropout = (float) rate;
        return this;
    }

    public Models layerNorm(boolean wanted) {
        layerNorm = wanted;
        return this;
    }

    public Models residual(boolean wanted) {
        residual = wanted;
        return this;
    }

    /** Quantizes features, weights and activations to 1 to 8 bits, in training and in prediction. */
    public Models bits(int width) {
        Model.requireWidth(width);
        bits = width;
        return this;
    }

    Models form(Model.Form wanted) {
        form = wanted;
        return this;
    }

    public Model build() {
        return new Model(
                kind,
                layers,
                hidden,
                activation,
                dropout,
                layerNorm,
                residual,
                bits,
                form,
                heads.orElse(kind == Model.Kind.GAT ? Integer.lowestOneBit(hidden | 8) : 1));
    }
}
