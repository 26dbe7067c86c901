package io.gyre.kernels.maxk;

import io.gyre.kernels.Planner;
import io.gyre.kernels.Runs;
import io.gyre.kernels.WarpVariant;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.ptx.Atomics;
import io.gyre.ptx.Grid;
import io.gyre.ptx.Memory;
import io.gyre.ptx.Occupancy;
import io.gyre.ptx.Warp;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.List;

/**
 * Works from the other end of the edges. A block copies a {@link EdgeTiles tile} of x's rows to shared memory. For each
 * item, a team of lanes sums the k columns that the item's far end keeps, and adds them to one of its {@link Shares}.
 * The L2 cache's rate of atomic additions sets the time. Their order, and so their rounding, changes from run to run.
 */
public final class AtomicSspmm extends WarpVariant<Sspmm> {
    private static final int THREADS = 256;
    private static final int SHARED_FLOATS = 8192;
    private static final int LARGEST_K = 256;
    private static final int LONGEST_PIECE = 4096;

    /** With this many edges to a row, taller tiles merge more of them. Otherwise short ones overlap their copies better. */
    private static final int DENSE = 128;

    /** @param rows those of x */
    record Shape(int rows, int width, int k, boolean weighted, boolean scaled, boolean dense) {
        int team() {
            return Math.min(Warp.SIZE, Integer.highestOneBit(2 * k - 1));
        }

        int slotsPerLane() {
            return Math.ceilDiv(k, team());
        }

        /** The items whose loads are in flight together. */
        int batch() {
            return Math.max(1, (weighted ? 4 : 8) / slotsPerLane());
        }

        int stride() {
            return Math.ceilDiv(width, 4) * 4;
        }

        int height() {
            return Math.min(dense ? 32 : 16, SHARED_FLOATS / stride());
        }
    }

    public AtomicSspmm() {
        super(Sspmm.class, "atomic");
    }

    @Override
    public boolean repeatable() {
        return false;
    }

    @Override
    public boolean supports(Sspmm product, Planner planner) {
        SparseMatrix a = product.a();
        return a.isConstant()
                && a.offsets().constantInts()[a.rows()] > 0
                && product.pattern().width() <= SHARED_FLOATS
                && product.pattern().k() <= LARGEST_K;
    }

    @Override
    public int preference(Sspmm product, Planner planner) {
        return 2;
    }

    @Override
    public List<Task> tasks(Sspmm product, Planner planner) {
        SparseMatrix edges = product.transpose();
        Pattern pattern = product.pattern();
        Buffer scale = product.a().columnScale();
        Shape shape = new Shape(
                edges.rows(),
                pattern.width(),
                pattern.k(),
                edges.weights().isPresent(),
                scale.isPresent(),
                edges.entries() / edges.rows() >= DENSE);
        Shares shares = Shares.of(product.a(), planner);
        int longest = Math.clamp(edges.entries() / (16L * planner.device().processors()), THREADS, LONGEST_PIECE);
        EdgeTiles tiles = planner.once(
                List.of(edges.sources(), shares, shape.weighted, shape.height()),
                EdgeTiles.class,
                () -> EdgeTiles.of(edges, shares, shape.height(), longest));
        Buffer sums = shares.newSums(pattern);
        Buffer columns =
                Buffer.scratch(Element.INT, Pattern.words(shares.owners().length(), pattern.width(), pattern.k()));
        return List.of(
                Task.warps(
                        AtomicSspmm.class,
                        "start",
                        sums.length() / (4L * THREADS) + 1,
                        THREADS,
                        shares.owners(),
                        pattern.columns(),
                        columns,
                        sums,
                        sums.length(),
                        columns.length(),
                        Pattern.rowWords(pattern.width(), pattern.k())),
                Task.warps(
                        AtomicSspmm.class,
                        "add",
                        tiles.pieces(),
                        THREADS,
                        tiles.table(),
                        tiles.shares(),
                        tiles.masks(),
                        edges.weights(),
                        scale,
                        product.x(),
                        columns,
                        sums,
                        shape),
                shares.finishing(product, sums));
    }

