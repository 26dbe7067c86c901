package io.gyre.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.gyre.bench.study.Study;
import io.gyre.graph.Spelling;
import io.gyre.runtime.TestDevices;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class StudyCommandTest {
    private static final String STUDY =
            " --data synthetic:small --hidden 8 --fanout 3,3 --batch-size 300 --seconds 0.05 --epochs 2 --out @/out --json";

    @TempDir
    Path folder;

    static Stream<Arguments> studies() {
        return TestDevices.real().stream()
                .flatMap(device -> Stream.of(Study.values()).map(study -> Arguments.of(device, Spelling.of(study))));
    }

    @ParameterizedTest
    @MethodSource("studies")
    void eachWritesItsTableAndNamesOptionsThatTrain(String device, String study) throws IOException {
        Result result = Result.of(folder, "study " + study + STUDY + " --device " + device);
        if (device.equals("tornado") && study.matches(".*transfer|pipeline|cache")) {
            result.assertMistake("--device cuda");
            return;
        }
        JsonNode last = result.json();
        List<String> rows = Files.readAllLines(folder.resolve("out/" + study + ".csv"));
        assertEquals(result.out().lines().count(), rows.size());
        assertTrue(
                rows.stream()
                        .anyMatch(row -> row.replace("\"", "")
                                .startsWith(last.get("winner").asText() + ",")),
                rows + " lack " + last);
        assertEquals(!result.err().contains("no plot"), Files.exists(folder.resolve("out/" + study + ".png")));
        assertEquals(
                2,
                Result.of(
                                folder,
                                "train --data synthetic:small --epochs 2 --json --device " + device + " "
                                        + last.get("options").asText())
                        .json()
                        .get("epochs")
                        .asInt());
        Result.of(folder, "study " + study + STUDY).assertMistake("--overwrite");
    }

    /** The graph has 3,000 rows of 128 bytes. */
    @Test
    void theCacheStudyJudgesAtItsBudgetAndARandomCacheHitsItsShare() throws IOException {
        Result result = Result.of(folder, "study cache" + STUDY + " --device cpu --budget 96K");
        String best = Files.readAllLines(folder.resolve("out/cache.csv")).stream()
                .skip(1)
                .map(row -> row.split(",", -1))
                .max(Comparator.comparing(row -> Double.valueOf(row[3])))
                .orElseThrow()[0];
        assertTrue(
                result.json().get("options").asText().endsWith("--cache 0.25 --cache-ranking " + best), result.out());
        List<String[]> random = Files.readAllLines(folder.resolve("out/cache-details.csv")).stream()
                .filter(row -> row.startsWith("random"))
                .map(row -> row.split(",", -1))
                .toList();
        assertEquals(26, random.size());
        random.forEach(row -> assertEquals(Double.parseDouble(row[1]), Double.parseDouble(row[2]), 0.02));
    }

    @Test
    void aBareEdgeListGetsStandInsAndCosts() throws IOException {
        Files.write(
                folder.resolve("ring.txt"),
                IntStream.range(0, 200)
                        .mapToObj(node -> node + " " + (node + 1) % 200)
                        .toList());
        assertTrue(Result.of(folder, "study transfer --data @/ring.txt --device cpu --out @/out --json")
                .json()
                .get("notes")
                .toString()
                .contains("random ones stand in"));
        JsonNode cut = Result.of(
                        folder,
                        "partition --data @/ring.txt --method metis-ve --parts 2 --out @/p.csv --costs @/c.csv --json")
                .json();
        assertEquals(2, cut.get("edgeCut").asInt());
        assertEquals(3, Files.readAllLines(folder.resolve("c.csv")).size());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "study magic --out @/out | batch-size",
                "study cache --parts 2 --out @/out | partition study",
                "study cache --budget 7 --out @/out | --budget is",
                "study batch-size --deterministic --out @/out | --deterministic",
                "train --sampler neighbor --batch-size 10,20 | --switch-plateau",
                "train --sampler neighbor --switch-epochs 2 | a list",
                "train --sampler neighbor --rate 0.1,0.2 --switch-epochs 2 --switch-plateau 2 | only one",
                "train --sampler neighbor --rate 0.1,0.2 --switch-seconds 1 --deterministic | clock",
                "train --selection cluster | --sampler neighbor",
                "train --replicas 2 --sampler full | --sampler neighbor",
                "train --replicas 0 | --replicas is 0",
                "train --workers 0 | --workers is 0",
                "train --partitioner hash | needs --replicas",
                "train --replicas 2 --sync-every 4 | needs --workers",
                "train --lr-decay 2 | --lr-decay is"
            })
    void mistakesGetOneSentence(String line, String cause) {
        Result.of(folder, line + " --data synthetic:small --device cpu").assertMistake(cause);
    }
}
