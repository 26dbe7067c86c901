package io.gyre.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigCommandTest {
    private static final String RANDOM = """
            # The last of a key wins.
            ALGORITHM:GCN
            ALGORITHM:GCNNEIGHBORGPU
            VERTICES:60
            LAYERS:6-8-3
            EPOCHS: 3
            RUNS:0.001
            FANOUT:2-3
            BATCH_SIZE:16
            EDGE_FILE:./ring.edge
            FEATURE_FILE:random
            LOCK_FREE:1
            """;

    @TempDir
    Path folder;

    private Result train(String config, String options) throws IOException {
        ByteBuffer edges = ByteBuffer.allocate(50 * 8).order(ByteOrder.LITTLE_ENDIAN);
        IntStream.range(0, 50).forEach(node -> edges.putInt(node).putInt((node + 1) % 50));
        Files.write(folder.resolve("ring.edge"), edges.array());
        Files.writeString(folder.resolve("run.cfg"), config);
        return Result.of(folder, "train --config @/run.cfg --device cpu --json" + options);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "LOCK_FREE:0 | --model gcn --layers 2 --hidden 8 --epochs 3 --runs 1 --sampler neighbor --batch-size 16 --fanout 2,3",
                "FANOUT:-1,-1 | --fanout -1,-1",
                "ALGORITHM:GATCPU | --model gat --heads 1 --layers 2",
                "DECAY_RATE:0.97;DECAY_EPOCH:2 | --lr-decay 0.97 --lr-decay-every 2",
                "BATCH_TYPE:metis | --selection cluster",
                "BATCH_SIZE_VEC: 24,32;BATCH_SWITCH_ACC:1 | --batch-size 16,24,32 --switch-plateau 1",
                "BATCH_SIZE_VEC:24,32;BATCH_SWITCH_TIME:5;BATCH_SWITCH_ACC:-1 | --batch-size 24,32 --switch-seconds 5",
                "SAMPLE_RATE:0.5;LOWER_FANOUT:1 | --rate 0.5 --fanout 1,1",
                "SAMPLE_RATE_VEC:0.5-1;SAMPLE_SWITCH_TIME:2 | --rate 0.5,1 --switch-seconds 2 --fanout 0,0",
                "MODE:zerocopy | MODE and the CACHE keys are not used",
                "COLOUR:blue | COLOUR is unknown"
            })
    void keysBecomeOptions(String lines, String said) throws IOException {
        Result result = train(RANDOM + lines.replace(';', '\n'), "");
        assertEquals(3, result.json().get("epochs").asInt());
        assertTrue(result.err().contains(said), result.err());
    }

    @Test
    void aFileFromWindowsIsTheSameAndOptionsOverrideIt() throws IOException {
        JsonNode clean = train(RANDOM, "").json();
        assertEquals(
                clean.get("loss"),
                train("\uFEFF" + RANDOM.replace("\n", " \r\n"), "").json().get("loss"));
        assertEquals(
                5,
                train(RANDOM, " --epochs 5 --fanout 1,1 --data synthetic:small")
                        .json()
                        .get("epochs")
                        .asInt());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "BATCH_NORM:1",
                "ALGORITHM:GCNLAYER",
                "BATCH_TYPE:dellow",
                "LAYERS:6-8-9-3",
                "LAYERS:6",
                "DROP_RATE:0,5",
                "EDGE_FILE:gone.edge",
                "CLASSES:4",
                "BATCH_SIZE_VEC:24,32\nBATCH_SWITCH_TIME:5\nBATCH_SWITCH_ACC:3"
            })
    void aKeyThatWouldChangeTheResultIsRefusedByName(String lines) throws IOException {
        Result result = train(RANDOM + lines, "");
        assertEquals(2, result.status());
        assertTrue(
                result.err()
                        .lines()
                        .toList()
                        .getLast()
                        .contains(": " + lines.lines().toList().getLast() + " "),
                result.err());
    }

    @Test
    void coraTrainsOnNeutronBenchsSplit() throws IOException {
        String data = System.getenv("GYRE_TEST_DATA");
        assumeTrue(data != null, "GYRE_TEST_DATA is not set");
        String config =
                Files.readString(Path.of("../examples/cora.cfg")).replace("./data/", data + "/cora-neutronstar/");
        assertTrue(train(config, "").json().get("test").asDouble() >= 0.86);
        assertTrue(train(config + "VERTICES:2709", "").err().contains("has 2708 nodes"));
    }
}
