package io.gyre.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What happens to a run's folder, in this process and in one that gets signals. */
class RunFolderTest {
    private static final String TRAIN = "train --data synthetic:small --device cpu --deterministic --hidden 8 --json";

    @TempDir
    Path folder;

    private Result gyre(String line) {
        return Result.of(folder, line);
    }

    @Test
    void anEarlierRunIsNeverReplacedUnasked() throws IOException {
        gyre(TRAIN + " --resume").assertMistake("need --out");
        gyre(TRAIN + " --epochs 2 --out @/run").json();
        gyre(TRAIN + " --out @/run").assertMistake("--resume or --overwrite");
        gyre(TRAIN + " --out @/run --resume --seed 1").assertMistake("--seed 0, not 1");
        assertEquals(
                5,
                gyre(TRAIN + " --epochs 5 --out @/run --resume")
                        .json()
                        .get("epochs")
                        .asInt());
        Files.delete(folder.resolve("run/checkpoint.bin"));
        gyre(TRAIN + " --out @/run --resume").assertMistake("model.json: exists already");
    }

    @Test
    void aSignalLeavesACheckpointFromWhichTrainingEndsAsItWouldHave() throws IOException, InterruptedException {
        Path log = folder.resolve("log");
        Process process = Result.apart(
                        folder,
                        TRAIN + " --epochs 1000000 --checkpoint-every 0 --out run",
                        "--add-modules=jdk.incubator.vector")
                .redirectError(log.toFile())
                .start();
        try {
            while (!Files.exists(folder.resolve("run/checkpoint.bin"))) {
                assertFalse(process.waitFor(Duration.ofMillis(20)), Files.readString(log));
            }
            process.destroy();
            assertEquals(Interrupts.STATUS, process.waitFor());
        } finally {
            process.destroyForcibly();
        }
        int epochs = Integer.parseInt(Files.readString(log).replaceAll("(?s).*stopped after epoch (\\d+).*", "$1")) + 3;
        gyre(TRAIN + " --epochs " + epochs + " --out @/run --resume").json();
        gyre(TRAIN + " --epochs " + epochs + " --out @/whole").json();
        assertEquals(
                -1, Files.mismatch(folder.resolve("run/model.safetensors"), folder.resolve("whole/model.safetensors")));
    }

    @Test
    void aFileThatIsReadBesideTheNamedOneIsNotReplaced() throws IOException {
        gyre("convert --data synthetic:small --to indptr --out @/g --json").json();
        for (String data : List.of("g", "g.indptr")) {
            gyre("partition --data @/" + data + " --parts 2 --out @/g.indices").assertMistake("one of the inputs");
        }
    }

    @Test
    void aConvertedGraphTrainsAsItsSourceDoes() throws IOException {
        gyre("convert --data synthetic:small --out @/g.csv").assertMistake("--to");
        gyre("convert --data synthetic:small --out @/g.gyre --json").json();
        gyre("convert --data synthetic:small --out @/g.gyre").assertMistake("--overwrite");
        gyre("convert --data @/g.gyre --out @/g.gyre --overwrite").assertMistake("one of the inputs");
        assertEquals(
                gyre(TRAIN + " --epochs 3").json().get("loss"),
                gyre(TRAIN.replace("synthetic:small", "@/g.gyre") + " --epochs 3")
                        .json()
                        .get("loss"));
    }
}
