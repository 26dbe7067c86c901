package io.gyre.models.tensor;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is made when it is first asked for. */
public final class Once<T> implements Supplier<T> {
    private final Supplier<T> make;
    private @Nullable T value;

    public Once(Supplier<T> make) {
        this.make = make;
    }

    @Override
    public T get() {
        if (value == null) {
            value = make.get();
        }
        return value;
    }
}
