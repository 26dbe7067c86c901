package io.gyre.graph;

import static io.gyre.graph.Fixtures.assertRefused;
import static io.gyre.graph.Fixtures.entries;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Collections;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class GraphTest {
    @Property(seed = "1", tries = 1000)
    void agreesWithADenseMatrix(
            @ForAll @IntRange(min = 1, max = 9) int nodes,
            @ForAll @IntRange(max = 40) int edges,
            @ForAll boolean directed,
            @ForAll boolean weighted,
            @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Float[][] given = new Float[nodes][nodes];
        Graph.Builder builder = Graph.builder(nodes).directed(directed);
        for (int edge = 0; edge < edges; edge++) {
            int source = random.nextInt(nodes);
            int target = random.nextInt(nodes);
            if (weighted) {
                float weight = random.nextInt(-2, 3);
                builder.add(source, target, weight);
                given[target][source] = given[target][source] == null ? weight : given[target][source] + weight;
            } else {
                builder.add(source, target);
                given[target][source] = 1f;
            }
        }
        Float[][] reversed = transposed(given);
        for (int row = 0; row < nodes && !directed; row++) {
            for (int column = 0; column < nodes; column++) {
                if (given[row][column] == null) {
                    given[row][column] = reversed[row][column];
                }
            }
        }
        Graph graph = builder.build();
        assertArrayEquals(given, dense(graph));
        assertArrayEquals(transposed(given), dense(graph.transpose()));
        assertEquals(Arrays.deepEquals(given, transposed(given)), graph.symmetric());
        assertEquals(
                IntStream.range(0, nodes)
                        .filter(node -> given[node][node] != null)
                        .count(),
                graph.selfLoops());
    }

    @Test
    void aGraphLargeEnoughForThreadsHoldsExactlyItsEdges() {
        int nodes = 5003;
        SplittableRandom random = new SplittableRandom(1);
        Graph.Builder builder = Graph.builder(nodes);
        int[] cells = new int[4_400_000];
        for (int i = 0; i < cells.length; i += 2) {
            int source = random.nextInt(nodes);
            int target = random.nextInt(nodes);
            builder.add(source, target);
            cells[i] = target * nodes + source;
            cells[i + 1] = source * nodes + target;
        }
        Graph graph = builder.build();
        assertArrayEquals(
                Arrays.stream(cells).sorted().distinct().toArray(),
                IntStream.range(0, nodes)
                        .flatMap(
                                node -> Arrays.stream(graph.sources(), graph.offsets()[node], graph.offsets()[node + 1])
                                        .map(source -> node * nodes + source))
                        .toArray());
        assertTrue(Graph.ofRows(graph.offsets(), graph.sources()).symmetric());
        assertFalse(builder.directed(true).build().symmetric());
    }

    @Test
    void keepsIsolatedNodesAndMergesRepeatsAndLoops() {
        assertArrayEquals(new int[] {0, 0}, Graph.builder(1).build().offsets());
        assertArrayEquals(
                new int[] {0, 0, 1, 1},
                Graph.builder(3).directed(true).add(0, 1).build().offsets());
        assertEquals(
                "1>0 2>0",
                entries(Graph.builder(3)
                        .directed(true)
                        .add(1, 0)
                        .add(2, 0)
                        .add(1, 0)
                        .build()));
        Graph looped = Graph.builder(2).add(0, 0).add(0, 1).build();
        assertEquals("0>0 1>0 0>1", entries(looped));
        assertEquals(2, looped.edges());
        assertNull(looped.weights());
        assertSame(looped, looped.transpose());
    }

    @Test
    void onlyAMissingReverseEdgeCopiesTheWeight() {
        Graph graph = Graph.builder(3)
                .add(1, 2)
                .add(0, 1, 2)
                .add(0, 1, 3)
                .add(1, 0, 7)
                .add(2, 2, 4)
                .build();
        assertEquals("1>0:7.0 0>1:5.0 2>1:1.0 1>2:1.0 2>2:4.0", entries(graph));
        assertFalse(graph.symmetric());
    }

    @Test
    void refusesBadEdges() {
        assertRefused(() -> Graph.builder(3).add(0, 3), "0->3", "0 to 2");
        assertRefused(() -> Graph.builder(3).add(-1, 0), "-1->0", "0 to 2");
        assertRefused(() -> Graph.builder(3).add(0, 1, Float.NaN), "0->1", "NaN");
        assertRefused(() -> Graph.builder(2).add(0, 1, 3e38f).add(0, 1, 3e38f).build(), "add up");
    }

    @Test
    void refusesOffsetsPastTheLargestInteger() {
        assertRefused(() -> Adjacency.offsetsOf(new int[] {1 << 30, 1 << 30, 1}), "2147483649", "2^31");
    }

    private static Float[][] transposed(Float[][] matrix) {
        return IntStream.range(0, matrix.length)
                .mapToObj(
                        column -> Arrays.stream(matrix).map(row -> row[column]).toArray(Float[]::new))
                .toArray(Float[][]::new);
    }

    private static Float[][] dense(Graph graph) {
        Float[][] matrix = new Float[graph.nodes()][graph.nodes()];
        for (int node = 0; node < graph.nodes(); node++) {
            for (int entry = graph.offsets()[node]; entry < graph.offsets()[node + 1]; entry++) {
                assertTrue(entry == graph.offsets()[node] || graph.sources()[entry - 1] < graph.sources()[entry]);
                matrix[node][graph.sources()[entry]] = graph.weights() == null ? 1 : graph.weights()[entry];
            }
        }
        return matrix;
    }

    @Test
    void aGraphThatIsTooLargeOnlyWhenUndirectedIsRefusedWithThatAdvice() {
        MemorySegment pairs = MemorySegment.ofArray(IntStream.range(0, 2 << 15).toArray());
        assertRefused(
                () -> Graph.ofPairs(2 << 15, false, Collections.nCopies(1 << 15, pairs), () -> {}),
                "2147483648",
                "use --directed");
    }
}
