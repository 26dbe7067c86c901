package io.gyre.bench;

import io.gyre.graph.InputException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The inputs that a suite is asked to run. Where a list is empty, the suite has its own.
 *
 * @param bits for bit products: B for 1 bit times B bits, or SxT
 * @param packed whether bit products requantize and pack their output
 * @param widths the columns that are aggregated
 * @param maxK the values that MaxK keeps of a row
 * @param edgeValues whether edges get random weights
 * @param directed whether graphs get no reverse edges
 * @param reorder whether Gyre's side first renumbers the nodes
 */
public record Request(
        List<String> shapes,
        List<String> data,
        List<String> bits,
        boolean packed,
        List<Integer> widths,
        List<Integer> maxK,
        boolean edgeValues,
        boolean reorder,
        boolean directed,
        Batches batches) {
    public Request {
        for (int k : maxK) {
            InputException.require(k >= 1, "--maxk", k, "1 or more");
        }
        for (int width : widths) {
            InputException.require(width >= 1, "--width", width, "1 or more");
        }
    }

    /** For a suite that takes one. */
    int width() {
        if (widths.size() > 1) {
            throw new InputException("--width takes one number in this suite");
        }
        return widths.isEmpty() ? 256 : widths.getFirst();
    }

    List<String> shapesOr(List<String> defaults) {
        return shapes.isEmpty() && data.isEmpty() ? defaults : shapes;
    }

    /** Synthetic graphs by their shapes' names, and then the data sets. */
    List<String> graphsOr(List<String> defaults) {
        return Stream.concat(shapesOr(defaults).stream().map("synthetic:"::concat), data.stream())
                .toList();
    }

    List<Integer> maxKOr(List<Integer> defaults, int columns) {
        for (int k : maxK) {
            if (k > columns) {
                throw new InputException(
                        "--maxk is " + k + ", but a row has only " + columns + " columns (use a smaller k)");
            }
        }
        return maxK.isEmpty() ? defaults.stream().filter(k -> k <= columns).toList() : maxK;
    }

    /** Refuses any option that was given and is not among these. */
    void allow(String... options) {
        Map<String, Boolean> given = new TreeMap<>(Map.of(
                "--data",
                !data.isEmpty(),
                "--bits",
                !bits.isEmpty(),
                "--packed",
                packed,
                "--maxk",
                !maxK.isEmpty(),
                "--edge-values",
                edgeValues,
                "--reorder",
                reorder,
                "--directed",
                directed));
        given.putAll(Map.of(
                "--width",
                !widths.isEmpty(),
                "--model",
                !batches.models().isEmpty(),
                "--batch-size",
                !batches.sizes().isEmpty(),
                "--fanout",
                !batches.fanouts().isEmpty(),
                "--cache",
                batches.cache().isPresent(),
                "--without",
                !batches.without().isEmpty()));
        given.forEach((option, isGiven) -> {
            if (isGiven && !List.of(options).contains(option)) {
                throw new InputException(option + " does not apply to this suite (leave it out)");
            }
        });
    }
}
