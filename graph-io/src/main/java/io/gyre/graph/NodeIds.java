package io.gyre.graph;

/** The user's own id of each node, under which results are reported. */
@FunctionalInterface
public interface NodeIds {
    String get(int node);

    /** For data whose ids are the nodes' numbers. */
    static NodeIds numbered() {
        return Integer::toString;
    }

    /** For data that counts its nodes from 1. */
    static NodeIds fromOne() {
        return node -> Integer.toString(node + 1);
    }
}
