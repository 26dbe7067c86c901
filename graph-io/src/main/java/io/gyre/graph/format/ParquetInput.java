package io.gyre.graph.format;

import dev.hardwood.InputFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/** A file for the Parquet library, which asks for no bytes, again and again, where a damaged page runs past its column. */
record ParquetInput(InputFile file) implements InputFile {
    ParquetInput(Path path) {
        this(InputFile.of(path));
    }

    @Override
    public ByteBuffer readRange(long offset, int length) throws IOException {
        if (length <= 0) {
            throw new IOException("a page runs past the end of its column");
        }
        return file.readRange(offset, length);
    }

    @Override
    public void open() throws IOException {
        file.open();
    }

    @Override
    public long length() throws IOException {
        return file.length();
    }

    @Override
    public String name() {
        return file.name();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
