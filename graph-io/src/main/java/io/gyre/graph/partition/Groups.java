package io.gyre.graph.partition;

import java.util.Arrays;

/** Nodes sorted by their part or cluster, and ascending within each. */
final class Groups {
    final int[] groupOf;
    /** Group g is the range from {@code starts[g]} to {@code starts[g + 1]} of the members. */
    final int[] starts;

    final int[] members;

    private Groups(int[] groupOf, int[] starts, int[] members) {
        this.groupOf = groupOf;
        this.starts = starts;
        this.members = members;
    }

    static Groups of(int[] groupOf, int count) {
        int[] starts = starts(groupOf, count);
        int[] next = Arrays.copyOf(starts, count);
        int[] members = new int[groupOf.length];
        for (int node = 0; node < groupOf.length; node++) {
            members[next[groupOf[node]]++] = node;
        }
        return new Groups(groupOf, starts, members);
    }

    static int[] starts(int[] groupOf, int count) {
        int[] starts = new int[count + 1];
        for (int group : groupOf) {
            starts[group + 1]++;
        }
        accumulate(starts);
        return starts;
    }

    /** Turns a 0 and then the sizes of groups into their starts, in place. */
    static void accumulate(int[] starts) {
        for (int group = 1; group < starts.length; group++) {
            starts[group] += starts[group - 1];
        }
    }

    int count() {
        return starts.length - 1;
    }

    int size(int group) {
        return starts[group + 1] - starts[group];
    }
}
