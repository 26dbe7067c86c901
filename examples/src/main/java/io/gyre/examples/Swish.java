package io.gyre.examples;

import io.gyre.models.Activation;
import io.gyre.models.tensor.Step;
import io.gyre.models.tensor.Tensor;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Task;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/** Kernels of your own as a step of a model: the activation x sigmoid(x). */
public final class Swish implements Activation, Step {
    @Override
    public String name() {
        return "swish";
    }

    @Override
    public Tensor apply(Tensor h) {
        return h.map(this);
    }

    @Override
    public Task.Loop forward(Buffer x, Buffer y, int rows, int columns) {
        return Task.loop(Swish.class, "value", (long) rows * columns, x, y);
    }

    @Override
    public Task.Loop backward(Buffer x, Buffer yGradient, Buffer xGradient, int rows, int columns) {
        return Task.loop(Swish.class, "slope", (long) rows * columns, x, yGradient, xGradient);
    }

    static void value(int first, int count, float[] x, float[] y) {
        for (@Parallel int t = 0; t < count; t++) {
            y[first + t] = x[first + t] * sigmoid(x[first + t]);
        }
    }

    static void slope(int first, int count, float[] x, float[] yGradient, float[] xGradient) {
        for (@Parallel int t = 0; t < count; t++) {
            float s = sigmoid(x[first + t]);
            xGradient[first + t] = yGradient[first + t] * s * (1f + x[first + t] * (1f - s));
        }
    }

    private static float sigmoid(float x) {
        return 1f / (1f + (float) Math.exp(-x));
    }
}
