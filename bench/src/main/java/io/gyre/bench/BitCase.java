package io.gyre.bench;

import io.gyre.graph.InputException;
import io.gyre.kernels.bits.BitGemm;
import io.gyre.kernels.bits.BitSamples;
import io.gyre.kernels.bits.Codes;
import io.gyre.kernels.bits.Epilogue;
import io.gyre.kernels.bits.Layout;
import io.gyre.kernels.bits.Planes;
import io.gyre.kernels.bits.Rescaling;
import io.gyre.kernels.quantize.Coding;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One bit product, written as {@code 4096x64x4096:1x2}: M x N x K, and the widths of the left and the right operand.
 * After that, {@code :packed} requantizes the output, and {@code :zero90} empties 90% of the left operand's tiles.
 */
record BitCase(int m, int n, int k, int leftBits, int rightBits, boolean packed, int zeroPercent) {
    private static final Pattern FORM = Pattern.compile(
            "([1-9]\\d{0,8})x([1-9]\\d{0,8})x([1-9]\\d{0,8}):([1-8])x([1-8])(:packed)?(?::zero(\\d{1,2}))?");

    static BitCase parse(String input) {
        Matcher form = FORM.matcher(input);
        if (!form.matches()) {
            throw new InputException("--shape and --bits give \"" + input
                    + "\" (use a shape MxNxK such as 4096x64x4096, and a width from 1 to 8 or a pair such as 4x4)");
        }
        IntUnaryOperator number = group -> form.group(group) == null ? 0 : Integer.parseInt(form.group(group));
        return new BitCase(
                number.applyAsInt(1),
                number.applyAsInt(2),
                number.applyAsInt(3),
                number.applyAsInt(4),
                number.applyAsInt(5),
                form.group(6) != null,
                number.applyAsInt(7));
    }

    /** On random bits. A packed output is the right operand of a next aggregation, with units that span the sums. */
    BitGemm operation() {
        BitSamples samples = new BitSamples(0);
        Coding right = Coding.unsigned(rightBits);
        Planes a = samples.planes(Layout.ofRows(m, k, Coding.unsigned(leftBits)), zeroPercent / 100.0);
        Planes b = samples.planes(Layout.ofColumns(n, k, right), 0);
        if (!packed) {
            return new BitGemm(a, b, new Epilogue.Sums(Buffer.state(Element.INT, (long) m * n)));
        }
        float[] units = new float[n];
        Arrays.fill(units, k / 2f * a.layout().coding().top());
        Buffer planes = Buffer.state(Element.INT, Layout.ofColumns(n, m, right).words());
        return new BitGemm(
                a,
                b,
                new Epilogue.Requantized(
                        Rescaling.NONE, new Codes(m, n, right, false, Buffer.constant(units), planes, Buffer.NO_INTS)));
    }

    String shape() {
        return m + "x" + n + "x" + k;
    }

    String widths() {
        return leftBits + " x " + rightBits + " bits";
    }
}
