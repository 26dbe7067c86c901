package io.gyre.models.files;

import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.labels.StandardCategoryItemLabelGenerator;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.CombinedDomainCategoryPlot;
import org.jfree.chart.renderer.category.BarRenderer;
import org.jfree.chart.renderer.category.StandardBarPainter;
import org.jfree.data.category.DefaultCategoryDataset;

/** Bar charts, with a group of bars for each setting. */
public final class Bars extends Chart {
    private final String xLabel;
    private final Map<String, DefaultCategoryDataset> panels = new LinkedHashMap<>();

    public Bars(String xLabel) {
        this.xLabel = xLabel;
    }

    /** Adds a bar to a group of the panel with this y label. */
    public void add(String panel, String series, String group, double y) {
        panels.computeIfAbsent(panel, _ -> new DefaultCategoryDataset()).addValue(y, series, group);
    }

    @Override
    int height() {
        return 210 * panels.size();
    }

    @Override
    CombinedDomainCategoryPlot stack() {
        CombinedDomainCategoryPlot stack = new CombinedDomainCategoryPlot(new CategoryAxis(xLabel));
        stack.setGap(16);
        panels.forEach((yLabel, bars) -> {
            BarRenderer renderer = new BarRenderer();
            renderer.setBarPainter(new StandardBarPainter());
            renderer.setShadowVisible(false);
            renderer.setItemMargin(0.05);
            renderer.setMaximumBarWidth(0.1);
            renderer.setDefaultItemLabelGenerator(new StandardCategoryItemLabelGenerator(
                    "{2}", new DecimalFormat("#,##0.##", DecimalFormatSymbols.getInstance(Locale.ROOT))));
            renderer.setDefaultItemLabelsVisible(bars.getRowCount() <= 2);
            for (int series = 0; series < bars.getRowCount(); series++) {
                style(renderer, series, bars.getRowKey(series).toString());
            }
            NumberAxis y = new NumberAxis(yLabel);
            y.setUpperMargin(0.15);
            stack.add(new CategoryPlot(bars, null, y, renderer));
        });
        return stack;
    }
}
