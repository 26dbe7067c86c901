package io.gyre.models.files;

import java.awt.geom.Line2D;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.CombinedDomainXYPlot;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** Line charts. */
public final class Plot extends Chart {
    private final String xLabel;
    private final Map<String, Map<String, XYSeries>> panels = new LinkedHashMap<>();
    private boolean markers;
    private boolean logarithmic;
    private boolean whole = true;

    public Plot(String xLabel) {
        this.xLabel = xLabel;
    }

    /** Marks each point and starts each y axis at 0, for lines of a few measurements. */
    public Plot withMarkers() {
        markers = true;
        return this;
    }

    /** For x above 0. A line of a single point is marked. */
    public Plot withLogarithmicX() {
        logarithmic = true;
        return this;
    }

    /** Adds a point to a line of the panel with this y label. */
    public void add(String panel, String line, double x, double y) {
        whole &= x == Math.rint(x);
        panels.computeIfAbsent(panel, _ -> new LinkedHashMap<>())
                .computeIfAbsent(line, _ -> new XYSeries(line))
                .add(x, y);
    }

    @Override
    int height() {
        return 280 * panels.size();
    }

    @Override
    CombinedDomainXYPlot stack() {
        CombinedDomainXYPlot stack = new CombinedDomainXYPlot(xAxis());
        stack.setGap(16);
        panels.forEach((yLabel, lines) -> {
            XYSeriesCollection points = new XYSeriesCollection();
            XYLineAndShapeRenderer renderer = new XYLineAndShapeRenderer(true, markers);
            renderer.setLegendLine(new Line2D.Double(-12, 0, 12, 0));
            renderer.setDrawSeriesLineAsPath(true);
            lines.forEach((name, line) -> {
                style(renderer, points.getSeriesCount(), name);
                renderer.setSeriesShapesVisible(points.getSeriesCount(), markers || line.getItemCount() == 1);
                points.addSeries(line);
            });
            NumberAxis y = new NumberAxis(yLabel);
            y.setAutoRangeIncludesZero(markers);
            stack.add(new XYPlot(points, null, y, renderer));
        });
        return stack;
    }

    private ValueAxis xAxis() {
        if (logarithmic) {
            LogAxis x = new LogAxis(xLabel);
            x.setNumberFormatOverride(new DecimalFormat("0.####", DecimalFormatSymbols.getInstance(Locale.ROOT)));
            x.setTickUnit(new NumberTickUnit(1));
            x.setMinorTickCount(9);
            x.setMinorTickMarksVisible(true);
            return x;
        }
        NumberAxis x = new NumberAxis(xLabel);
        if (whole) {
            x.setStandardTickUnits(NumberAxis.createIntegerTickUnits());
        }
        return x;
    }
}
