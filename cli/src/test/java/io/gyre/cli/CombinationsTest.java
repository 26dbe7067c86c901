package io.gyre.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.gyre.runtime.TestDevices;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded draws from the options of {@code train}. For more than the usual number, set {@code gyre.test.combinations}. */
class CombinationsTest {
    private static final int NODES = 300;
    private static final int CLASSES = 3;

    /** Each line is one choice among its entries, where an empty entry leaves the default. */
    private static final String GENERAL = """
            --model gcn|--model sage|--model gin|--model gat
            ||--layers 1|--layers 3
            --hidden 7|--hidden 16|--hidden 41
            |||--maxk 3|--bits 1|--bits 2|--bits 8|--maxk 4 --bits 4|--preset reddit --maxk 4
            |||--layer-norm|--residual|--layer-norm --residual|--dropout 0
            ||||||--precision fp32|--precision half|--kernels portable|--deterministic
            ||--directed|--weighted|--directed --weighted
            |||||--ignore x,y,kind|--scale rows|--scale none|--degree|--class-weight balanced
            ||||--reorder|--lr-decay 0.5|--patience 1|--gpu-memory 300K
            """;

    private static final String SAMPLED = """
            --batch-size 50|--batch-size 1000|--batch-size 30,70 --switch-epochs 1
            |||--rate 0.3|--rate 0.2,0.9 --switch-epochs 1
            |||--selection cluster|--selection sequence|--selection independent
            |||--replicas 2|--replicas 3 --partitioner metis-vet|--replicas 2 --partitioner stream-v
            ||||--cache 0.2|--cache 0.5 --cache-ranking degree --no-match|--transfer extract|--transfer zero-copy|--transfer hybrid
            |||||--pipeline none|--pipeline sampling|--match-window 3
            """;

    @TempDir
    Path folder;

    static Stream<Arguments> combinations() {
        return TestDevices.real().stream()
                .flatMap(device -> IntStream.range(
                                0, Integer.getInteger("gyre.test.combinations", device.equals("cpu") ? 60 : 12))
                        .mapToObj(seed -> Arguments.of(device, draw(new SplittableRandom(seed)))));
    }

    private static String draw(SplittableRandom random) {
        String sampler = switch (random.nextInt(5)) {
            case 0 -> "--sampler cluster --parts 6 --batch-size 2";
            case 1, 2 -> "--sampler neighbor " + draw(SAMPLED, random);
            default -> "--sampler full";
        };
        return draw(GENERAL, random) + " " + sampler.replaceAll("(--switch-epochs 1 .*) --switch-epochs 1", "$1");
    }

    private static String draw(String choices, SplittableRandom random) {
        return choices.lines()
                .map(line -> line.split("\\|", -1))
                .map(entries -> entries[random.nextInt(entries.length)])
                .filter(entry -> !entry.isEmpty())
                .collect(Collectors.joining(" "));
    }

    /** Node 0 is a hub, the last ten nodes have no edges, and every fifth node is for testing. */
    @BeforeEach
    void writeTables() throws IOException {
        SplittableRandom random = new SplittableRandom(0);
        List<String> nodes = new ArrayList<>(List.of("id,label,split,x,y,kind"));
        List<String> edges = new ArrayList<>(List.of("source,target,weight"));
        for (int node = 0; node < NODES; node++) {
            String split = List.of("test", "valid", "train", "train", "train").get(node % 5);
            nodes.add("%d,c%d,%s,%s,%s,k%d"
                    .formatted(
                            node,
                            node % CLASSES,
                            split,
                            node % CLASSES + random.nextGaussian(),
                            random.nextGaussian(),
                            random.nextInt(4)));
            for (int target :
                    new int[] {0, random.nextInt(NODES - 10), node % CLASSES + CLASSES * random.nextInt(90)}) {
                if (node < NODES - 10) {
                    edges.add(node + "," + target + "," + random.nextDouble());
                }
            }
        }
        Files.createDirectory(folder.resolve("graph"));
        Files.write(folder.resolve("graph/nodes.csv"), nodes);
        Files.write(folder.resolve("graph/edges.csv"), edges);
    }

    @ParameterizedTest(name = "{0}: {1}")
    @MethodSource("combinations")
    void eitherItsModelPredictsAsTrainingSaidOrAnOptionIsRefusedByName(String device, String options)
            throws IOException {
        String common = " --data @/graph --json --device " + device;
        Result training = Result.of(folder, "train --epochs 3 --out @/run " + options + common);
        if (training.status() != 0) {
            assertEquals(2, training.status(), training.err());
            String refusal = training.err().lines().toList().getLast();
            assertTrue(
                    Stream.of(options.split(" ", -1)).anyMatch(word -> word.startsWith("--") && refusal.contains(word)),
                    training.err());
            return;
        }
        JsonNode report = training.json();
        assertTrue(Double.isFinite(report.get("loss").asDouble()));
        Result.of(
                        folder,
                        "predict --from @/run --out @/scores.csv --precision "
                                + report.get("precision").asText() + common)
                .json();
        List<String> rows = Files.readAllLines(folder.resolve("scores.csv"));
        long right = IntStream.range(0, NODES / 5)
                .map(test -> 5 * test)
                .filter(node -> rows.get(1 + node).startsWith(node + ",c" + node % CLASSES + ","))
                .count();
        assertEquals(Math.round(report.get("test").asDouble() * NODES / 5), right);
    }
}
