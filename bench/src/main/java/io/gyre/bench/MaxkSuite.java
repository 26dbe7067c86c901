package io.gyre.bench;

import io.gyre.graph.LoadOptions;
import io.gyre.kernels.Operation;
import io.gyre.kernels.Planner;
import io.gyre.kernels.Samples;
import io.gyre.kernels.maxk.MaxkSamples;
import io.gyre.kernels.maxk.Pattern;
import io.gyre.kernels.maxk.Spgemm;
import io.gyre.kernels.maxk.Sspmm;
import io.gyre.kernels.spmm.SparseMatrix;
import io.gyre.kernels.spmm.Spmm;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * MaxK's two sparse products, each beside one dense SpMM of cuSPARSE. Graphs are taken as stored, and each row keeps k
 * random columns. An input is such as {@code backward:32:synthetic:reddit}.
 */
final class MaxkSuite implements Suite {
    private static final List<Integer> KS = List.of(2, 4, 8, 16, 32, 64, 96, 128);
    private static final String FORWARD = "forward";
    private static final String BACKWARD = "backward";

    private final SpmmSuite dense;
    private final int width;

    /** @param k 0 for the dense product */
    private record Case(boolean forward, int k, String graph) {
        static Case parse(String input) {
            String[] words = input.split(":", 3);
            return new Case(words[0].equals(FORWARD), Integer.parseInt(words[1]), words[2]);
        }

        @Override
        public String toString() {
            return (forward ? FORWARD : BACKWARD) + ":" + k + ":" + graph;
        }
    }

    MaxkSuite(Request request) {
        dense = new SpmmSuite(request, LoadOptions.defaults().withDirected(true));
        width = request.width();
    }

    @Override
    public List<String> defaultShapes() {
        return dense.defaultShapes();
    }

    @Override
    public List<String> inputs(Request request, boolean gpu) {
        request.allow("--data", "--width", "--maxk", "--edge-values", "--reorder");
        List<String> inputs = new ArrayList<>();
        for (String graph : dense.graphs()) {
            for (int k : request.maxKOr(KS, width)) {
                inputs.addAll(List.of(new Case(true, k, graph).toString(), new Case(false, k, graph).toString()));
            }
        }
        return inputs;
    }

    @Override
    public Operation operation(String input) {
        Case wanted = Case.parse(input);
        SpmmSuite.Loaded loaded = dense.load(wanted.graph);
        SparseMatrix a = loaded.matrix();
        Spmm spmm = dense.spmm(wanted.forward || loaded.symmetric() ? a : a.transpose());
        if (wanted.k == 0) {
            return spmm;
        }
        Pattern pattern = MaxkSamples.pattern(a.rows(), width, wanted.k, 0);
        return wanted.forward
                ? new Spgemm(a, new Samples(0).matrix(a.rows(), wanted.k), pattern, spmm.y())
                : new Sspmm(spmm.a(), a, spmm.x(), pattern, Samples.out((long) a.rows() * wanted.k));
    }

    @Override
    public boolean timesEveryVariant() {
        return false;
    }

    @Override
    public String peerInput(String input) {
        return denseInput(input, dense.peerInput(Case.parse(input).graph));
    }

    /** Both directions of a symmetric graph share one peer. */
    private String denseInput(String input, String graph) {
        return new Case(Case.parse(input).forward || dense.load(graph).symmetric(), 0, graph).toString();
    }

    @Override
    public Map<String, Peer> peers(String input, Operation operation, Planner cuda) {
        return dense.peers(input, operation, cuda);
    }

    @Override
    public Map<String, Double> details(String input, Function<String, Optional<Double>> peerMicros) {
        return dense.details(Case.parse(input).graph, graph -> peerMicros.apply(denseInput(input, graph)));
    }

    @Override
    public Optional<Comparison.Point> place(Measurement measurement) {
        Case run = Case.parse(measurement.input());
        return Optional.of(new Comparison.Point(
                "k",
                "speedup, " + new File(dense.peerInput(run.graph)).getName(),
                run.forward ? FORWARD : BACKWARD,
                run.k,
                measurement.speedup()));
    }
}
