package io.gyre.models.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.gyre.graph.InputException;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The safetensors format, for 32-bit floats: the length of a JSON header, the header, and then the values.
 *
 * @see <a href="https://huggingface.co/docs/safetensors">safetensors</a>
 */
public final class Safetensors {
    /** A row-major tensor. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Entry(List<Integer> shape, float[] values) {}

    private Safetensors() {}

    public static byte[] encode(Map<String, Entry> tensors) {
        ObjectNode header = new ObjectMapper().createObjectNode();
        long end = 0;
        for (Map.Entry<String, Entry> tensor : tensors.entrySet()) {
            ObjectNode node = header.putObject(tensor.getKey()).put("dtype", "F32");
            tensor.getValue().shape.forEach(node.putArray("shape")::add);
            long start = end;
            end += (long) Float.BYTES * tensor.getValue().values.length;
            node.putArray("data_offsets").add(start).add(end);
        }
        byte[] json = header.toString().getBytes(StandardCharsets.UTF_8);
        byte[] padding = " ".repeat(Math.floorMod(-json.length, Long.BYTES)).getBytes(StandardCharsets.UTF_8);
        ByteBuffer file = ByteBuffer.allocate(Math.toIntExact(end + Long.BYTES + json.length + padding.length))
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong((long) json.length + padding.length)
                .put(json)
                .put(padding);
        var floats = file.asFloatBuffer();
        tensors.values().forEach(entry -> floats.put(entry.values));
        return file.array();
    }

    /** The tensors in these bytes, which messages attribute to {@code file}. */
    public static Map<String, Entry> decode(Path file, byte[] bytes) {
        try {
            int headerBytes = Math.toIntExact(
                    ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getLong());
            ByteBuffer data =
                    ByteBuffer.wrap(bytes).slice(Long.BYTES + headerBytes, bytes.length - Long.BYTES - headerBytes);
            Map<String, Entry> tensors = new LinkedHashMap<>();
            for (Map.Entry<String, JsonNode> field :
                    new ObjectMapper().readTree(bytes, Long.BYTES, headerBytes).properties()) {
                if (!field.getKey().equals("__metadata__")) {
                    tensors.put(field.getKey(), entry(file, field.getKey(), field.getValue(), data));
                }
            }
            return tensors;
        } catch (InputException e) {
            throw e;
        } catch (IOException
                | BufferUnderflowException
                | IndexOutOfBoundsException
                | ArithmeticException
                | IllegalArgumentException e) {
            throw new InputException(file + ": is not a whole safetensors file", e);
        }
    }

    private static Entry entry(Path file, String name, JsonNode node, ByteBuffer data) {
        if (!node.path("dtype").asText().equals("F32")) {
            throw new InputException(
                    file + ": " + name + " has the type " + node.path("dtype") + " (save it as 32-bit floats)");
        }
        List<Integer> shape =
                node.path("shape").valueStream().map(JsonNode::asInt).toList();
        int length = shape.stream().reduce(1, Math::multiplyExact);
        ByteBuffer slice =
                data.slice(node.path("data_offsets").path(0).asInt(-1), Math.multiplyExact(length, Float.BYTES));
        float[] values = new float[length];
        slice.order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().get(values);
        return new Entry(shape, values);
    }
}
