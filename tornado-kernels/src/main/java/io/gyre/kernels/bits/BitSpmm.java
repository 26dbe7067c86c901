package io.gyre.kernels.bits;

import io.gyre.kernels.Operation;
import io.gyre.kernels.quantize.Coding;
import io.gyre.runtime.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * Exact integer aggregation: a times the integers that x's codes stand for. x is coded by columns, with planes if a has
 * tiles, and with fields if it has scattered edges. Its units are left to the epilogue.
 */
public record BitSpmm(BitAdjacency a, Codes x, Epilogue epilogue) implements Operation.Fused {
    public BitSpmm {
        if (x.byRow()
                || x.rows() != a.nodes()
                || (a.tiles().isPresent() && !x.planes().isPresent())
                || (a.hasScatteredEdges() && !x.fields().isPresent())) {
            throw new IllegalArgumentException("x does not have the rows and the packing that the adjacency needs");
        }
        new Outcome(epilogue, a.nodes(), x.columns()).require(a.largestDegree(), Coding.unsigned(1), x.coding());
    }

    static void multiply(
            int first,
            int count,
            int[] tileOffsets,
            int[] tileSteps,
            int[] tileWords,
            int[] offsets,
            int[] sources,
            int[] loops,
            int[] planes,
            int[] fields,
            int[] sums,
            int nodes,
            int columns,
            int bits,
            int stride,
            int zero,
            int stepWords,
            boolean scattered,
            boolean looped) {
        for (@Parallel int t = 0; t < count; t++) {
            int row = (first + t) / columns;
            int column = (first + t) % columns;
            int total = 0;
            int degree = 0;
            if (stepWords > 0) {
                int end = tileOffsets[row / Layout.BAND + 1];
                for (int tile = tileOffsets[row / Layout.BAND]; tile < end; tile++) {
                    for (int word = 0; word < stepWords; word++) {
                        int edges = tileWords[
                                tile * Layout.BAND * stepWords
                                        + Layout.index(row % Layout.BAND, 0, word, nodes, 1, true)];
                        total += BitGemm.dot(edges, planes, column, tileSteps[tile] * stepWords + word, nodes, bits);
                        degree += Integer.bitCount(edges);
                    }
                }
            }
            if (scattered) {
                int end = offsets[row + 1];
                int loop = looped ? loops[row] : 0;
                degree += end - offsets[row] + loop;
                total += loop * field(fields, row, column, columns, bits);
                for (int edge = offsets[row]; edge < end; edge++) {
                    total += field(fields, sources[edge], column, columns, bits);
                }
            }
            sums[first + t] = stride * total - zero * degree;
        }
    }

    private static int field(int[] fields, int row, int column, int columns, int bits) {
        int word = fields[row * Packing.rowWords(columns, bits) + column / Packing.codesPerWord(bits)];
        return (word >>> (column % Packing.codesPerWord(bits) * Packing.fieldBits(bits))) & ((1 << bits) - 1);
    }

    Outcome outcome() {
        return new Outcome(epilogue, a.nodes(), x.columns());
    }

    @Override
    public List<Task.Loop> definitions() {
        Tiles tiles = a.tiles();
        Coding coding = x.coding();
        return outcome()
                .after(
                        sums -> Task.loop(
                                BitSpmm.class,
                                "multiply",
                                (long) a.nodes() * x.columns(),
                                tiles.offsets(),
                                tiles.steps(),
                                tiles.words(),
                                a.offsets(),
                                a.sources(),
                                a.loops(),
                                x.planes(),
                                x.fields(),
                                sums,
                                a.nodes(),
                                x.columns(),
                                coding.bits(),
                                coding.stride(),
                                coding.zero(),
                                tiles.isPresent() ? 2 * a.layout().lanes() : 0,
                                a.hasScatteredEdges(),
                                a.loops().isPresent()),
                        Task.Loop.class);
    }

    @Override
    public List<Output> outputs() {
        return outcome().outputs();
    }
}
