package io.gyre.models.files;

import io.gyre.graph.output.OutputFile;
import java.awt.Color;
import java.awt.Shape;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.CombinedDomainXYPlot;
import org.jfree.chart.plot.DefaultDrawingSupplier;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** Line charts, stacked over one x axis of whole numbers. Lines of one name look alike in all. */
public final class Plot {
    /** Okabe and Ito's colours, which colour-blind readers can tell apart, without their yellow. */
    private static final List<Color> COLORS = Stream.of(
                    0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, 0x000000)
            .map(Color::new)
            .toList();

    private final String xLabel;
    private final Map<String, Map<String, XYSeries>> panels = new LinkedHashMap<>();

    private boolean markers;

    public Plot(String xLabel) {
        this.xLabel = xLabel;
    }

    /** Marks each point and starts each y axis at 0, for lines of a few measurements. */
    public Plot withMarkers() {
        markers = true;
        return this;
    }

    /** Adds a point to a line of the panel with this y label. */
    public void add(String panel, String line, double x, double y) {
        panels.computeIfAbsent(panel, _ -> new LinkedHashMap<>())
                .computeIfAbsent(line, _ -> new XYSeries(line))
                .add(x, y);
    }

    /** Writes a PNG. Returns false if this host cannot draw one. */
    public boolean write(Path file) {
        byte[] png;
        try {
            png = ChartUtils.encodeAsPNG(chart().createBufferedImage(900, 100 + 280 * panels.size()));
        } catch (IOException | RuntimeException | Error _) {
            // Missing fonts, native libraries or displays each fail in their own way, most of them as Errors.
            return false;
        }
        OutputFile.write(file, out -> out.write(png));
        return true;
    }

    private JFreeChart chart() {
        NumberAxis x = new NumberAxis(xLabel);
        x.setStandardTickUnits(NumberAxis.createIntegerTickUnits());
        CombinedDomainXYPlot stack = new CombinedDomainXYPlot(x);
        List<String> named = new ArrayList<>();
        stack.setGap(16);
        panels.forEach((yLabel, lines) -> {
            XYSeriesCollection points = new XYSeriesCollection();
            XYLineAndShapeRenderer renderer = new XYLineAndShapeRenderer(true, markers);
            lines.forEach((name, line) -> {
                int series = points.getSeriesCount();
                renderer.setSeriesVisibleInLegend(series, !named.contains(name) && named.add(name));
                int style = named.indexOf(name);
                Shape[] shapes = DefaultDrawingSupplier.DEFAULT_SHAPE_SEQUENCE;
                renderer.setSeriesPaint(series, COLORS.get(style % COLORS.size()));
                renderer.setSeriesShape(series, shapes[style % shapes.length]);
                points.addSeries(line);
            });
            NumberAxis y = new NumberAxis(yLabel);
            y.setAutoRangeIncludesZero(markers);
            stack.add(new XYPlot(points, null, y, renderer));
        });
        JFreeChart chart = new JFreeChart(stack);
        chart.setBackgroundPaint(Color.WHITE);
        return chart;
    }
}
