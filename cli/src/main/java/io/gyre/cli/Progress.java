package io.gyre.cli;

import java.io.PrintWriter;
import java.time.Duration;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarConsumer;
import me.tongfei.progressbar.ProgressBarStyle;

/** A progress bar that appears only once work has taken a while. In a log it is a line every few seconds. */
final class Progress implements AutoCloseable {
    static final long UNKNOWN = -1;

    private static final int WIDTH = 79;

    private final ProgressBar bar;

    @SuppressWarnings("SystemConsoleNull") // Since JDK 25, it is null again where there is no terminal.
    Progress(String task, long steps, PrintWriter err) {
        boolean terminal = System.console() != null && System.console().isTerminal();
        bar = new ProgressBarBuilder()
                .setTaskName(task)
                .setInitialMax(steps)
                .setStyle(ProgressBarStyle.ASCII)
                .continuousUpdate()
                .setUpdateIntervalMillis(terminal ? 200 : 5000)
                .setConsumer(new Line(err, terminal))
                .build();
    }

    void stepTo(long step, String status) {
        bar.stepTo(step).setExtraMessage(status);
    }

    void resize(long steps) {
        bar.maxHint(steps);
    }

    @Override
    public void close() {
        bar.close();
    }

    private static final class Line implements ProgressBarConsumer {
        private final PrintWriter err;
        private final boolean terminal;
        private final long showFrom;
        private String shown = "";
        private boolean closed;

        Line(PrintWriter err, boolean terminal) {
            this.err = err;
            this.terminal = terminal;
            showFrom =
                    System.nanoTime() + Duration.ofMillis(terminal ? 500 : 4000).toNanos();
        }

        @Override
        public int getMaxRenderedLength() {
            return WIDTH;
        }

        @Override
        public synchronized void accept(String rendered) {
            if (!closed && !rendered.equals(shown) && System.nanoTime() - showFrom >= 0) {
                shown = rendered;
                err.print(terminal ? rendered + "\r" : rendered + System.lineSeparator());
                err.flush();
            }
        }

        @Override
        public synchronized void close() {
            closed = true;
            if (!shown.isEmpty() && terminal) {
                err.print(" ".repeat(WIDTH) + "\r");
                err.flush();
            }
        }
    }
}
