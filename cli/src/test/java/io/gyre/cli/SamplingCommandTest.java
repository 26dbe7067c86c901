package io.gyre.cli;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SamplingCommandTest {
    private static final String TRAIN = "train --data synthetic:small ";

    @TempDir
    Path folder;

    private Result gyre(String line) {
        return Result.of(folder, line);
    }

    @Test
    void trainsAndPredictsUnderAMemoryCap() throws IOException {
        Result training = gyre(
                TRAIN
                        + "--model gat --hidden 16 --heads 2 --sampler neighbor --fanout 3,2 --rate 0.1 --batch-size 32 --epochs 2 --gpu-memory 800K --device cpu --verbose --json --out @/run");
        assertTrue(training.err().contains("features on the host"), training.err());
        assertTrue(training.json().get("test").asDouble() > 0.8);
        assertTrue(training.json().get("deviceBytes").asLong() <= 800_000);

        String predict = "predict --data synthetic:small --from @/run --device cpu --verbose ";
        assertTrue(gyre(predict + "--gpu-memory 0.5MB --out @/chunks.csv").err().contains("in chunks"));
        assertFalse(gyre(predict + "--out @/whole.csv").err().contains("in chunks"));
        assertEquals(classes("whole.csv"), classes("chunks.csv"));
    }

    private List<String> classes(String file) throws IOException {
        return Files.readAllLines(folder.resolve(file)).stream()
                .map(row -> row.substring(0, row.lastIndexOf(',')))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --fanout 5,5                                           | need --sampler neighbor
            --cache 0.1                                            | need --sampler neighbor
            --sampler neighbor --fanout 5                          | the model has 2 layers
            --sampler neighbor --fanout 5,-2                       | --fanout has -2
            --sampler neighbor --rate 1.5                          | --rate is 1.5
            --sampler neighbor --cache 10                          | --cache is 10
            --sampler neighbor --cache 0.1 --transfer device       | leave out --cache
            --sampler neighbor --match-window 33                   | use 1 to 32
            --sampler neighbor --transfer zero-copy --device cpu   | --transfer zero-copy is not offered by the cpu device
            --sampler neighbor --gpu-memory 2                      | with its unit
            --sampler neighbor --gpu-memory 10K                    | raise --gpu-memory
            --gpu-memory 1M                                        | --sampler neighbor
            --model gat --bits 2                                   | takes no --preset or --bits
            --model gat --heads 5                                  | divides --hidden
            --heads 2                                              | needs --model gat
            """)
    void aMistakeGetsOneSentence(String options, String cause) {
        gyre(TRAIN + options).assertMistake(cause);
    }

    @Test
    void theSuitesCheckAndTime() throws IOException {
        String axes = " --shape small --batch-size 600 --fanout 3,2 --device cpu --json --out @/b.json";
        assertEquals(0, gyre("bench block" + axes).json().get("launches").asInt());
        assertEquals("host", gyre("bench sampling" + axes).json().get("peer").asText());
        assertTrue(gyre("bench sampled-epoch --width 8 --cache 0.1 --without match" + axes)
                        .json()
                        .get("fetchedBytes")
                        .asLong()
                > 0);
    }

    @Test
    void aSecondBenchmarkAtTheSameTimeIsRefused() throws IOException {
        try (FileChannel file =
                        FileChannel.open(Path.of(System.getProperty("java.io.tmpdir"), "jmh.lock"), CREATE, WRITE);
                FileLock _ = file.lock()) {
            gyre("bench topk --shape 8x8 --maxk 2 --device cpu --json --out @/b.json")
                    .assertMistake("another JMH benchmark");
        }
    }
}
