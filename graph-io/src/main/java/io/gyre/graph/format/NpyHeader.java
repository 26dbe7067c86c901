package io.gyre.graph.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import io.gyre.graph.InputException;
import java.io.DataInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The header of NumPy's {@code .npy} format, versions 1 to 3. Its Python dictionary is matched, never evaluated.
 *
 * @param code that of the elements' type, without its byte order
 * @param fortran the first axis varies fastest
 * @param shape empty for a scalar
 * @param bytes the header's length, after which the elements start
 */
record NpyHeader(String code, ByteOrder order, boolean fortran, List<Integer> shape, int bytes) {
    private static final byte[] MAGIC = {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y'};
    private static final int LONGEST_TEXT = 1 << 16;
    private static final Pattern DIGITS = Pattern.compile("\\d+");
    private static final Pattern TEXT = Pattern.compile("[SU][1-9]\\d{0,3}");
    private static final String SAVE_AGAIN = " (save it again with NumPy)";

    /** Reads the header of an array that is known to take {@code size} bytes, and refuses one that says otherwise. */
    static NpyHeader read(DataInputStream in, long size, String name) throws IOException {
        if (!Arrays.equals(in.readNBytes(MAGIC.length), MAGIC)) {
            throw new InputException(name + ": is not a NumPy array" + SAVE_AGAIN);
        }
        int major = in.readUnsignedByte();
        int minor = in.readUnsignedByte();
        if (major < 1 || major > 3 || minor != 0) {
            throw new InputException(
                    name + ": has .npy version " + major + "." + minor + ", but only 1.0 to 3.0 are read" + SAVE_AGAIN);
        }
        int length = major == 1 ? Character.reverseBytes(in.readChar()) : Integer.reverseBytes(in.readInt());
        if (length < 0 || length > LONGEST_TEXT) {
            throw new InputException(name + ": the header claims to be " + Integer.toUnsignedString(length)
                    + " bytes long, but the limit is " + LONGEST_TEXT + SAVE_AGAIN);
        }
        byte[] encoded = new byte[length];
        in.readFully(encoded);
        // Version 3 is UTF-8, but differs from Latin-1 only in the field names of records, which are refused.
        String text = new String(encoded, ISO_8859_1);
        String code = entry(text, "descr", "['\"][^'\"]*+['\"]|\\[", name);
        if (code.equals("[")) {
            throw new InputException(name + ": holds records with named fields (save each field as an array)");
        }
        NpyHeader header = new NpyHeader(
                code.replaceAll("^['\"][<>|=]?|['\"]$", ""),
                code.contains(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
                entry(text, "fortran_order", "True|False", name).equals("True"),
                // Python 2 wrote an L after each length.
                shape(entry(text, "shape", "\\([\\dL, ]{0,1000}\\)", name), name),
                MAGIC.length + 2 + (major == 1 ? Short.BYTES : Integer.BYTES) + length);
        // Pickles have no size to check, and are refused when they are read.
        if (header.elementBytes() == 0) {
            return header;
        }
        BigInteger needed = header.shape.stream()
                .map(BigInteger::valueOf)
                .reduce(BigInteger.valueOf(header.elementBytes()), BigInteger::multiply);
        if (!needed.equals(BigInteger.valueOf(size - header.bytes))) {
            throw new InputException(name + ": the shape " + tuple(header.shape) + " needs " + needed
                    + " bytes, but there are " + (size - header.bytes) + " (copy or download the file again)");
        }
        return header;
    }

    boolean holdsText() {
        return TEXT.matcher(code).matches();
    }

    /** 0 for a type that is not read. */
    int elementBytes() {
        return holdsText()
                ? Integer.parseInt(code.substring(1)) * (code.startsWith("U") ? Integer.BYTES : 1)
                : numbers().map(NpyType::bytes).orElse(0);
    }

    private Optional<NpyType> numbers() {
        return Stream.of(NpyType.values())
                .filter(type -> type.name().toLowerCase(Locale.ROOT).equals(code))
                .findFirst();
    }

    long elements() {
        return shape.stream().mapToLong(length -> length).reduce(1, (product, length) -> product * length);
    }

    /** The place in row-major order of the element that is stored at this place. */
    long rowMajor(long stored) {
        if (!fortran) {
            return stored;
        }
        long place = 0;
        long rest = stored;
        for (int length : shape) {
            place = place * length + rest % length;
            rest /= length;
        }
        return place;
    }

    static String tuple(List<?> items) {
        return items.stream().map(String::valueOf).collect(joining(", ", "(", ")"));
    }

    private static String entry(String text, String key, String value, String name) {
        Matcher entry = Pattern.compile("['\"]" + key + "['\"]\\s*+:\\s*+(" + value + ")")
                .matcher(text);
        if (!entry.find()) {
            throw new InputException(name + ": the header has no valid " + key + SAVE_AGAIN);
        }
        return entry.group(1);
    }

    /** Refuses an array of anything but numbers. */
    NpyType type(String name) {
        if (numbers().isPresent()) {
            return numbers().get();
        }
        String held = code.startsWith("O")
                ? "pickled Python objects, which are never loaded"
                : "elements of the type " + Rows.quote(code);
        throw new InputException(name + ": holds " + held + " (save booleans, integers or floats of up to 64 bits)");
    }

    private static List<Integer> shape(String tuple, String name) {
        try {
            return DIGITS.matcher(tuple)
                    .results()
                    .map(MatchResult::group)
                    .map(Integer::valueOf)
                    .toList();
        } catch (NumberFormatException e) {
            throw new InputException(
                    name + ": the header claims the shape " + Rows.quote(tuple)
                            + ", but an axis must be under 2^31 (check the file, or use a subgraph)",
                    e);
        }
    }
}
