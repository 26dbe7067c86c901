package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import io.gyre.graph.Labels;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;

/** Checksums by which a checkpoint knows its data again, in whichever format that comes. Checkpoints hold them, so they never change. */
final class Fingerprint {
    private static final int SLICE = 1 << 12;

    private Fingerprint() {}

    static Map<String, String> of(Dataset data) {
        Graph graph = data.graph();
        Features features = data.features();
        Labels labels = data.labels();
        Map<String, String> parts = new LinkedHashMap<>();
        parts.put(
                "the edges' checksum",
                hex(
                        of(graph.offsets()),
                        of(graph.sources()),
                        of(Objects.requireNonNullElse(graph.weights(), new float[0]))));
        parts.put(
                "the ids' checksum",
                hex(of(graph.nodes(), node -> data.ids().get(node).hashCode())));
        parts.put("the features' checksum", hex(features.names().hashCode(), of(features.rows(), node -> {
            float[] row = new float[features.columns()];
            features.read(node, row);
            return Arrays.hashCode(row);
        })));
        parts.put(
                "the labels' checksum",
                hex(
                        labels.names().hashCode(),
                        labels instanceof Labels.Classes single
                                ? of(single.classes())
                                : labels instanceof Labels.Multi multi ? of(multi.values()) : 0));
        parts.put(
                "the split's checksum",
                data.split()
                        .map(split -> hex(of(split.train()), of(split.valid()), of(split.test())))
                        .orElse("none"));
        return parts;
    }

    private static int of(int[] values) {
        return of(values.length, i -> values[i]);
    }

    private static int of(float[] values) {
        return of(values.length, i -> Float.floatToIntBits(values[i]));
    }

    /** The checksum of those of its slices, which all cores work on. */
    private static int of(int length, IntUnaryOperator value) {
        int[] slices = IntStream.range(0, Math.ceilDiv(length, SLICE))
                .parallel()
                .map(slice -> {
                    ByteBuffer bytes = ByteBuffer.allocate(Math.min(SLICE, length - slice * SLICE) * Integer.BYTES);
                    for (int i = slice * SLICE; bytes.hasRemaining(); i++) {
                        bytes.putInt(value.applyAsInt(i));
                    }
                    CRC32C checksum = new CRC32C();
                    checksum.update(bytes.flip());
                    return (int) checksum.getValue();
                })
                .toArray();
        return slices.length <= 1 ? Arrays.stream(slices).sum() : of(slices);
    }

    private static String hex(int... parts) {
        return Integer.toHexString(of(parts));
    }
}
