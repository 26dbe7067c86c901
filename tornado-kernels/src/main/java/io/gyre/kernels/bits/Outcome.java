package io.gyre.kernels.bits;

import io.gyre.kernels.Operation;
import io.gyre.kernels.quantize.Coding;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.RefusedException;
import io.gyre.runtime.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** An {@link Epilogue} on a product of a known shape. */
record Outcome(Epilogue epilogue, int rows, int columns) {
    /** Refuses buffers that do not fit, and sums of so many terms that they might pass 32 bits. */
    void require(long terms, Coding left, Coding right) {
        long most = Integer.MAX_VALUE / (left.magnitude() * right.magnitude());
        if (terms > most) {
            throw new RefusedException(String.format(
                    Locale.ROOT,
                    "a sum of %,d products of %d and %d bits could overflow 32 bits (use at most %,d terms, or fewer bits)",
                    terms,
                    left.bits(),
                    right.bits(),
                    most));
        }
        rescaling().require(rows, columns);
        switch (epilogue) {
            case Epilogue.Sums(Buffer sums) -> sums.require("sums", Element.INT, (long) rows * columns);
            case Epilogue.Reals reals -> reals.values().require("values", Element.FLOAT, (long) rows * columns);
            case Epilogue.Requantized(Rescaling _, Codes codes) -> {
                if (codes.rows() != rows || codes.columns() != columns) {
                    throw new IllegalArgumentException("the codes are not " + rows + " x " + columns);
                }
            }
        }
    }

    Rescaling rescaling() {
        return switch (epilogue) {
            case Epilogue.Sums _ -> Rescaling.NONE;
            case Epilogue.Reals reals -> reals.rescaling();
            case Epilogue.Requantized requantized -> requantized.rescaling();
        };
    }

    /** A task that only fills a buffer of sums, followed by the epilogue's definitions. */
    <T extends Task> List<T> after(Function<Buffer, T> product, Class<T> type) {
        if (epilogue instanceof Epilogue.Sums(Buffer stored)) {
            return List.of(product.apply(stored));
        }
        Buffer sums = Buffer.scratch(Element.INT, (long) rows * columns);
        Buffer reals = epilogue instanceof Epilogue.Reals stored
                ? stored.values()
                : Buffer.scratch(Element.FLOAT, sums.length());
        List<Task> tasks =
                new ArrayList<>(List.of(product.apply(sums), rescaling().loop(sums, rows, columns, reals)));
        if (epilogue instanceof Epilogue.Requantized(Rescaling _, Codes codes)) {
            tasks.addAll(codes.from(reals));
        }
        return tasks.stream().map(type::cast).toList();
    }

    List<Operation.Output> outputs() {
        return switch (epilogue) {
            case Epilogue.Sums(Buffer sums) -> List.of(new Operation.Output(sums, columns));
            case Epilogue.Reals reals -> List.of(new Operation.Output(reals.values(), columns));
            case Epilogue.Requantized requantized -> requantized.codes().outputs();
        };
    }
}
