package io.gyre.graph.format;

import io.gyre.graph.Features;

/** Makes node features from a file with a row for each edge: a node gets the sum over its incoming edges. */
final class EdgeFeatureSums {
    private static final String REMEDY = " (give one row for each edge; blank rows do not count)";

    private final TextRows rows;
    private final int nodes;
    private final boolean directed;
    private final String[] roles;
    /** A float would lose the small terms of a node with many edges. */
    private final double[] sums;

    private long edges;

    EdgeFeatureSums(TextRows rows, int nodes, boolean directed) {
        rows.first();
        this.rows = rows;
        this.nodes = nodes;
        this.directed = directed;
        this.roles = rows.numberedColumns();
        this.sums = new double[rows.elements(nodes, roles.length)];
    }

    /** Takes the next row as the features of this edge. */
    void add(int source, int target) {
        long line = rows.line();
        if (edges > 0 && !rows.next()) {
            throw rows.error(line, "the file ends after " + edges + " rows, but there are more edges" + REMEDY);
        }
        edges++;
        int width = roles.length;
        rows.requireWidth(width, "the first row has");
        for (int column = 0; column < width; column++) {
            float value = rows.number(column, roles[column], "write a finite number");
            sums[target * width + column] += value;
            if (!directed && source != target) {
                sums[source * width + column] += value;
            }
        }
    }

    Features finish() {
        long line = rows.line();
        if (edges == 0 || rows.next()) {
            throw rows.error("there are more rows than the " + edges + " edges" + REMEDY);
        }
        float[] values = new float[sums.length];
        for (int i = 0; i < sums.length; i++) {
            values[i] = (float) sums[i];
            if (!Float.isFinite(values[i])) {
                throw rows.error(
                        line,
                        "the sum of " + roles[i % roles.length] + " for node " + i / roles.length
                                + " is too large for a 32-bit float (scale the column down)");
            }
        }
        return Features.of(nodes, roles.length, values);
    }
}
