package io.gyre.graph.format;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The comment lines above an edge list, as SNAP and NumPy write them. If the last one names the columns, only its marker
 * counts among them.
 *
 * @param length in characters
 * @param edges the number that they declare, or 0
 */
record Comments(int length, int lines, long edges) {
    static final Comments NONE = new Comments(0, 0, 0);

    /** A byte-order mark is three characters in Latin-1. */
    private static final Pattern LINE =
            Pattern.compile("\\G(?:\uFEFF|\u00EF\u00BB\u00BF)?[#%](?:[ \t]++([^\r\n]*+))?(?:\r\n|\r|\n)");

    private static final Pattern DECLARED = Pattern.compile("^Nodes: *+\\d++\\s++Edges: *+(\\d{1,18})\\s*+$");

    /** @param start of the file */
    static Comments of(String start) {
        List<MatchResult> lines = LINE.matcher(start).results().toList();
        if (lines.isEmpty()) {
            return NONE;
        }
        long edges = lines.stream()
                .flatMap(line -> DECLARED.matcher(Objects.requireNonNullElse(line.group(1), ""))
                        .results())
                .mapToLong(declared -> Long.parseLong(declared.group(1)))
                .findFirst()
                .orElse(0);
        MatchResult last = lines.getLast();
        List<String> names = cells(Objects.requireNonNullElse(last.group(1), ""));
        List<String> row = cells(start.substring(last.end()).lines().findFirst().orElse(""));
        boolean header = names.size() == row.size()
                && (EdgeTable.namesAnEnd(names.getFirst()) || (row.size() > 2 && Numbers.isNumber(row.getFirst())));
        return header
                ? new Comments(last.start(1), lines.size() - 1, edges)
                : new Comments(last.end(), lines.size(), edges);
    }

    private static List<String> cells(String line) {
        return List.of(line.strip().split("[\\s;,|]++", -1));
    }

    /** Empty unless fewer rows were found than the comments declare. */
    Optional<String> shortfall(long rows) {
        return rows >= edges
                ? Optional.empty()
                : Optional.of("the file ends after " + rows + " of the " + edges
                        + " edges that its comments declare (copy or download it again, or correct the comment)");
    }
}
