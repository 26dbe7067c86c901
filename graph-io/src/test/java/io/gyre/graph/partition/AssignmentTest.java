package io.gyre.graph.partition;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.graph.Graph;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** A slip in this bookkeeping would only make cuts somewhat worse, which no other test would notice. */
class AssignmentTest {
    private static final int NODES = 30;

    @Property(seed = "1", tries = 100)
    void tracksTheCutAndBoundsEveryGain(@ForAll @IntRange(min = 2, max = 6) int parts, @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Graph.Builder builder = Graph.builder(3 * NODES);
        for (int edge = 0; edge < 300; edge++) {
            builder.add(random.nextInt(3 * NODES), random.nextInt(3 * NODES));
        }
        Groups clusters = Groups.of(random.ints(3 * NODES, 0, NODES).toArray(), NODES);
        WeightedGraph graph =
                Contraction.of(SimpleGraph.of(builder.build(), degree -> List.of(_ -> 1, degree)), clusters);
        int[] initial = random.ints(NODES, 0, parts).toArray();
        Assignment assignment = new Assignment(graph, Quotas.equal(graph.demands, parts), initial.clone());
        int checkpoint = assignment.checkpoint();
        for (int move = 0; move < 20; move++) {
            int node = random.nextInt(NODES);
            assignment.move(node, (assignment.partOf[node] + random.nextInt(1, parts)) % parts);
            assertEquals(graph.cut(assignment.partOf), assignment.cut());
        }
        for (int node = 0; node < NODES; node++) {
            for (int step = 1; step < parts; step++) {
                int[] moved = assignment.partOf.clone();
                moved[node] = (moved[node] + step) % parts;
                long gain = assignment.cut() - graph.cut(moved);
                assertTrue(parts == 2 ? gain == assignment.gainBound(node) : gain <= assignment.gainBound(node));
            }
        }
        assignment.revert(checkpoint);
        assertArrayEquals(initial, assignment.partOf);
        assertEquals(graph.cut(initial), assignment.cut());
    }
}
