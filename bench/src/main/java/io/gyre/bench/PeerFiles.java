package io.gyre.bench;

import io.gyre.graph.Dataset;
import io.gyre.graph.InputException;
import io.gyre.graph.Labels;
import io.gyre.graph.output.OutputFile;
import java.io.File;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;

/** Writes a graph for {@code bench/pyg.py}, as files of little-endian 32-bit integers. */
public final class PeerFiles {
    private PeerFiles() {}

    /**
     * Writes the rows as NAME.indptr and NAME.indices. NAME.targets holds the numbers of features and of classes, and then each
     * node's class, or -1 for one that does not train.
     */
    public static void write(String input, Path folder) {
        Dataset data = PassCase.withFeatures(input);
        if (!(data.labels() instanceof Labels.Classes labels)) {
            throw new InputException(input + ": --dump needs one class for each node");
        }
        int[] targets = new int[2 + data.graph().nodes()];
        Arrays.fill(targets, -1);
        targets[0] = data.features().columns();
        targets[1] = labels.names().size();
        for (int node : data.splitOr(0).train()) {
            targets[2 + node] = labels.classes()[node];
        }
        String name = new File(input).getName().replaceFirst("^synthetic:|\\.indptr$", "");
        Map<Path, int[]> files = Map.of(
                folder.resolve(name + ".indptr"),
                data.graph().offsets(),
                folder.resolve(name + ".indices"),
                data.graph().sources(),
                folder.resolve(name + ".targets"),
                targets);
        files.keySet().stream().filter(Files::exists).sorted().findFirst().ifPresent(file -> {
            throw new InputException(file + ": exists already (choose another folder)");
        });
        files.forEach(PeerFiles::write);
    }

    private static void write(Path file, int[] values) {
        ByteBuffer block = ByteBuffer.allocate(1 << 18).order(ByteOrder.LITTLE_ENDIAN);
        OutputFile.write(file, out -> {
            for (int done = 0, count; done < values.length; done += count) {
                count = Math.min(block.capacity() / Integer.BYTES, values.length - done);
                block.asIntBuffer().put(values, done, count);
                out.write(block.array(), 0, count * Integer.BYTES);
            }
        });
    }
}
