package io.gyre.kernels;

import io.gyre.kernels.attention.Attend;
import io.gyre.kernels.attention.Attention;
import io.gyre.kernels.attention.HeadDots;
import io.gyre.kernels.attention.HeadScale;
import io.gyre.kernels.attention.Normalizers;
import io.gyre.kernels.attention.ScoreGradient;
import io.gyre.kernels.block.Aggregate;
import io.gyre.kernels.block.Degrees;
import io.gyre.kernels.block.Distribute;
import io.gyre.kernels.block.PadRows;
import io.gyre.kernels.block.PickEntries;
import io.gyre.kernels.block.Presence;
import io.gyre.kernels.block.Restrict;
import io.gyre.kernels.block.RowOffsets;
import io.gyre.kernels.block.Transpose;
import io.gyre.kernels.cache.CopyMatched;
import io.gyre.kernels.cache.Locate;
import io.gyre.kernels.cache.Pool;
import io.gyre.kernels.cache.Tally;
import io.gyre.kernels.sampling.Append;
import io.gyre.kernels.sampling.Fanout;
import io.gyre.kernels.sampling.IdMap;
import io.gyre.kernels.sampling.Neighbors;
import io.gyre.kernels.sampling.NextBatch;
import io.gyre.kernels.sampling.PrefixSum;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The {@link Samples} of the operations that work on batches, and of attention. */
final class BatchSamples {
    private final Samples samples;
    private final SplittableRandom random;

    BatchSamples(Samples samples, SplittableRandom random) {
        this.samples = samples;
        this.random = random;
    }

    /** @param a square, with every optional operand */
    List<Operation> everyOperation(SparseMatrix a, int width) {
        return Stream.of(sampling(a), caching(a.rows(), width), blocks(a, width), attention(a, width))
                .flatMap(List::stream)
                .toList();
    }

    private List<Operation> sampling(SparseMatrix a) {
        int rows = a.rows();
        int targets = Math.ceilDiv(rows, 3);
        int edges = 4 * rows;
        int[] nodes = random.ints(targets + edges, -1, rows).toArray();
        Buffer drawn = ints(edges, -1, rows);
        return List.of(
                new PrefixSum(ints(rows, 0, 9), rows, 3 * rows, Buffer.state(Element.INT, rows + 1L), flag()),
                new Neighbors(
                        a,
                        Buffer.constant(nodes),
                        targets,
                        Fanout.of(3, 0.1),
                        1,
                        ints(2, 0, 99),
                        Buffer.state(Element.INT, targets + 1L),
                        Buffer.state(Element.INT, edges),
                        Samples.out(edges),
                        flag()),
                new IdMap(
                        drawn,
                        rows,
                        Buffer.state(nodes),
                        targets,
                        targets + rows,
                        Buffer.state(Element.INT, edges),
                        flag()),
                new Append(drawn, Buffer.state(nodes), targets),
                new NextBatch(
                        Buffer.state(new int[] {0, 5}),
                        Buffer.constant(new int[] {(rows - 1) / targets, 0, 0}),
                        ints(rows, 0, rows),
                        targets,
                        Buffer.state(Element.INT, 2),
                        Buffer.state(nodes),
                        flag()));
    }

    /** The batch has the nodes from 0 on. Every third is cached, and of the others every second lies in the first region. */
    private List<Operation> caching(int rows, int width) {
        int[] where = IntStream.range(0, rows)
                .map(node -> node % 3 == 0 ? node : node % 3 == 1 ? rows + node : -1)
                .toArray();
        int[] owners = IntStream.range(0, 3 * rows)
                .map(row -> row % 5 == 0 ? 0 : row % rows)
                .toArray();
        Buffer nodes = Buffer.constant(
                IntStream.range(0, rows).map(node -> node % 7 == 6 ? -1 : node).toArray());
        Pool pool = new Pool(
                rows,
                rows,
                2,
                Buffer.state(where),
                Buffer.state(owners),
                Buffer.state(new int[] {rows}),
                Buffer.state(new float[1]));
        return List.of(
                new Locate(
                        pool,
                        true,
                        nodes,
                        Buffer.state(Element.INT, 3),
                        Buffer.state(Element.INT, rows),
                        Buffer.state(Element.INT, rows)),
                new CopyMatched(
                        Buffer.constant(new int[] {0, rows, (rows + 1) / 2}),
                        ints(rows, 0, rows),
                        rows,
                        width,
                        Buffer.state(samples.uniform(2L * rows * width, -1, 1))),
                new Tally(nodes, ints(1, 1, 99), 5, Buffer.state(new int[rows])));
    }

