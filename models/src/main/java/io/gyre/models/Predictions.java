package io.gyre.models;

import io.gyre.graph.NodeIds;
import io.gyre.graph.output.Csv;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** What a model says of each node, in the data set's order. */
public final class Predictions implements Serializable {
    private static final long serialVersionUID = 1;

    private final Target target;
    private final int[] classes;
    /** Of the predicted class; or, for multiple labels, a row with those of every label. */
    private final float[] logOdds;

    Predictions(Target target, int[] classes, float[] logOdds) {
        this.target = target;
        this.classes = classes;
        this.logOdds = logOdds;
    }

    /** What is known without looking at a node: how common each class or label is in training. */
    static Predictions constant(Target target, double[] shares, int nodes) {
        int commonest = IntStream.range(0, shares.length)
                .reduce((a, b) -> shares[b] > shares[a] ? b : a)
                .orElseThrow();
        int[] classes = new int[nodes];
        Arrays.fill(classes, commonest);
        float[] logOdds = new float[nodes * (target.multiLabel() ? shares.length : 1)];
        for (int i = 0; i < logOdds.length; i++) {
            // Only the sign counts where all nodes tie.
            logOdds[i] = shares[target.multiLabel() ? i % shares.length : commonest] > 0.5 ? 1 : -1;
        }
        return new Predictions(target, classes, logOdds);
    }

    public int size() {
        return target.multiLabel() ? logOdds.length / width() : classes.length;
    }

    /** The name of the predicted class; for multiple labels, of each one that is more likely than not. */
    public List<String> labels(int node) {
        if (!target.multiLabel()) {
            return List.of(target.names().get(classes[node]));
        }
        return IntStream.range(0, width())
                .filter(label -> has(node, label))
                .mapToObj(target.names()::get)
                .toList();
    }

    /**
     * With two classes, the probability of the positive one. Otherwise that of the predicted class, or of the likeliest
     * label.
     */
    public double score(int node) {
        double odds = target.binary()
                ? logOdds(node, target.positive())
                : target.multiLabel()
                        ? IntStream.range(0, width())
                                .mapToDouble(label -> logOdds(node, label))
                                .max()
                                .orElseThrow()
                        : logOdds[node];
        return 1 / (1 + Math.exp(-odds));
    }

    /** All of them, under the ids of their nodes. */
    public List<Score> scores(NodeIds ids) {
        return IntStream.range(0, size()).mapToObj(node -> score(node, ids)).toList();
    }

    private Score score(int node, NodeIds ids) {
        return new Score(ids.get(node), labels(node), score(node));
    }

    /** Writes {@code id,prediction,score}, with multiple labels joined by semicolons. */
    public void writeCsv(Path file, NodeIds ids) {
        Csv.write(file, List.of("id", "prediction", "score"), size(), node -> {
            Score row = score(node, ids);
            return new Object[] {row.id(), row.prediction(), row.score()};
        });
    }

    Predictions followedBy(Predictions next) {
        float[] joined = Arrays.copyOf(logOdds, Math.addExact(logOdds.length, next.logOdds.length));
        System.arraycopy(next.logOdds, 0, joined, logOdds.length, next.logOdds.length);
        return new Predictions(
                target,
                IntStream.concat(Arrays.stream(classes), Arrays.stream(next.classes))
                        .toArray(),
                joined);
    }

    Target target() {
        return target;
    }

    int predictedClass(int node) {
        return classes[node];
    }

    boolean has(int node, int label) {
        return target.multiLabel() ? logOdds(node, label) > 0 : classes[node] == label;
    }

    /** Only for multiple labels or two classes. */
    float logOdds(int node, int label) {
        return target.multiLabel()
                ? logOdds[node * width() + label]
                : has(node, label) ? logOdds[node] : 0 - logOdds[node];
    }

    boolean isFinite() {
        return Floats.areFinite(logOdds);
    }

    private int width() {
        return target.names().size();
    }
}
