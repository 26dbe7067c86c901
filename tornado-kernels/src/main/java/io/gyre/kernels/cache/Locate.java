package io.gyre.kernels.cache;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Task;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * Gives each node of a batch a row of the pool. One that is not cached gets a row of the next region: from its start if it
 * must be fetched, and from its end if the other region has it (FastGL's Match). A variant may take them in any order.
 *
 * @param match whether to look in the other region
 * @param header becomes the number of rows to fetch, the region's first row, and the number of rows to copy
 * @param moves for each row of the region, the node to fetch or the row to copy
 * @param places each node's row, or -1 for padding
 */
public record Locate(Pool pool, boolean match, Buffer nodes, Buffer header, Buffer moves, Buffer places)
        implements Operation.Fused {
    static final int FETCHED = 0;
    static final int BASE = 1;
    static final int COPIED = 2;

    public Locate {
        nodes.require("nodes", Element.INT, pool.regionRows());
        header.require("header", Element.INT, 3);
        moves.require("moves", Element.INT, pool.regionRows());
        places.require("places", Element.INT, pool.regionRows());
        if (match && pool.regions() < 2) {
            throw new IllegalArgumentException("Match needs two regions");
        }
    }

    static void begin(int first, int count, int[] turn, int[] header, int cached, int second) {
        for (@Parallel int t = 0; t < count; t++) {
            int base = turn[first + t] == cached ? second : cached;
            turn[first + t] = base;
            header[FETCHED] = 0;
            header[BASE] = base;
            header[COPIED] = 0;
        }
    }

    static void place(
            int first,
            int count,
            int[] nodes,
            int[] where,
            int[] owners,
            int[] header,
            int[] moves,
            int[] places,
            int cached,
            int regionRows,
            boolean match) {
        for (@Parallel int t = 0; t < count; t++) {
            for (int i = first + t; i < regionRows; i++) {
                int node = nodes[i];
                int row = node < 0 ? -1 : where[node];
                if (lacks(node, row, cached) != 0) {
                    int copied = match ? isInOtherRegion(owners, node, row, header[BASE], regionRows) : 0;
                    int rank = header[COPIED * copied];
                    header[COPIED * copied] = rank + 1;
                    row = assign(where, owners, moves, node, row, copied, rank, header[BASE], regionRows);
                }
                places[i] = row;
            }
        }
    }

    /** 1 for a node that is neither padding nor cached, and otherwise 0. */
    static int lacks(int node, int row, int cached) {
        return (~node & (row | (cached - 1 - row))) >>> 31;
    }

    /** 1 or 0, for a node that is not cached. */
    static int isInOtherRegion(int[] owners, int node, int row, int base, int regionRows) {
        int outside = ((row - base) | (base + regionRows - 1 - row)) & ~row;
        return (outside >>> 31) & (owners[Math.max(row, 0)] == node ? 1 : 0);
    }

    /** Returns the node's new row. */
    static int assign(
            int[] where,
            int[] owners,
            int[] moves,
            int node,
            int oldRow,
            int copied,
            int rank,
            int base,
            int regionRows) {
        int slot = copied == 0 ? rank : regionRows - 1 - rank;
        moves[slot] = copied == 0 ? node : oldRow;
        owners[base + slot] = node;
        where[node] = base + slot;
        return base + slot;
    }

    static void end(int first, int count, int[] header, float[] fetched) {
        for (@Parallel int t = 0; t < count; t++) {
            fetched[first + t] += (float) header[FETCHED];
        }
    }

    Task.Loop beginning() {
        return Task.loop(Locate.class, "begin", 1, pool.turn(), header, pool.cached(), pool.rows() - pool.regionRows());
    }

    Task.Loop ending() {
        return Task.loop(Locate.class, "end", 1, header, pool.fetched());
    }

    Object[] arguments() {
        return new Object[] {
            nodes, pool.where(), pool.owners(), header, moves, places, pool.cached(), pool.regionRows(), match
        };
    }

    @Override
    public List<Task.Loop> definitions() {
        return List.of(beginning(), Task.loop(Locate.class, "place", 1, arguments()), ending());
    }

    @Override
    public List<Output> outputs() {
        return Stream.of(header, pool.fetched(), places, moves, pool.owners(), pool.where())
                .map(buffer -> new Output(buffer, 1))
                .toList();
    }

    /** For each node: where its row's values will come from, and whether the pool knows that it is there. */
    @Override
    public List<Object> canonical(List<Object> results) {
        int[] counts = (int[]) results.get(0);
        int[] listed = (int[]) results.get(3);
        int[] owners = (int[]) results.get(4);
        int[] where = (int[]) results.get(5);
        int[] origins = Arrays.stream((int[]) results.get(2))
                .flatMap(row -> row < pool.cached()
                        ? IntStream.of(row)
                        : IntStream.of(
                                listed[row - counts[BASE]],
                                row - counts[BASE] < counts[FETCHED] ? 0 : 1,
                                owners[row],
                                where[owners[row]] - row))
                .toArray();
        return List.of(counts, results.get(1), origins);
    }
}
