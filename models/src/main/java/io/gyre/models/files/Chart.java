package io.gyre.models.files;

import io.gyre.graph.output.OutputFile;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Shape;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.plot.DefaultDrawingSupplier;
import org.jfree.chart.renderer.AbstractRenderer;

/** Panels that are stacked over one x axis, and drawn as a PNG. Series of one name look alike in all. */
public abstract sealed class Chart permits Plot, Bars {
    /** Okabe and Ito's colours, which colour-blind readers can tell apart, without their yellow. */
    private static final List<Color> COLORS = Stream.of(
                    0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, 0x000000)
            .map(Color::new)
            .toList();

    private final List<String> named = new ArrayList<>();
    private String title = "";

    public final Chart titled(String text) {
        title = text;
        return this;
    }

    /** Returns false if this host cannot draw. */
    public final boolean write(Path file) {
        byte[] png;
        try {
            named.clear();
            JFreeChart chart = new JFreeChart(title, new Font(Font.SANS_SERIF, Font.BOLD, 14), stack(), true);
            chart.setBackgroundPaint(Color.WHITE);
            png = ChartUtils.encodeAsPNG(chart.createBufferedImage(900, 100 + height()));
        } catch (IOException | RuntimeException | Error _) {
            // Missing fonts, native libraries or displays each fail in their own way, most of them as Errors.
            return false;
        }
        OutputFile.write(file, out -> out.write(png));
        return true;
    }

    abstract org.jfree.chart.plot.Plot stack();

    /** In pixels. */
    abstract int height();

    /** Once the colours run out, lines are dashed. */
    final void style(AbstractRenderer renderer, int series, String name) {
        renderer.setSeriesVisibleInLegend(series, !named.contains(name) && named.add(name));
        int style = named.indexOf(name);
        Shape[] shapes = DefaultDrawingSupplier.DEFAULT_SHAPE_SEQUENCE;
        float[] dashes = style < COLORS.size() ? null : new float[] {4, 4};
        renderer.setSeriesPaint(series, COLORS.get(style % COLORS.size()));
        renderer.setSeriesShape(series, shapes[style % shapes.length]);
        renderer.setSeriesStroke(
                series, new BasicStroke(1.5f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, dashes, 0));
    }
}
