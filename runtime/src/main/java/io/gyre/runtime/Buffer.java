package io.gyre.runtime;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Names an array on a device. It holds no device memory itself: each {@link Program} gives it some. Arrays that are
 * passed in are not copied, and must not change while a program uses the buffer.
 */
public final class Buffer {
    /** The most elements that one buffer holds: the longest array that a JVM is sure to allocate. */
    public static final int LONGEST = Integer.MAX_VALUE - 8;

    /** Stands in for an optional operand that is absent, since not every device can pass null. */
    public static final Buffer NO_FLOATS = constant(new float[1]);

    /** As {@link #NO_FLOATS}. */
    public static final Buffer NO_INTS = constant(new int[1]);

    /** The type of the elements. */
    public enum Element {
        INT(int[].class, Integer.BYTES),
        FLOAT(float[].class, Float.BYTES);

        private final Class<?> arrayType;
        private final int bytes;

        Element(Class<?> arrayType, int bytes) {
            this.arrayType = arrayType;
            this.bytes = bytes;
        }

        Class<?> arrayType() {
            return arrayType;
        }

        public int bytes() {
            return bytes;
        }

        public Object newArray(int length) {
            return Array.newInstance(arrayType.componentType(), length);
        }
    }

    /** How long the contents last, and who may touch them. */
    public enum Role {
        /** Uploaded once; nothing may write it. */
        CONSTANT,
        /** Lasts from run to run; the host may read and write it. */
        STATE,
        /** Lasts from its first task to its last within one run, and starts as garbage. */
        SCRATCH
    }

    private final Element element;
    private final Role role;
    private final int length;
    private final @Nullable Object contents;
    private final @Nullable Bundle bundle;

    private Buffer(Element element, Role role, long length, @Nullable Object contents) {
        this(element, role, length, contents, null);
    }

    private Buffer(Element element, Role role, long length, @Nullable Object contents, @Nullable Bundle bundle) {
        if (length < 0 || length > LONGEST) {
            throw new NoRoomException(
                    String.format(
                            Locale.ROOT,
                            "the job needs a buffer of %,d elements, and one holds at most %,d",
                            length,
                            LONGEST),
                    "use --sampler neighbor, a smaller --batch-size or narrower rows");
        }
        this.element = element;
        this.role = role;
        this.length = (int) length;
        this.contents = contents;
        this.bundle = bundle;
    }

    public static Buffer constant(float[] contents) {
        return new Buffer(Element.FLOAT, Role.CONSTANT, contents.length, contents);
    }

    public static Buffer constant(int[] contents) {
        return new Buffer(Element.INT, Role.CONSTANT, contents.length, contents);
    }

    /** A constant of floats that are all 1. */
    public static Buffer ones(int length) {
        float[] ones = new float[length];
        Arrays.fill(ones, 1);
        return constant(ones);
    }

    /** State that starts as zeros. */
    public static Buffer state(Element element, long length) {
        return new Buffer(element, Role.STATE, length, null);
    }

    /** State that starts as a copy of the array. */
    public static Buffer state(float[] initial) {
        return new Buffer(Element.FLOAT, Role.STATE, initial.length, initial);
    }

    /** State that starts as a copy of the array. */
    public static Buffer state(int[] initial) {
        return new Buffer(Element.INT, Role.STATE, initial.length, initial);
    }

    public static Buffer scratch(Element element, long length) {
        return new Buffer(element, Role.SCRATCH, length, null);
    }

    static Buffer member(Element element, long length, Bundle bundle) {
        return new Buffer(element, Role.STATE, length, null, bundle);
    }

    public Optional<Bundle> bundle() {
        return Optional.ofNullable(bundle);
    }

    /** False only for {@link #NO_FLOATS} and {@link #NO_INTS}. */
    public boolean isPresent() {
        return !equals(NO_FLOATS) && !equals(NO_INTS);
    }

    public Element element() {
        return element;
    }

    public Role role() {
        return role;
    }

    public int length() {
        return length;
    }

    public long bytes() {
        return (long) length * element.bytes();
    }

    /** The host array that this buffer starts as, if there is one. */
    public Optional<Object> contents() {
        return Optional.ofNullable(contents);
    }

    /** An array to serve as this buffer's memory: a constant's own, or else a new one with the initial contents. */
    public Object hostArray() {
        if (contents != null && role == Role.CONSTANT) {
            return contents;
        }
        Object array = element.newArray(length);
        contents().ifPresent(initial -> System.arraycopy(initial, 0, array, 0, length));
        return array;
    }

    /** The contents of a constant buffer of ints, for a variant that prepares a layout of its own. */
    public int[] constantInts() {
        if (role == Role.CONSTANT && contents instanceof int[] ints) {
            return ints;
        }
        throw new IllegalStateException(this + " is not a constant buffer of ints");
    }

    /** Checks that an operand has this element type and at least this many elements. */
    public void require(String operand, Element wanted, long elements) {
        if (element != wanted || length < elements) {
            throw new IllegalArgumentException(operand + " needs " + wanted + "[" + elements + "], but is " + this);
        }
    }

    /** As {@link #require}, for an operand of floats that may be absent. */
    public void requireIfPresent(String operand, long elements) {
        if (isPresent()) {
            require(operand, Element.FLOAT, elements);
        }
    }

    @Override
    public String toString() {
        return role + " " + element + "[" + length + "]";
    }
}
