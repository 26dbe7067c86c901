package io.gyre.kernels.bits;

import io.gyre.kernels.quantize.Coding;
import io.gyre.ptx.Atomics;
import io.gyre.ptx.Grid;
import io.gyre.ptx.Memory;
import io.gyre.ptx.Warp;

/**
 * Adds scattered edges to a panel's sums. The panel's rows are cut into chunks of a few edges, so that a hub keeps all
 * lanes busy. A lane sums one word of fields over one chunk, several codes to an addition, and then adds the result to
 * shared memory. Integer sums are the same in any order.
 */
final class Scatter {
    /** So many codes of 4 bits still fit into a byte. */
    static final int CHUNK = 16;

    private static final int START = 0;
    private static final int END = 1;
    private static final int LOOP = 2;

    private Scatter() {}

    /** Lane i of every warp starts to load what describes row i. */
    static int[] fetch(int[] offsets, int[] loops, int firstRow, Panel panel) {
        int row = firstRow + (Grid.thread() & (Warp.SIZE - 1));
        return new int[] {
            offsets[Math.min(row, panel.allRows())],
            offsets[Math.min(row + 1, panel.allRows())],
            panel.sources().looped() ? Memory.loadOrZero(loops, row, row < panel.allRows()) : 0
        };
    }

    static void add(
            int[] sums,
            int[] own,
            int[] sources,
            int[] fields,
            int[] hubSums,
            int firstRow,
            int firstColumn,
            Panel panel) {
        int end = own[END];
        if (panel.sources().hubs()) {
            HubSums.add(sums, hubSums, own[START], end, firstColumn, panel);
            end = end - own[START] >= HubSums.EDGES ? own[START] : end;
        }
        int chunks = (end - own[START] + own[LOOP] + CHUNK - 1) >> 4;
        int chunksThrough = Warp.runningSum(chunks);
        int allChunks = Warp.shuffle(chunksThrough, Warp.SIZE - 1);
        for (int done = 0; done < allChunks; done += teams(panel)) {
            int chunk = done + team(panel);
            int row = rowOf(chunk, chunksThrough);
            int start = Warp.shuffle(own[START] - CHUNK * (chunksThrough - chunks), row) + CHUNK * chunk;
            int edges = Warp.shuffle(end, row) - start;
            int loops = panel.sources().looped() ? Warp.shuffle(own[LOOP], row) : 0;
            if (chunk < allChunks) {
                addEdges(
                        sums,
                        row * panel.stride(),
                        sources,
                        fields,
                        start,
                        edges,
                        loops,
                        firstRow + row,
                        firstColumn,
                        panel);
            }
        }
    }

    /** A team has a lane for each word of fields. */
    static int team(Panel panel) {
        return Grid.thread() / words(panel);
    }

    static int teams(Panel panel) {
        return panel.threads() / words(panel);
    }

    private static int words(Panel panel) {
        return Packing.rowWords(
                Math.min(panel.allColumns(), panel.columns()),
                panel.tile().right().coding().bits());
    }

    /** Adds one chunk of so many edges to the row of sums {@code at}. Its diagonal is one more edge, after the last. */
    static void addEdges(
            int[] sums,
            int at,
            int[] sources,
            int[] fields,
            int start,
            int edges,
            int loops,
            int node,
            int firstColumn,
            Panel panel) {
        Coding coding = panel.tile().right().coding();
        int perWord = Packing.codesPerWord(coding.bits());
        int rowWords = Packing.rowWords(panel.allColumns(), coding.bits());
        int column = Grid.thread() % words(panel) * perWord;
        int word = firstColumn / perWord + Grid.thread() % words(panel);
        int terms = Math.min(CHUNK, edges + loops);
        if (team(panel) < teams(panel) && word < rowWords) {
            int[] loaded = new int[CHUNK];
            for (int i = 0; i < CHUNK; i++) {
                int source = Memory.loadOrZero(sources, start + i, i < edges);
                loaded[i] = panel.sources().looped() && i == edges ? node : source;
            }
            for (int i = 0; i < CHUNK; i++) {
                loaded[i] = Memory.loadOrZero(fields, loaded[i] * rowWords + word, i < terms);
            }
            int columnsLeft = panel.columns() % perWord == 0 ? perWord : panel.columns() - column;
            addChunk(sums, at + column, loaded, terms, columnsLeft, coding);
        }
    }

    /** Masking leaves each code room to grow into its neighbours' bits, and the neighbours get passes of their own. */
    static void addChunk(int[] sums, int at, int[] words, int terms, int columnsLeft, Coding coding) {
        int field = Packing.fieldBits(coding.bits());
        int room = field == 8 ? 16 : 8;
        int mask = coding.top() * (room == 8 ? Bytes.ONES : 0x00010001);
        int passes = room / field;
        for (int pass = 0; pass < passes; pass++) {
            int packed = 0;
            for (int word : words) {
                packed += (word >>> (pass * field)) & mask;
            }
            for (int i = 0; i < Integer.SIZE / room; i++) {
                int column = i * passes + pass;
                int codes = (packed >>> (i * room)) & ((1 << room) - 1);
                if (column < columnsLeft) {
                    Atomics.add(sums, at + column, coding.stride() * codes - coding.zero() * terms);
                }
            }
        }
    }

    /** The first lane whose running sum is past the chunk. */
    private static int rowOf(int chunk, int chunksThrough) {
        int row = 0;
        for (int distance = Warp.SIZE / 2; distance > 0; distance /= 2) {
            row += Warp.shuffle(chunksThrough, row + distance - 1) <= chunk ? distance : 0;
        }
        return row;
    }
}
