package io.gyre.models;

import io.gyre.graph.Column;
import io.gyre.graph.ColumnNames;
import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.Graph;
import io.gyre.graph.InputException;
import io.gyre.runtime.HostRows;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * From a data set's features to inputs: each field's in turn, perhaps the degree, and then all scaled.
 *
 * @param fields matched by name; empty for features without names, which are taken as they stand
 * @param degree whether the last input is log(1 + the number of edges into the node), which a mean over them hides
 */
record Encoding(int width, List<Field> fields, boolean degree, Scaler scaler) implements Inputs {
    Encoding {
        fields = List.copyOf(fields);
        if (width < 1
                || (!fields.isEmpty() && fields.stream().mapToInt(Field::width).sum() + (degree ? 1 : 0) != width)
                || !scaler.fits(width)) {
            throw new IllegalArgumentException("the features' columns, means and deviations do not fit their number");
        }
    }

    /** For features without names, as they stand. */
    static Encoding plain(int width) {
        return new Encoding(width, List.of(), false, Scaler.NONE);
    }

    static Encoding fit(Dataset data, int[] train, Scale scale, boolean degree) {
        Features features = data.features();
        int[] empty = features.emptyCells();
        List<Field> fields = IntStream.range(0, features.kinds().size())
                .mapToObj(column -> Field.fit(features, column, train, empty[column] > 0))
                .toList();
        int width = (fields.isEmpty()
                        ? features.columns()
                        : fields.stream().mapToInt(Field::width).sum())
                + (degree ? 1 : 0);
        BitSet indicators = new BitSet();
        int start = 0;
        for (Field field : fields) {
            indicators.set(field.categorical() ? start : start + 1, start + field.width());
            start += field.width();
        }
        HostRows unscaled = new Encoding(width, fields, degree, Scaler.NONE).rows(data);
        return new Encoding(width, fields, degree, Scaler.fit(scale, unscaled, train, indicators, data.hasNodeTable()));
    }

    /** One for each input, if the columns have names. */
    List<String> names() {
        return Stream.concat(
                        fields.stream().flatMap(Field::inputNames),
                        Stream.of(":degree").filter(_ -> degree && !fields.isEmpty()))
                .toList();
    }

    @Override
    public float[] values(Dataset data) {
        return equals(plain(width)) ? byPosition(data).values() : Inputs.super.values(data);
    }

    @Override
    public HostRows rows(Dataset data) {
        HostRows.Reader features = fields.isEmpty() ? byPosition(data)::read : byName(data);
        Graph graph = data.graph();
        return scaler.apply(new HostRows(graph.nodes(), width, (node, into) -> {
            features.read(node, into);
            if (degree) {
                into[width - 1] = (float) Math.log1p(graph.degree(node));
            }
        }));
    }

    /** The inputs that are 0 for every node, from which training can learn nothing. */
    BitSet idle(Dataset data) {
        HostRows rows = rows(data);
        BitSet idle = new BitSet();
        idle.set(0, width);
        float[] row = new float[width];
        for (int node = 0; node < rows.rows() && !idle.isEmpty(); node++) {
            rows.read(node, row);
            for (int input = idle.nextSetBit(0); input >= 0; input = idle.nextSetBit(input + 1)) {
                idle.set(input, row[input] == 0);
            }
        }
        return idle;
    }

    /** See {@link TrainedModel#notes}. */
    List<String> notes(Dataset data) {
        int[] columns = columns(data);
        int[] empty = data.features().emptyCells();
        return IntStream.range(0, fields.size())
                .boxed()
                .flatMap(field -> fields.get(field).notes(data.features(), columns[field], empty[columns[field]]))
                .toList();
    }

    private Features byPosition(Dataset data) {
        Features features = data.features();
        int[] empty = features.emptyCells();
        for (int column = 0; column < features.kinds().size(); column++) {
            if (features.kinds().get(column).categorical() || empty[column] > 0) {
                throw new InputException(
                        data.name() + ": column \"" + features.names().get(column)
                                + "\" has text or empty cells, but the model was trained on plain numbers without names");
            }
        }
        int columns = width - (degree ? 1 : 0);
        if (features.columns() != columns) {
            throw new InputException(
                    data.name() + ": has " + features.columns() + " features, but the model was trained on " + columns
                            + (features.columns() == 0 ? " (give them with --features FILE.npy)" : ""));
        }
        return features;
    }

    private HostRows.Reader byName(Dataset data) {
        Features features = data.features();
        int[] columns = columns(data);
        Field.Writer[] writers = new Field.Writer[fields.size()];
        for (int field = 0, start = 0;
                field < writers.length;
                start += fields.get(field++).width()) {
            writers[field] = fields.get(field).writer(features.kinds().get(columns[field]), start);
        }
        float[] cells = features.values();
        return (node, into) -> {
            Arrays.fill(into, 0);
            for (int field = 0; field < writers.length; field++) {
                writers[field].write(cells[node * features.columns() + columns[field]], into);
            }
        };
    }

    /** The data's column for each field. */
    private int[] columns(Dataset data) {
        List<Column> given = data.features().kinds();
        ColumnNames index = new ColumnNames(given.stream().map(Column::name).toList());
        return fields.stream()
                .mapToInt(field -> {
                    int column = index.find(field.name(), data.name())
                            .orElseThrow(() -> new InputException(data.name() + ": has no column \"" + field.name()
                                    + "\", which the model was trained on"));
                    requireSameKind(data, field, given.get(column));
                    return column;
                })
                .toArray();
    }

    private static void requireSameKind(Dataset data, Field field, Column given) {
        if (field.categorical() != given.categorical()) {
            throw new InputException(data.name() + ": column \"" + field.name() + "\" "
                    + (field.categorical()
                            ? "was read as numbers, but the model takes categories (read the data with the model's options)"
                            : "was read as the categories "
                                    + given.categories().stream().limit(3).toList()
                                    + ", but the model was trained on numbers there"));
        }
    }
}
