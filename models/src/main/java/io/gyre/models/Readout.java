package io.gyre.models;

import io.gyre.kernels.Engine;
import io.gyre.kernels.loss.Classify;
import io.gyre.kernels.pointwise.GatherRows;
import io.gyre.models.tensor.Tensor;
import io.gyre.models.tensor.Tracer;
import io.gyre.models.tensor.Tracer.Trace;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Device;
import io.gyre.runtime.Program;
import io.gyre.runtime.TaskGraph;
import java.util.stream.IntStream;

/** Brings the predictions for some nodes to the host, reduced on the device to as little as will do. */
final class Readout {
    private final Target target;
    private final Buffer classes;
    private final Buffer logOdds;

    Readout(Trace trace, Tensor logits, Target target, int[] nodes) {
        this.target = target;
        Buffer picks = Buffer.constant(nodes);
        int columns = logits.columns();
        classes = Buffer.state(Element.INT, nodes.length);
        logOdds = Buffer.state(Element.FLOAT, (long) nodes.length * (target.multiLabel() ? columns : 1));
        if (nodes.length > 0) {
            Buffer all = trace.compute(logits);
            trace.add(
                    target.multiLabel()
                            ? new GatherRows(all, picks, columns, logOdds)
                            : new Classify(all, picks, columns, classes, logOdds));
        }
    }

    /** The predictions for logits that are on the host. */
    static Predictions of(float[] logits, int rows, int columns, Target target) {
        try (Device cpu = Device.open("cpu")) {
            Tracer tracer = new Tracer(Engine.on(cpu).withPortable(true).planner());
            Trace trace = tracer.begin("readout");
            Readout readout = new Readout(
                    trace,
                    Tensor.of(Buffer.constant(logits), rows, columns),
                    target,
                    IntStream.range(0, rows).toArray());
            TaskGraph graph = trace.end();
            try (Program program = tracer.compile()) {
                program.run(graph);
                return readout.read(program);
            }
        }
    }

    Predictions read(Program program) {
        if (logOdds.length() == 0) {
            return new Predictions(target, new int[0], new float[0]);
        }
        return new Predictions(
                target, target.multiLabel() ? new int[0] : program.readInts(classes), program.readFloats(logOdds));
    }
}
