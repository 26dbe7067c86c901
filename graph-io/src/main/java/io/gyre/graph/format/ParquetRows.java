package io.gyre.graph.format;

import dev.hardwood.HardwoodContext;
import dev.hardwood.InputFile;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.reader.RowReader;
import dev.hardwood.schema.ColumnProjection;
import dev.hardwood.schema.SchemaNode;
import io.gyre.graph.InputException;
import io.gyre.graph.format.ParquetParts.Part;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a Parquet table's parts in turn. Columns are matched by name, and only the selected ones are decoded. */
final class ParquetRows extends TypedRows implements AutoCloseable {
    /** The library announces its vector width on standard error. A logger keeps its level only while it is held. */
    private static final Logger LIBRARY_LOG = Logger.getLogger("dev.hardwood");

    private final Path path;
    private final List<Part> parts;
    private final HardwoodContext context;
    private final List<String> names;
    private int[] selected;

    /** The first row of each part that has been opened. */
    private final List<Long> starts = new ArrayList<>();

    private @Nullable OpenPart open;

    private ParquetRows(Path path, List<Part> parts, HardwoodContext context) {
        this.path = path;
        this.parts = parts;
        this.context = context;
        Part first = parts.getFirst();
        names = decoding(first, () -> {
            try (ParquetFileReader file = ParquetFileReader.open(InputFile.of(first.file()), context)) {
                return namesOf(first, file);
            }
        });
        selected = IntStream.range(0, names.size()).toArray();
    }

    static <T> T read(Path path, Function<Rows, T> body) {
        if (LIBRARY_LOG.getLevel() == null) {
            LIBRARY_LOG.setLevel(Level.WARNING);
        }
        try (HardwoodContext context = HardwoodContext.create();
                ParquetRows rows = new ParquetRows(path, ParquetParts.of(path), context)) {
            return body.apply(rows);
        }
    }

    private static List<String> namesOf(Part part, ParquetFileReader file) {
        return Stream.concat(fields(file).stream().map(SchemaNode::name), part.keys().keySet().stream())
                .distinct()
                .toList();
    }

    private static List<SchemaNode> fields(ParquetFileReader file) {
        return file.getFileSchema().getRootNode().children();
    }

    @Override
    List<String> names() {
        return names;
    }

    @Override
    void select(IntStream columns) {
        selected = columns.filter(column -> column != Header.ABSENT).distinct().toArray();
    }

    @Override
    boolean advance() {
        while (open == null || !open.advance()) {
            close();
            if (starts.size() == parts.size()) {
                return false;
            }
            Part part = parts.get(starts.size());
            starts.add(line());
            open = decoding(part, () -> new OpenPart(part));
        }
        return true;
    }

    @Override
    @Nullable
    Object stored(int column) {
        return Objects.requireNonNull(open).cells[column];
    }

    @Override
    String place(long line) {
        int part = (int) starts.stream().filter(start -> start <= line).count() - 1;
        Path file = parts.get(part).file();
        return "row " + (line - starts.get(part) + 1) + (file.equals(path) ? "" : " of " + path.relativize(file));
    }

    @Override
    InputException error(long line, String problem) {
        return new InputException(path + (line == 0 ? "" : " " + place(line)) + ": " + problem);
    }

    @Override
    public void close() {
        OpenPart closing = open;
        open = null;
        if (closing != null) {
            closing.close();
        }
    }

    /** The library reports damage by many kinds of exception, and a codec that it lacks by a linkage error. */
    private static <T> T decoding(Part part, Callable<T> work) {
        try {
            return work.call();
        } catch (InputException e) {
            throw e;
        } catch (FileSystemException e) {
            throw InputException.unreadable(part.file(), e);
        } catch (Exception | LinkageError e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            throw new InputException(
                    part.file() + ": cannot be read as Parquet: "
                            + String.valueOf(cause.getMessage()).replaceAll("\\s+", " ")
                            + " (write it again, with Snappy, Zstandard, gzip or LZ4 compression or none)",
                    e);
        }
    }

    private final class OpenPart {
        final @Nullable Object[] cells = new Object[names.size()];
        private final Part part;
        private final ParquetFileReader file;
        private final RowReader reader;

        /** For each field that is read: its column, and whether its bits are an unsigned number. */
        private final int[] columns;

        private final boolean[] unsigned;
        private long left;

        OpenPart(Part part) throws IOException {
            this.part = part;
            file = ParquetFileReader.open(InputFile.of(part.file()), context);
            try {
                requireSameColumns();
                Set<String> wanted =
                        Arrays.stream(selected).mapToObj(names::get).collect(Collectors.toSet());
                part.keys().forEach((name, value) -> cells[names.indexOf(name)] = value);
                List<SchemaNode> read = fields(file).stream()
                        .filter(field -> wanted.contains(field.name()))
                        .toList();
                // The library takes a dot in a projection for a path.
                reader = file.buildRowReader()
                        .projection(
                                read.isEmpty()
                                                || read.stream()
                                                        .anyMatch(field ->
                                                                field.name().contains("."))
                                        ? ColumnProjection.all()
                                        : ColumnProjection.columns(read.stream()
                                                .map(SchemaNode::name)
                                                .toArray(String[]::new)))
                        .build();
            } catch (RuntimeException e) {
                file.close();
                throw e;
            }
            left = file.getFileMetaData().numRows();
            Map<String, SchemaNode> fields =
                    fields(file).stream().collect(Collectors.toMap(SchemaNode::name, field -> field));
            columns = new int[left == 0 ? 0 : reader.getFieldCount()];
            unsigned = new boolean[columns.length];
            for (int field = 0; field < columns.length; field++) {
                columns[field] = names.indexOf(reader.getFieldName(field));
                unsigned[field] = fields.get(reader.getFieldName(field)) instanceof SchemaNode.PrimitiveNode leaf
                        && leaf.logicalType() instanceof LogicalType.IntType type
                        && !type.isSigned();
            }
        }

        private void requireSameColumns() {
            Set<String> own = Set.copyOf(namesOf(part, file));
            Set<String> first = Set.copyOf(names);
            Stream.concat(names.stream(), namesOf(part, file).stream())
                    .filter(name -> own.contains(name) != first.contains(name))
                    .findFirst()
                    .ifPresent(name -> {
                        throw new InputException(part.file() + ": only one of this part and "
                                + InputFiles.nameOf(parts.getFirst().file()) + " has the column " + quote(name)
                                + " (give all parts the same columns)");
                    });
        }

        boolean advance() {
            return decoding(part, () -> {
                if (reader.hasNext() != (left > 0)) {
                    throw new IOException("its rows are not as many as its footer says");
                }
                if (left-- == 0) {
                    return false;
                }
                reader.next();
                for (int field = 0; field < columns.length; field++) {
                    cells[columns[field]] = reader.isNull(field) ? null : value(field);
                }
                return true;
            });
        }

        private Object value(int field) {
            if (!unsigned[field]) {
                return reader.getValue(field);
            }
            return reader.getRawValue(field) instanceof Integer bits
                    ? (Object) Integer.toUnsignedLong(bits)
                    : new BigInteger(Long.toUnsignedString(reader.getLong(field)));
        }

        void close() {
            var _ = decoding(part, () -> {
                try (file) {
                    reader.close();
                }
                return part;
            });
        }
    }
}
