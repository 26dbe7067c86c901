package io.gyre.models.tensor;

import io.gyre.kernels.Operation;
import io.gyre.kernels.attention.Attend;
import io.gyre.kernels.attention.Attention;
import io.gyre.kernels.attention.HeadDots;
import io.gyre.kernels.attention.HeadScale;
import io.gyre.kernels.attention.Normalizers;
import io.gyre.kernels.attention.ScoreGradient;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.runtime.Buffer;
import java.util.List;
import java.util.function.Supplier;

/**
 * Edges as a sparse matrix, and attention over them.
 *
 * @param preparation what fills those of the matrix's buffers that are derived
 */
public record Links(SparseMatrix matrix, List<Operation> preparation) {
    /**
     * For each head, the mean of the sources' rows of x, weighted by the softmax of their edges' scores.
     *
     * @param reversed these edges' transpose, which only gradients ask for
     */
    public Tensor attend(Supplier<Links> reversed, Tensor x, Tensor ofSources, Tensor ofTargets) {
        Tensor normalizers =
                Tensor.derived(matrix.rows(), 2 * ofTargets.columns(), new Normalizing(this), ofSources, ofTargets);
        return Tensor.derived(
                matrix.rows(),
                x.columns(),
                new Attending(new Direction(this, false), reversed),
                ofSources,
                ofTargets,
                normalizers,
                x);
    }

    static Tensor dots(Tensor x, Tensor other, boolean broadcast, int heads) {
        return Tensor.derived(x.rows(), heads, new Dots(broadcast), x, other);
    }

    private record Direction(Links links, boolean reversed) {
        /** The first three inputs are the two scores and the normalizers. */
        Attention attention(Tensor self, List<Buffer> inputs) {
            return new Attention(
                    links.matrix, reversed, self.input(0).columns(), inputs.get(0), inputs.get(1), inputs.get(2));
        }
    }

    /** The gradients of the scores already account for what flows through it. */
    private record Normalizing(Links links) implements Node {
        @Override
        public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
            return new Normalizers(
                    new Direction(links, false).attention(self, List.of(inputs.get(0), inputs.get(1), result)));
        }

        @Override
        public List<Operation> preparation() {
            return links.preparation;
        }
    }

    private record Attending(Direction direction, Supplier<Links> reversed) implements Node {
        @Override
        public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
            return new Attend(direction.attention(self, inputs), inputs.get(3), self.columns(), result);
        }

        @Override
        public List<Operation> preparation() {
            return direction.links.preparation;
        }

        @Override
        public boolean passesGradientTo(int input) {
            return input != 2;
        }

        @Override
        public Tensor gradient(Tensor self, int input, Tensor upstream) {
            Direction towards = input == 1 ? direction : new Direction(reversed.get(), true);
            int rows = towards.links.matrix.rows();
            int heads = self.input(0).columns();
            return input == 3
                    ? Tensor.derived(
                            rows,
                            self.columns(),
                            new Attending(towards, reversed),
                            self.input(0),
                            self.input(1),
                            self.input(2),
                            upstream)
                    : Tensor.derived(
                            rows,
                            heads,
                            new OfScores(towards),
                            self.input(0),
                            self.input(1),
                            self.input(2),
                            self.input(3),
                            upstream,
                            dots(upstream, self, false, heads));
        }
    }

    private record OfScores(Direction direction) implements Node {
        @Override
        public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
            return new ScoreGradient(
                    direction.attention(self, inputs),
                    inputs.get(3),
                    inputs.get(4),
                    inputs.get(5),
                    self.input(3).columns(),
                    result);
        }

        @Override
        public List<Operation> preparation() {
            return direction.links.preparation;
        }
    }

    /** Only those with a broadcast row are differentiated. */
    private record Dots(boolean broadcast) implements Node {
        @Override
        public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
            return new HeadDots(
                    inputs.get(0),
                    inputs.get(1),
                    broadcast,
                    self.rows(),
                    self.columns(),
                    self.input(0).columns(),
                    result);
        }

        @Override
        public Tensor gradient(Tensor self, int input, Tensor upstream) {
            Tensor terms = Tensor.derived(
                    self.rows(), self.input(0).columns(), new Scaled(input == 0), upstream, self.input(1 - input));
            return input == 0 ? terms : terms.columnSums();
        }
    }

    private record Scaled(boolean broadcast) implements Node {
        @Override
        public Operation operation(Tensor self, List<Buffer> inputs, Buffer result) {
            return new HeadScale(
                    inputs.get(0),
                    inputs.get(1),
                    broadcast,
                    self.rows(),
                    self.input(0).columns(),
                    self.columns(),
                    result);
        }
    }
}
