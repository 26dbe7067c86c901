package io.gyre.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On a cluster of this host, with a process for each executor. */
class WorkersCommandTest {
    private static final String TRAIN =
            "train --data @/g.gyre --workers 2 --batch-size 100 --sync-every 3 --epochs 8 --checkpoint-every 0 --deterministic --json --out @/";

    @TempDir
    Path folder;

    @Test
    void aKilledExecutorChangesNoBitAndPredictionIsShared() throws IOException, InterruptedException {
        assumeTrue(Files.exists(Path.of("../spark/target/gyre-spark.jar")), "the Spark module is not packaged");
        Result.of(folder, "convert --data synthetic:small --out @/g.gyre --json")
                .json();
        assertTrue(Result.of(folder, TRAIN + "whole").json().get("test").asDouble() > 0.9);

        CompletableFuture<Result> broken = CompletableFuture.supplyAsync(
                () -> Result.of(folder, TRAIN + "broken"), task -> new Thread(task).start());
        while (!Files.exists(folder.resolve("broken/checkpoint.bin")) && !broken.isDone()) {
            Thread.sleep(5);
        }
        // The command's child is the driver, and the driver's children are the executors.
        List<ProcessHandle> executors = ProcessHandle.current()
                .children()
                .flatMap(ProcessHandle::children)
                .filter(process -> process.info().command().orElse("").endsWith("java"))
                .toList();
        assertEquals(2, executors.size());
        executors.getFirst().destroyForcibly();
        broken.join().json();
        assertTrue(broken.join().err().contains("Lost executor"), broken.join().err());
        assertEquals(
                -1,
                Files.mismatch(folder.resolve("whole/model.safetensors"), folder.resolve("broken/model.safetensors")));

        String predict = "predict --data synthetic:small --from @/whole --precision fp32 --json --out @/";
        Result.of(folder, predict + "alone.csv").json();
        Result.of(folder, predict + "shared.csv --workers 2").json();
        assertEquals(classes("alone.csv"), classes("shared.csv"));
    }

    private List<String> classes(String file) throws IOException {
        return Files.readAllLines(folder.resolve(file)).stream()
                .map(row -> row.substring(0, row.lastIndexOf(',')))
                .toList();
    }
}
