package io.gyre.kernels.spmm;

import io.gyre.kernels.Runs;
import io.gyre.kernels.Stored;
import io.gyre.ptx.Warp;
import io.gyre.runtime.Device;

/**
 * How the lanes of a GPU share out sums of rows of x. A team takes one {@link Segments segment}, over one slice of the
 * columns. {@link TeamSum} is what it runs.
 *
 * @param width the columns of x
 * @param size the lanes of a team
 * @param across those that share one row of x, each with up to four words of it. A larger team takes several edges at once.
 * @param lag the words before each row in its first cache line, if they are the same for all. Slices start so much earlier, and
 *     the first takes the end of the row instead.
 */
public record Teams(int width, Stored.Form x, int size, int across, int lag) {
    /** The most edges of a segment, in all but dense graphs. */
    public static final int SEGMENT = 128;

    /** The words of a cache line. */
    static final int LINE = 32;

    /** The words in the widest load. */
    static final int QUAD = 4;

    /** A lane's edges whose loads are in flight together. */
    static final int BATCH = 4;

    /** With fewer edges in all, the longest segment sets the time, and not the partial sums. */
    private static final int FEW_EDGES = 1 << 17;

    /** With fewer edges to a row, more lanes would only idle. */
    private static final int EDGES_TO_SHARE = 8;

    /**
     * A slice is one cache line where rows are whole lines long. Otherwise each cut splits a line that two slices then fetch, so
     * slices are wider, and a row of up to four lines is not cut.
     *
     * @param together how many neighbouring teams go through the same edges
     */
    public static Teams of(SparseMatrix a, int width, Stored.Form x, int together, Device device) {
        int words = Math.ceilDiv(width, x.density());
        int quads = cover(words, QUAD);
        boolean lined = x.stride() % LINE == 0;
        int lag = lined ? device.headerBytes() / Float.BYTES : 0;
        int across = lined ? LINE / QUAD : quads <= Warp.SIZE ? quads : Warp.SIZE / 2;
        if (a.entries() < (long) EDGES_TO_SHARE * a.rows()) {
            return new Teams(width, x, across, across, lag);
        }
        int run = Runs.widest(x.stride());
        across = Math.max(across, Math.min(LINE / QUAD, cover(words, run)));
        return new Teams(width, x, Math.max(across, cover(run == QUAD ? 8 : 16, together)), across, lag);
    }

    /** The edges of a segment, for rows of so many words. */
    public static int segmentLength(SparseMatrix a, int words, int most, Device device) {
        int least = a.entries() < FEW_EDGES ? SEGMENT / 4 : SEGMENT / 2;
        return Math.max(least, Segments.length((long) a.entries() * Math.ceilDiv(words, LINE), most, device));
    }

    /** The least power of two that holds so many in parts of this size. */
    static int cover(int many, int part) {
        return Integer.highestOneBit(2 * Math.ceilDiv(many, part) - 1);
    }

    /** The words that one aligned load fetches. */
    int run() {
        return Runs.widest(x.stride());
    }

    /** A lane's loads for each edge. */
    int runs() {
        return Math.min(QUAD / run(), Math.ceilDiv(words(), across * run()));
    }

    int words() {
        return Math.ceilDiv(width, x.density());
    }

    public int slices() {
        return Math.ceilDiv(x.stride(), across * QUAD);
    }

    /** The edges that a team takes at once. */
    int ways() {
        return size / across;
    }

    /** The edges that each member looks up for one {@link TeamSum#add}. */
    public int held() {
        return Math.max(1, BATCH / across);
    }

    /** The edges of one {@link TeamSum#add}. */
    public int round() {
        return held() * size;
    }
}
