package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.graph.InputException;
import io.gyre.kernels.quantize.Coding;

/**
 * An architecture, which takes its input and output widths from the data. {@link Models} builds one.
 *
 * @param hidden the width between layers
 * @param dropout the share of each hidden layer's outputs that a training step drops
 * @param layerNorm whether hidden layers are normalised before their activation
 * @param residual whether hidden layers after the first add their input to their output
 * @param bits the width of features, weights and activations; 0 for floats
 * @param heads the heads of attention that share a hidden layer; 1 for any other kind
 */
public record Model(
        Kind kind,
        int layers,
        int hidden,
        Activation activation,
        float dropout,
        boolean layerNorm,
        boolean residual,
        int bits,
        Form form,
        int heads) {
    private static final int MOST_LAYERS = 128;

    /** The convolution that every layer uses. */
    public enum Kind {
        GCN,
        SAGE,
        GIN,
        GAT;

        /** SAGE for a node table's features, as it keeps a node's own apart from its neighbours'. Otherwise GCN. */
        public static Kind defaultFor(Dataset data) {
            return data.hasNodeTable() && data.features().columns() > 0 ? SAGE : GCN;
        }
    }

    /** How the layers are put together. */
    public enum Form {
        /** Convolutions from the features to the classes, as in PyTorch Geometric. */
        STACK,
        /** MaxK-GNN's: normalised blocks between two linear maps. */
        BLOCKS,
        /** The same, with a self loop added to each node that has none. */
        LOOPED_BLOCKS
    }

    public Model {
        if (activation instanceof MaxK(int k) && k > hidden) {
            throw new InputException(
                    "--maxk is " + k + ", but --hidden only " + hidden + " (use a smaller k, or wider layers)");
        }
        if (form != Form.STACK && (layerNorm || residual || bits != 0)) {
            throw new InputException("a --preset has its own layers, which take no --layer-norm, --residual or --bits");
        }
        InputException.require(layers >= 1 && layers <= MOST_LAYERS, "--layers", layers, "1 to " + MOST_LAYERS);
        InputException.require(hidden >= 1, "--hidden", hidden, "1 or more");
        InputException.require(dropout >= 0 && dropout < 1, "--dropout", dropout, "0 or more, and less than 1");
        if (kind == Kind.GAT && (form != Form.STACK || bits != 0)) {
            throw new InputException("--model gat takes no --preset or --bits (use gcn, sage or gin)");
        }
        if (kind != Kind.GAT && heads != 1) {
            throw new InputException("--heads needs --model gat");
        }
        InputException.require(
                heads >= 1 && hidden % heads == 0,
                "--heads",
                heads,
                "a number that divides --hidden, which is " + hidden);
        if (bits != 0) {
            requireWidth(bits);
        }
    }

    public boolean isQuantized() {
        return bits > 0;
    }

    Model withBits(int width) {
        requireWidth(width);
        return new Model(kind, layers, hidden, activation, dropout, layerNorm, residual, width, form, heads);
    }

    static void requireWidth(int bits) {
        InputException.require(bits >= 1 && bits <= Coding.MOST_BITS, "--bits", bits, "1 to " + Coding.MOST_BITS);
    }
}
