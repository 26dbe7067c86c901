package io.gyre.cli;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Without the jar's manifest, the command has only what a program that uses the library has. */
class JvmFlagsTest {
    private static final String TRAIN = "train --data synthetic:small --epochs 2 --device cpu";

    @Test
    void onlyTheCpusTunedKernelsNeedTheVectorApi(@TempDir Path folder) throws IOException, InterruptedException {
        assertTrue(Result.output(0, Result.apart(folder, TRAIN + " --kernels portable"))
                .contains("accuracy"));
        assertTrue(Result.output(2, Result.apart(folder, TRAIN)).contains("--add-modules jdk.incubator.vector"));
    }
}