    /** Clears the sums, and gives each share its row's columns. */
    static void start(
            int[] owners, int[] rowColumns, int[] columns, float[] sums, int length, int words, int rowWords) {
        int thread = Grid.block() * THREADS + Grid.thread();
        Runs.store(sums, 4 * thread, new float[4], length - 4 * thread, length);
        for (int word = thread; word < words; word += length / 4 + 1) {
            if (thread <= length / 4) {
                columns[word] = rowColumns[owners[word / rowWords] * rowWords + word % rowWords];
            }
        }
    }

    @Occupancy(blocks = 6)
    static void add(
            int[] table,
            int[] shares,
            int[] masks,
            float[] weights,
            float[] scale,
            float[] x,
            int[] columns,
            float[] sums,
            Shape shape) {
        float[] tile = Grid.sharedFloats(shape.height() * shape.stride());
        copy(tile, x, scale, table[EdgeTiles.FIELDS * Grid.block()], shape);
        int end = table[EdgeTiles.FIELDS * Grid.block() + 2];
        int member = Grid.thread() & (shape.team() - 1);
        int teams = THREADS / shape.team();
        Grid.barrier();
        for (int item = table[EdgeTiles.FIELDS * Grid.block() + 1] + Grid.thread() / shape.team();
                item < end;
                item += teams * shape.batch()) {
            int[] targets = new int[shape.batch()];
            int[] rows = new int[shape.batch()];
            float[] factors = new float[shape.batch()];
            int[][][] kept = new int[shape.batch()][shape.slotsPerLane()][1];
            for (int i = 0; i < shape.batch(); i++) {
                targets[i] = Memory.loadOrZero(shares, item + i * teams, item + i * teams < end);
                rows[i] = Memory.loadOrZero(masks, item + i * teams, item + i * teams < end);
                factors[i] = shape.weighted ? Memory.loadOrZero(weights, item + i * teams, item + i * teams < end) : 1f;
            }
            for (int i = 0; i < shape.batch(); i++) {
                for (int j = 0; j < shape.slotsPerLane(); j++) {
                    Pattern.load(
                            kept[i][j], columns, targets[i], member + j * shape.team(), true, shape.width, shape.k);
                }
            }
            for (int i = 0; i < shape.batch(); i++) {
                if (rows[i] != 0) {
                    addItem(sums, targets[i], tile, rows[i], kept[i], factors[i], shape);
                }
            }
        }
    }

    private static void copy(float[] tile, float[] x, float[] scale, int firstRow, Shape shape) {
        int length = shape.height() * shape.stride();
        float[][] quads = new float[(length - 1) / (4 * THREADS) + 1][4];
        for (int i = 0; i < quads.length; i++) {
            int at = 4 * (i * THREADS + Grid.thread());
            int row = Math.min(firstRow + at / shape.stride(), shape.rows - 1);
            Runs.load(
                    quads[i],
                    x,
                    row * shape.width + at % shape.stride(),
                    shape.width - at % shape.stride(),
                    shape.width);
            for (int j = 0; shape.scaled && j < 4; j++) {
                quads[i][j] *= scale[row];
            }
        }
        for (int i = 0; i < quads.length; i++) {
            int at = 4 * (i * THREADS + Grid.thread());
            Runs.store(tile, at, quads[i], length - at, shape.stride());
        }
    }

    private static void addItem(
            float[] sums, int share, float[] tile, int rows, int[][] kept, float factor, Shape shape) {
        float[] totals = new float[kept.length];
        int left = rows;
        do {
            int row = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(left);
            left ^= 1 << row;
            for (int j = 0; j < kept.length; j++) {
                totals[j] += tile[row * shape.stride() + kept[j][0]];
            }
        } while (left != 0);
        for (int j = 0; j < kept.length; j++) {
            int slot = (Grid.thread() & (shape.team() - 1)) + j * shape.team();
            if (shape.k % shape.team() == 0 || slot < shape.k) {
                Atomics.add(sums, share * shape.k + slot, shape.weighted ? totals[j] * factor : totals[j]);
            }
        }
    }
}
