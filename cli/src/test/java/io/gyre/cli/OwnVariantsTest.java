package io.gyre.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each run is a JVM of its own, since classes cannot be taken off a class path again. */
class OwnVariantsTest {
    private static final Path EXAMPLES = Path.of("../examples/src/main/java/io/gyre/examples");

    @TempDir
    Path folder;

    private Path copy(String example, String from, String to) throws IOException {
        String source = Files.readString(EXAMPLES.resolve(example)).replace(from, to);
        Path own = Files.createDirectories(folder.resolve("my kernels"));
        return Files.writeString(own.resolve(example), source).getParent();
    }

    private String gyre(int status, String line, Path variants) throws IOException, InterruptedException {
        ProcessBuilder gyre = Result.apart(
                folder,
                line,
                "--add-modules=jdk.incubator.vector",
                "--add-opens=java.base/jdk.internal.loader=ALL-UNNAMED");
        gyre.command().addAll(List.of("--device", "cpu", "--variants", variants.toString()));
        return Result.output(status, gyre);
    }

    @Test
    void oneSourceFileIsCompiledCheckedAndTimed() throws IOException, InterruptedException {
        String output =
                gyre(0, "bench spmm --shape small --width 5 --variant pairs --json", copy("PairSpmm.java", "", ""));
        assertTrue(output.contains("\"variant\":\"pairs\""), output);
    }

    @Test
    void aWrongVariantIsNotTimed() throws IOException, InterruptedException {
        String output = gyre(
                1,
                "bench spmm --shape small --width 5 --variant pairs",
                copy("PairSpmm.java", "rightSum +=", "rightSum -="));
        assertTrue(output.contains("gyre: pairs on cpu does not agree with the definition of spmm"), output);
    }

    @Test
    void anActivationOfOnesOwnTrainsAndPredicts() throws IOException, InterruptedException {
        Path own = copy("Swish.java", "", "");
        assertTrue(gyre(0, "train --data synthetic:small --epochs 2 --activation swish --out run --verbose", own)
                .contains("userstep"));
        gyre(0, "predict --data synthetic:small --from run --out p.csv", own);
        assertEquals(3001, Files.readAllLines(folder.resolve("p.csv")).size());
    }
}
