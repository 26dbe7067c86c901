package io.gyre.bench;

import io.gyre.graph.InputException;
import io.gyre.kernels.Engine;
import io.gyre.kernels.WrongResultException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What a suite measures, and how it is shown. */
interface Comparison {
    List<String> inputs();

    /** Checks the results on one input, and then times them. */
    List<Measurement> run(String input);

    /** What the scripts in {@code bench/} need to time their peers on one input. */
    default PeerFiles peerFiles(String input, Path folder) {
        throw new InputException("--dump applies only to the epoch and quantized-epoch suites");
    }

    /** Where a measurement goes in the suite's plot, if it has one. */
    Optional<Point> place(Measurement measurement);

    /** A point of a line, in a panel that is named after its y axis. Lines' speedups are also averaged. */
    record Point(String xLabel, String panel, String line, double x, double y) {}

    /** Returns the error, which must not pass the limit or be NaN. */
    static double requireAgreement(String subject, double error, double limit) {
        if (!(error <= limit)) {
            throw new WrongResultException(subject + " does not agree with the definitions: its error is " + error);
        }
        return error;
    }

    static void requireDefaultKernels(Engine engine, String suite) {
        if (!engine.forced().isEmpty() || engine.portable()) {
            throw new InputException(suite + " runs the default kernels (leave out --variant and --kernels)");
        }
    }
}
