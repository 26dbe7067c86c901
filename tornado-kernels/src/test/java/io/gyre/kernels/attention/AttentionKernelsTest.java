package io.gyre.kernels.attention;

import static io.gyre.kernels.Samples.out;

import io.gyre.kernels.Checks;
import io.gyre.kernels.Operation;
import io.gyre.kernels.Precision;
import io.gyre.kernels.Samples;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.TestDevices;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AttentionKernelsTest {
    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void allAgreeForNarrowAndWideHeads(String device) {
        Samples samples = new Samples(1);
        List<SparseMatrix> graphs = List.of(samples.sparse(7, 0, 150, 3, 1, 9), samples.sparse(7, 2, 0, 5, 1, 3));
        int turn = 0;
        for (int[] shape : new int[][] {{1, 7}, {1, 12}, {8, 8}, {3, 5}, {8, 1}, {2, 41}, {2, 64}, {1, 150}}) {
            agree(device, samples, graphs.get(turn++ % 3 / 2), shape[0], shape[0] * shape[1]);
        }
    }

    /** Scores are so far apart that a sum which is not relative to the largest would overflow. */
    @ParameterizedTest
    @MethodSource(TestDevices.ALL)
    void aHubsSoftmaxIsMergedInRounds(String device) {
        Samples samples = new Samples(2);
        SparseMatrix a = samples.sparse(5000, 3, 4500, 70);
        Buffer ofSources = Buffer.constant(samples.uniform(2 * 5000, -500, 500));
        Checks.agree(
                device,
                Precision.FP32,
                new Normalizers(new Attention(a, false, 2, ofSources, samples.matrix(3, 2), out(12))));
    }

    private static void agree(String device, Samples samples, SparseMatrix a, int heads, int width) {
        Buffer x = samples.matrix(a.columns(), width);
        Buffer upstream = samples.matrix(a.rows(), width);
        Buffer ofSources = samples.matrix(a.columns(), heads);
        Buffer ofTargets = samples.matrix(a.rows(), heads);
        Buffer means = samples.matrix(a.rows(), heads);
        Buffer normalizers = Buffer.constant(samples.uniform(2L * ofTargets.length(), 0.5f, 1));
        Attention forward = new Attention(a, false, heads, ofSources, ofTargets, normalizers);
        Attention backward = new Attention(a.transpose(), true, heads, ofSources, ofTargets, normalizers);
        for (Operation operation : List.of(
                new Normalizers(new Attention(a, false, heads, ofSources, ofTargets, out(normalizers.length()))),
                new Attend(forward, x, width, out(upstream.length())),
                new Attend(backward, upstream, width, out(x.length())),
                new ScoreGradient(forward, x, upstream, means, width, out(ofTargets.length())),
                new ScoreGradient(backward, x, upstream, means, width, out(ofSources.length())))) {
            Checks.agree(device, Precision.FP32, operation);
        }
    }
}
