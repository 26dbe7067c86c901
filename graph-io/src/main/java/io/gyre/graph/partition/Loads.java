package io.gyre.graph.partition;

/** The weight in each part, and every question of balance that moving a node raises. */
final class Loads {
    private final int[] nodeWeights;
    private final Quotas quotas;
    private final long[] loads;
    private final long[] limits;
    private int overloadedParts;
    private int lightPart;

    /**
     * Limits are raised to where any node fits in a part that is below its share, so that balance can always be
     * reached. With nodes of weight 1 that changes nothing.
     */
    Loads(WeightedGraph graph, Quotas quotas, int[] partOf) {
        this.nodeWeights = graph.nodeWeights;
        this.quotas = quotas;
        loads = new long[quotas.parts()];
        limits = new long[quotas.parts()];
        for (int part = 0; part < limits.length; part++) {
            limits[part] = Math.max(quotas.limit(part), quotas.share(part) + graph.heaviestNode - 1);
        }
        for (int node = 0; node < partOf.length; node++) {
            add(partOf[node], nodeWeights[node]);
        }
    }

    void move(int node, int from, int to) {
        add(from, -nodeWeights[node]);
        add(to, nodeWeights[node]);
    }

    boolean balanced() {
        return overloadedParts == 0;
    }

    boolean overloaded(int part) {
        return loads[part] > limits[part];
    }

    /** Whether the node fits, if the part may exceed its limit by the given fraction of it. */
    boolean fits(int node, int part, double excess) {
        return nodeWeights[node] - room(part) <= Math.ceil(excess * limits[part]);
    }

    /** Limits alone would let a few parts drain away, so a part keeps half of its share. */
    boolean canSpare(int node, int part) {
        return overloaded(part) || 2 * (loads[part] - nodeWeights[node]) >= quotas.share(part);
    }

    long room(int part) {
        return limits[part] - loads[part];
    }

    /** A part in which any node fits. There is one while another is overloaded. */
    int lightPart() {
        while (loads[lightPart] >= quotas.share(lightPart)) {
            lightPart = (lightPart + 1) % loads.length;
        }
        return lightPart;
    }

    private void add(int part, int weight) {
        overloadedParts -= overloaded(part) ? 1 : 0;
        loads[part] += weight;
        overloadedParts += overloaded(part) ? 1 : 0;
    }
}