    private List<Operation> blocks(SparseMatrix a, int width) {
        int rows = a.rows();
        int targets = Math.ceilDiv(rows, 2);
        long size = (long) rows * width;
        SparseMatrix block = new SparseMatrix(
                targets, rows, a.offsets(), a.sources(), a.weights(), a.diagonal(), a.rowScale(), a.columnScale());
        Buffer x = samples.matrix(rows, width);
        Buffer nodes = Buffer.constant(IntStream.range(0, rows).toArray());
        return List.of(
                new Aggregate(block, 150, x, ints(rows, 0, rows), width, true, Samples.out(2L * targets * width)),
                new Distribute(
                        block,
                        x,
                        samples.matrix(targets, width),
                        samples.matrix(rows, width),
                        2,
                        width,
                        Samples.out(size)),
                new Transpose(
                        a,
                        SparseMatrix.of(
                                        rows,
                                        rows,
                                        Buffer.state(Element.INT, rows + 1L),
                                        Buffer.state(new int[a.entries()]))
                                .withWeights(Buffer.state(new float[a.entries()]))),
                new RowOffsets(
                        Buffer.constant(
                                random.ints(2L * rows, 0, rows + 1).sorted().toArray()),
                        rows,
                        Buffer.state(Element.INT, rows + 1L)),
                new Restrict(
                        a,
                        nodes,
                        block.withDiagonal(Samples.out(targets)).withScales(Samples.out(targets), Samples.out(rows))),
                new Degrees(a, false, true, Samples.out(rows), Samples.out(rows)),
                new PadRows(x, targets, rows, width, Samples.out(size)),
                new PickEntries(ints(rows, -1, 3), 3, Buffer.state(Element.INT, rows), Samples.out(rows)),
                new Presence(ints(rows, -1, 3), rows, Buffer.constant(new float[] {3}), Samples.out(rows)));
    }

    private List<Operation> attention(SparseMatrix a, int width) {
        int rows = a.rows();
        int heads = width % 2 == 0 ? 2 : 1;
        long size = (long) rows * width;
        Buffer x = samples.matrix(rows, width);
        Buffer scores = samples.matrix(rows, heads);
        Buffer others = samples.matrix(rows, heads);
        Buffer normalizers = Buffer.constant(samples.uniform(2L * rows * heads, 0.5f, 1));
        Attention forward = new Attention(a, false, heads, scores, others, normalizers);
        Attention backward = new Attention(a, true, heads, scores, others, normalizers);
        return List.of(
                new Normalizers(new Attention(a, false, heads, scores, others, Samples.out(normalizers.length()))),
                new Attend(backward, x, width, Samples.out(size)),
                new Attend(forward, x, width, Samples.out(size)),
                new ScoreGradient(forward, x, samples.matrix(rows, width), scores, width, Samples.out(scores.length())),
                new HeadDots(x, samples.matrix(1, width), true, rows, heads, width, Samples.out(scores.length())),
                new HeadScale(scores, x, false, rows, heads, width, Samples.out(size)));
    }

    private Buffer ints(int length, int from, int to) {
        return Buffer.constant(random.ints(length, from, to).toArray());
    }

    private static Buffer flag() {
        return Buffer.state(new int[1]);
    }
}
