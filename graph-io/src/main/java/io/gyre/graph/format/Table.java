package io.gyre.graph.format;

import java.nio.file.Path;
import java.util.function.Function;

/** Something that holds rows: separated text, Parquet, or what a program has collected. */
interface Table {
    /** For messages. */
    String name();

    <T> T read(Function<Rows, T> body);

    static Table at(Path path) {
        return new Table() {
            @Override
            public String name() {
                return InputFiles.nameOf(path);
            }

            @Override
            public <T> T read(Function<Rows, T> body) {
                return ParquetParts.recognises(path) ? ParquetRows.read(path, body) : TextRows.read(path, body::apply);
            }
        };
    }
}
