package io.gyre.models;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.gyre.graph.InputException;
import io.gyre.graph.stored.SectionReader;
import io.gyre.graph.stored.SectionWriter;
import io.gyre.models.batches.Capacity;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Training between two epochs. Users keep these files, so a change to the sections or to the JSON of the {@link Course} needs a
 * new version, and {@link #read} must still open the old ones.
 *
 * @param champion the weights of the best finished run; empty if none is
 * @param kept those of this run's best epoch
 */
record Checkpoint(Course course, Map<String, float[]> champion, Map<String, float[]> kept, Optimizer.State optimizer) {
    private static final String KIND = "GYRECKPT";
    private static final int VERSION = 1;

    /**
     * @param settings what must be the same for training to go on, by the names that messages give them
     * @param history that of the run in progress
     * @param untrained the loss of its first step
     * @param capacity that of sampled batches, whose shapes decide the order of sums; empty for other training
     */
    record Course(
            Map<String, String> settings,
            List<Report.Run> finished,
            List<Epoch> history,
            float untrained,
            List<Capacity> capacity) {}

    void write(Path file) {
        SectionWriter.write(file, KIND, VERSION, out -> {
            out.texts(List.of(new ObjectMapper().valueToTree(course).toString()));
            out.ints(optimizer.random());
            for (Map<String, float[]> arrays : List.of(champion, kept, optimizer.arrays())) {
                out.texts(List.copyOf(arrays.keySet()));
                arrays.values().forEach(out::floats);
            }
        });
    }

    static Checkpoint read(Path file) {
        return SectionReader.read(file, KIND, VERSION, in -> {
            Course course;
            try {
                course = new ObjectMapper().readValue(String.join("", in.texts()), Course.class);
            } catch (JsonProcessingException e) {
                throw new InputException(file + ": is not a checkpoint that this Gyre can read", e);
            }
            int[] random = in.ints();
            return new Checkpoint(course, arrays(in), arrays(in), new Optimizer.State(arrays(in), random));
        });
    }

    private static Map<String, float[]> arrays(SectionReader in) {
        Map<String, float[]> arrays = new LinkedHashMap<>();
        in.texts().forEach(name -> arrays.put(name, in.floats()));
        return arrays;
    }
}
