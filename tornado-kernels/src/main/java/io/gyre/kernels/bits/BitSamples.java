package io.gyre.kernels.bits;

import io.gyre.kernels.Operation;
import io.gyre.kernels.Samples;
import io.gyre.kernels.VariantCheck;
import io.gyre.kernels.quantize.Coding;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Seeded random operands for bit products, whose outputs are ready for a {@link VariantCheck}. */
public final class BitSamples {
    private final SplittableRandom random;
    private final Samples reals;

    public BitSamples(long seed) {
        random = new SplittableRandom(seed);
        reals = new Samples(seed);
    }

    /** One of each operation of this package, with every optional operand. */
    public List<Operation> everyOperation(int rows, int columns) {
        Coding coding = Coding.symmetric(2);
        return List.of(
                new BitGemm(
                        planes(Layout.ofRows(rows, columns, Coding.unsigned(2)), 0),
                        planes(Layout.ofColumns(columns, columns, coding), 0),
                        new Epilogue.Requantized(rescaling(rows, columns), byColumns(rows, columns, coding))),
                new BitSpmm(
                        adjacency(rows, 24),
                        filledByColumns(rows, columns, coding),
                        new Epilogue.Requantized(rescaling(rows, columns), byRows(rows, columns, Coding.unsigned(2)))),
                new Quantize(reals.matrix(rows, columns), byRows(rows, columns, coding)));
    }

    /** Random bits, but for this share of tiles that are zero in every plane. */
    public Planes planes(Layout layout, double zeroTiles) {
        int[] words = (int[]) Buffer.state(Element.INT, layout.words()).hostArray();
        for (int band = 0; band < layout.bands(); band++) {
            for (int step = 0; step < layout.steps(); step++) {
                if (random.nextDouble() >= zeroTiles) {
                    fillTile(words, band, step, layout);
                }
            }
        }
        return new Planes(Buffer.constant(words), layout);
    }

    private void fillTile(int[] words, int band, int step, Layout layout) {
        for (int line = band * Layout.BAND; line < Math.min(layout.lines(), (band + 1) * Layout.BAND); line++) {
            for (int word = 8 * step; word < Math.min(Math.ceilDiv(layout.depth(), 32), 8 * step + 8); word++) {
                int unused = Math.max(0, 32 * word + 32 - layout.depth());
                for (int plane = 0; plane < layout.bits(); plane++) {
                    words[layout.index(line, plane, word)] = random.nextInt() >>> unused;
                }
            }
        }
    }

    /** A graph with a few hubs and a random diagonal, which holds some self loops twice. */
    BitAdjacency adjacency(int nodes, int leastEdges) {
        int[][] rows = new int[nodes][];
        int[] offsets = new int[nodes + 1];
        for (int node = 0; node < nodes; node++) {
            rows[node] = random.ints(random.nextInt(40) == 0 ? 150 : random.nextInt(3), 0, nodes)
                    .distinct()
                    .sorted()
                    .toArray();
            offsets[node + 1] = offsets[node] + rows[node].length;
        }
        return Tiler.tile(
                offsets,
                Arrays.stream(rows).flatMapToInt(Arrays::stream).toArray(),
                random.ints(nodes, 0, 2).toArray(),
                leastEdges);
    }

    Rescaling rescaling(int rows, int columns) {
        return new Rescaling(
                units(rows), units(rows), units(columns), reals.matrix(rows, columns), reals.matrix(1, columns), true);
    }

    /** Codes to be filled. */
    static Codes byRows(int rows, int columns, Coding coding) {
        Buffer planes =
                Buffer.state(Element.INT, Layout.ofRows(rows, columns, coding).words());
        return new Codes(rows, columns, coding, true, Samples.out(rows), planes, Buffer.NO_INTS);
    }

    /** Codes to be filled, as planes and as fields. */
    Codes byColumns(int rows, int columns, Coding coding) {
        return new Codes(
                rows,
                columns,
                coding,
                false,
                units(columns),
                Buffer.state(
                        Element.INT, Layout.ofColumns(columns, rows, coding).words()),
                Buffer.state(Element.INT, Codes.fieldWords(rows, columns, coding)));
    }

    /** Random codes, as planes and as fields. */
    Codes filledByColumns(int rows, int columns, Coding coding) {
        int[] codes = random.ints(Samples.out((long) rows * columns).length(), 0, coding.top() + 1)
                .toArray();
        int[] fields = new int[(int) Codes.fieldWords(rows, columns, coding)];
        Packing.fields(0, fields.length, codes, fields, columns, coding.bits());
        Planes planes = Planes.of(
                Layout.ofColumns(columns, rows, coding),
                (line, column) -> Arrays.setAll(line, row -> codes[row * columns + column]));
        return new Codes(rows, columns, coding, false, units(columns), planes.words(), Buffer.constant(fields));
    }

    private Buffer units(int length) {
        return Buffer.constant(reals.uniform(length, 0.1f, 1));
    }
}
