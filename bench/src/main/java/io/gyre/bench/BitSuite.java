package io.gyre.bench;

import io.gyre.kernels.Operation;
import io.gyre.kernels.Planner;
import io.gyre.kernels.bits.BitGemm;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** Bit products beside cuBLAS's int8 product of the same shape. Inputs are {@link BitCase}s, and packing them is not timed. */
enum BitSuite implements Suite {
    /** The nine shapes of QGTC's comparison with cuBLAS. */
    BITGEMM(square(List.of(16, 32, 64)), List.of("1", "2", "4", "8"), List.of(0)),
    /** QGTC's study of sizes, and one product that is large enough to fill the card. */
    ADJACENCY_SIZE(
            Stream.concat(square(List.of(128, 256, 512, 1024)).stream(), Stream.of("16384x1024x16384"))
                    .toList(),
            List.of("1"),
            List.of(0)),
    ZERO_TILES(List.of("16384x64x16384"), List.of("1", "4"), List.of(0, 60, 75, 90, 99));

    /** A product of one bit by one bit, beside the same on {@code cuda}. It shows what a launch costs in every other row. */
    private static final String DISPATCH = "dispatch";

    @SuppressWarnings("ImmutableEnumChecker") // The lists are unmodifiable.
    private final Defaults defaults;

    private record Defaults(List<String> shapes, List<String> bits, List<Integer> zeroPercents) {}

    BitSuite(List<String> shapes, List<String> bits, List<Integer> zeroPercents) {
        defaults = new Defaults(shapes, bits, zeroPercents);
    }

    private static List<String> square(List<Integer> widths) {
        return Stream.of(1024, 2048, 4096)
                .flatMap(m -> widths.stream().map(n -> m + "x" + n + "x" + m))
                .toList();
    }

    @Override
    public List<String> defaultShapes() {
        return defaults.shapes;
    }

    @Override
    public List<String> inputs(Request request, boolean gpu) {
        request.allow("--bits", "--packed");
        List<String> inputs = new ArrayList<>();
        for (String shape : request.shapesOr(defaults.shapes)) {
            for (String bits : request.bits().isEmpty() ? defaults.bits : request.bits()) {
                for (int zero : defaults.zeroPercents) {
                    inputs.add(shape + ":" + (bits.contains("x") ? bits : "1x" + bits)
                            + (request.packed() ? ":packed" : "") + (zero > 0 ? ":zero" + zero : ""));
                }
            }
        }
        inputs.forEach(BitCase::parse);
        if (gpu && this == BITGEMM) {
            inputs.add(DISPATCH);
        }
        return inputs;
    }

    @Override
    public Operation operation(String input) {
        return BitCase.parse(input.equals(DISPATCH) ? "1x1x1:1x1" : input).operation();
    }

    @Override
    public boolean timesEveryVariant() {
        return false;
    }

    /** cuBLAS does the same work whatever the widths. Zeros and ones draw the least power, which is in its favour. */
    @Override
    public String peerInput(String input) {
        return input.equals(DISPATCH) ? input : BitCase.parse(input).shape() + ":1x1";
    }

    @Override
    public Map<String, Peer> peers(String input, Operation operation, Planner cuda) {
        return input.equals(DISPATCH)
                ? Map.of("cuda", new Peer(operation, cuda.tasks(operation)))
                : CublasInt8.algorithms((BitGemm) operation);
    }

    /** As for any product of its shape: planes do not count. */
    @Override
    public OptionalDouble arithmetic(Operation operation) {
        BitGemm product = (BitGemm) operation;
        return OptionalDouble.of(2.0 * product.rows() * product.columns() * product.depth());
    }

    @Override
    public Optional<Comparison.Point> place(Measurement measurement) {
        if (measurement.input().equals(DISPATCH)) {
            return Optional.empty();
        }
        BitCase product = BitCase.parse(measurement.input());
        double speedup = measurement.speedup();
        return Optional.of(
                switch (this) {
                    case BITGEMM ->
                        new Comparison.Point(
                                "N", "speedup, M = " + product.m(), product.widths(), product.n(), speedup);
                    case ADJACENCY_SIZE ->
                        new Comparison.Point(
                                "N", "speedup, " + product.widths(), "M = " + product.m(), product.n(), speedup);
                    case ZERO_TILES ->
                        new Comparison.Point(
                                "tiles of zeros, %",
                                "microseconds, " + product.shape(),
                                product.widths(),
                                product.zeroPercent(),
                                measurement.micros());
                });
    }
}
