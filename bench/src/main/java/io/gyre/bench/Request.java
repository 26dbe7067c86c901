package io.gyre.bench;

import io.gyre.graph.InputException;
import java.util.List;
import java.util.stream.Stream;

/**
 * The inputs that a suite is asked to run. Where a list is empty, the suite has its own.
 *
 * @param bits for bit products: B for 1 bit times B bits, or SxT
 * @param packed whether bit products requantize and pack their output
 * @param width the columns that {@code spmm} aggregates
 */
public record Request(List<String> shapes, List<String> data, List<String> bits, boolean packed, int width) {
    public Request {
        if (width < 1) {
            throw new InputException("--width is " + width + " (use 1 or more)");
        }
    }

    List<String> shapesOr(List<String> defaults) {
        return shapes.isEmpty() && data.isEmpty() ? defaults : shapes;
    }

    /** Synthetic graphs by their shapes' names, and then the data sets. */
    List<String> graphsOr(List<String> defaults) {
        return Stream.concat(shapesOr(defaults).stream().map("synthetic:"::concat), data.stream())
                .toList();
    }

    void refuseData() {
        if (!data.isEmpty()) {
            throw new InputException("--data applies only to spmm and quantized-epoch (use --shape)");
        }
    }

    void refuseBits() {
        if (!bits.isEmpty() || packed) {
            throw new InputException("--bits and --packed apply only to the suites of bit products");
        }
    }
}
