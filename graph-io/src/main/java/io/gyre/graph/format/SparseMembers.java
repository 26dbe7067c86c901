package io.gyre.graph.format;

import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import io.gyre.graph.LoadOptions;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A SciPy sparse matrix among the members of an {@link Npz}. Its stored zeros are skipped. */
final class SparseMembers {
    interface Visitor {
        void visit(int row, int column, float value);
    }

    private final Npz npz;
    private final String prefix;
    private final String format;
    private final int rows;
    private final int columns;

    /** @param prefix what the names of its members start with. Without a member {@code format}, it is CSR. */
    SparseMembers(Npz npz, String prefix) {
        this.npz = npz;
        this.prefix = prefix;
        format = npz.has(prefix + "format")
                ? String.join("", npz.array(prefix + "format").texts())
                : "csr";
        if (!List.of("csr", "csc", "coo").contains(format)) {
            throw npz.error("its format is " + Rows.quote(format) + " (save it as CSR, CSC or COO)");
        }
        int[] shape = npz.array(prefix + "shape").vector(2, 0, Graph.MOST_NODES);
        rows = shape[0];
        columns = shape[1];
    }

    /** The entry i, j is the edge from i to j. */
    Graph graph(LoadOptions options, List<String> notes) {
        if (rows != columns || rows == 0) {
            throw npz.array(prefix + "shape")
                    .error("is " + rows + " x " + columns + " (a graph's matrix is square, and not empty)");
        }
        ValuedEdges edges = new ValuedEdges(rows, options);
        forEach(edges::add);
        return edges.build(notes);
    }

    /** Repeated entries add up. */
    Features dense(int nodes) {
        if (rows != nodes) {
            throw npz.array(prefix + "shape")
                    .error("gives " + rows + " rows, but there are " + nodes + " nodes (give one row for each)");
        }
        return InputFiles.blaming(npz.file(), () -> {
            float[] values = new float[Features.elements(rows, columns)];
            forEach((row, column, value) -> values[row * columns + column] += value);
            return Features.of(rows, columns, values);
        });
    }

    private void forEach(Visitor visitor) {
        NpyArray data = npz.array(prefix + "data");
        int entries = data.length();
        float[] values = data.floats();
        boolean byColumns = format.equals("csc");
        int[] minors = npz.array(prefix + (format.equals("coo") ? "col" : "indices"))
                .vector(entries, 0, (byColumns ? rows : columns) - 1);
        int[] majors = format.equals("coo")
                ? npz.array(prefix + "row").vector(entries, 0, rows - 1)
                : majors(byColumns ? columns : rows, entries);
        for (int entry = 0; entry < entries; entry++) {
            if (values[entry] != 0) {
                visitor.visit(
                        (byColumns ? minors : majors)[entry], (byColumns ? majors : minors)[entry], values[entry]);
            }
        }
    }

    private int[] majors(int count, int entries) {
        NpyArray array = npz.array(prefix + "indptr");
        int[] offsets = array.vector(count + 1, 0, entries);
        if (offsets[0] != 0
                || offsets[count] != entries
                || IntStream.range(0, count).anyMatch(i -> offsets[i] > offsets[i + 1])) {
            throw array.error("does not rise from 0 to the " + entries + " entries (save the matrix again)");
        }
        int[] majors = new int[entries];
        IntStream.range(0, count).forEach(major -> Arrays.fill(majors, offsets[major], offsets[major + 1], major));
        return majors;
    }
}
