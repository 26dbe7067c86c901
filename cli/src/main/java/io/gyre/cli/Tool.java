package io.gyre.cli;

import java.io.PrintWriter;
import java.util.spi.ToolProvider;

/** The command, for programs that find it through {@link ToolProvider} or a {@link java.util.ServiceLoader}, as Spark's entry point does. */
public final class Tool implements ToolProvider {
    @Override
    public String name() {
        return "gyre";
    }

    @Override
    public int run(PrintWriter out, PrintWriter err, String... arguments) {
        return Gyre.run(out, err, arguments);
    }
}
