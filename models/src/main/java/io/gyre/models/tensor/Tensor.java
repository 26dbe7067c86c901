package io.gyre.models.tensor;

import io.gyre.kernels.maxk.Pattern;
import io.gyre.kernels.pointwise.Dropout;
import io.gyre.runtime.Buffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A matrix of floats, as an expression that nothing computes until a {@link Tracer} asks for it. Methods return the
 * cheapest equivalent expression that they know, so a layer may be written as its equation is.
 */
public final class Tensor {
    private final int rows;
    private final int columns;
    private final @Nullable Node node;
    private final List<Tensor> inputs;
    private final Buffer stored;
    private final @Nullable SparseOperator sparse;
    private final boolean constant;

    private Tensor(
            int rows,
            int columns,
            @Nullable Node node,
            List<Tensor> inputs,
            Buffer stored,
            @Nullable SparseOperator sparse) {
        this.rows = rows;
        this.columns = columns;
        this.node = node;
        this.inputs = inputs;
        this.stored = stored;
        this.sparse = sparse;
        constant = node == null
                ? stored.role() == Buffer.Role.CONSTANT
                : !node.changes() && inputs.stream().allMatch(input -> input.constant);
    }

    /** The matrix that a buffer holds. */
    public static Tensor of(Buffer buffer, int rows, int columns) {
        buffer.require("a " + rows + " x " + columns + " tensor", Buffer.Element.FLOAT, (long) rows * columns);
        return new Tensor(rows, columns, null, List.of(), buffer, null);
    }

    /** A constant, which products treat as sparse if no more than this share of its values are non-zero. */
    public static Tensor constant(float[] values, int rows, int columns, double sparseShare) {
        SparseOperator sparse =
                SparseOperator.ifSparse(values, rows, columns, sparseShare).orElse(null);
        return new Tensor(rows, columns, null, List.of(), Buffer.constant(values), sparse);
    }

    static Tensor derived(int rows, int columns, Node node, Tensor... inputs) {
        return new Tensor(rows, columns, node, List.of(inputs), Buffer.NO_FLOATS, null);
    }

    public int rows() {
        return rows;
    }

    public int columns() {
        return columns;
    }

    /** The matrix product. */
    public Tensor times(Tensor weights) {
        require(columns == weights.rows, "multiply", weights);
        if (sparse != null) {
            return sparse.apply(weights);
        }
        if (node instanceof Products.Sparse(SparseOperator operator)) {
            // (A x) W = A (x W). A dense constant is aggregated only once, and otherwise the narrower side should be.
            Tensor x = inputs.getFirst();
            if (x.sparse != null || (!x.constant && weights.columns < Kept.cost(operator, x))) {
                return operator.apply(x.times(weights));
            }
        }
        return Products.Matrix.of(cheapest(), false, weights, false);
    }

    public Tensor plus(Tensor other) {
        require(rows == other.rows && columns == other.columns, "add", other);
        return Stages.plus(this, other);
    }

    /** Adds one row to every row. */
    public Tensor plusRow(Tensor row) {
        require(row.rows == 1 && columns == row.columns, "add", row);
        return Stages.plusRow(this, row);
    }

    /** Multiplies every row by one row, element by element. */
    public Tensor timesRow(Tensor row) {
        require(row.rows == 1 && columns == row.columns, "scale", row);
        return derived(rows, columns, new Products.Elements(true), this, row);
    }

    public Tensor relu() {
        return Stages.relu(this);
    }

    /** Keeps the k largest values of each row, and zeros the others. */
    public Tensor topK(int k) {
        return k >= columns ? this : Kept.of(this, k);
    }

    /** Of {@link #topK} rows, it draws for each kept value. */
    public Tensor dropout(Dropout dropout) {
        if (dropout.rate() == 0) {
            return this;
        }
        return node instanceof Kept.Expanding(Pattern pattern)
                ? Kept.expand(pattern, input(0).dropout(dropout))
                : Stages.dropout(this, dropout);
    }

    /** An equal expression that may be cheaper, for an aggregation that no weights multiply. */
    public Tensor cheapest() {
        return Kept.sparsely(BlockMatrix.fused(this));
    }

    /** These rows, each once, with as little work on the others as can be. All graphs in the expression must be constant. */
    public Tensor only(int[] picks) {
        return RowSkipping.of(this, picks);
    }

    /** The rows that a buffer of ints picks. They have no gradient. */
    public Tensor gather(Buffer picks) {
        return derived(picks.length(), columns, new Gathered(picks), this);
    }

    /** The same of rows that are learned. */
    public Tensor lookUp(Buffer picks) {
        return derived(picks.length(), columns, new LookedUp(picks), this);
    }

    /** The first rows, which are not copied. */
    public Tensor firstRows(int count) {
        if (count > rows) {
            throw new IllegalArgumentException(this + " has no " + count + " rows");
        }
        return count == rows
                ? this
                : node instanceof Gathered gathered
                        ? derived(count, columns, gathered, input(0))
                        : derived(count, columns, new FirstRows(), this);
    }

    /** For each head, which has its own run of the columns, their dot product with those of one row. */
    public Tensor headDots(Tensor row, int heads) {
        require(row.rows == 1 && columns == row.columns && columns % heads == 0, "multiply", row);
        return Links.dots(this, row, true, heads);
    }

    /** Applies kernels of your own. */
    public Tensor map(Step step) {
        return derived(rows, columns, new Mapped(step, false), this);
    }

    /** Brings each row to mean 0 and variance 1. */
    public Tensor standardized() {
        return Standardized.of(this);
    }

    /** One row, of the columns' sums. */
    Tensor columnSums() {
        return derived(1, columns, new Products.Sums(), this);
    }

    /** Null for a tensor that is stored. */
    @Nullable
    Node node() {
        return node;
    }

    List<Tensor> inputs() {
        return inputs;
    }

    Tensor input(int index) {
        return inputs.get(index);
    }

    Buffer stored() {
        return stored;
    }

    boolean isConstant() {
        return constant;
    }

    private void require(boolean fits, String verb, Tensor other) {
        if (!fits) {
            throw new IllegalArgumentException("cannot " + verb + " " + this + " and " + other);
        }
    }

    @Override
    public String toString() {
        return rows + " x " + columns;
    }
}
