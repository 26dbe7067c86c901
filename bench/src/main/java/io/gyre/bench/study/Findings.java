package io.gyre.bench.study;

import io.gyre.models.files.Chart;
import java.util.List;

/**
 * What a study found.
 *
 * @param summary a row for each setting
 * @param details what the plot shows besides; it may have no rows
 * @param reason by what measure the winner won
 * @param options the winner as options of {@code gyre train}
 * @param notes what a reader must know of the method, one sentence each
 */
public record Findings(
        Table summary,
        Table details,
        Chart plot,
        String winner,
        String reason,
        List<String> options,
        List<String> notes) {}
