package io.gyre.graph.format;

import io.gyre.graph.Graph;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.LoadOptions.UnknownNodes;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads edges from columns named source and target, or from just two columns, with or without a header. */
final class EdgeTable {
    private static final String SUFFIX = "([ _.-]?(node|id|nid|nodeid|node_id))?";
    private static final Pattern SOURCE_NAME = Pattern.compile("(?i)#?(source|src|from|start)" + SUFFIX);
    private static final Pattern TARGET_NAME = Pattern.compile("(?i)(target|dst|dest|destination|to|end)" + SUFFIX);
    private static final Pattern NUMBERED_NAMES = Pattern.compile("(?i)(node|id|vertex)[ _]?1,\\1[ _]?2");

    /** Two columns of which one has such a name are not an edge's two ends. */
    private static final List<String> OTHER_ROLES = List.of("weight", "id", "label");

    private final Rows rows;
    private final Header header;
    private final NodeIndex nodes;
    private final @Nullable String listing;
    private final Decimals decimals;
    private final LoadOptions options;
    private final List<String> notes;
    private final EdgeEnds ends;
    private final FloatArrayList weights = new FloatArrayList();
    private boolean metUnknown;

    private EdgeTable(Rows rows, NodeIndex nodes, @Nullable String listing, LoadOptions options, List<String> notes) {
        this.rows = rows;
        Header first = new Header(rows);
        this.header = first.columns().count() == 2
                ? first
                : first.orBelowTitle(candidate -> namesEnds(candidate, options), notes);
        this.decimals = new Decimals(rows, options.decimal());
        this.nodes = nodes;
        this.ends = new EdgeEnds(nodes, this::unknownNode);
        this.listing = listing;
        this.options = options;
        this.notes = notes;
    }

    private static boolean namesEnds(Header header, LoadOptions options) {
        return header.find(Objects.requireNonNullElse(options.source(), "source")) != Header.ABSENT
                || (header.columns().count() == 2 && hasUsualNames(header.name(0), header.name(1)));
    }

    /**
     * The index gains the nodes that the edges add.
     *
     * @param listing what the index's nodes come from; null if it has none yet, and any id is welcome
     */
    static Graph read(Table edges, NodeIndex nodes, @Nullable String listing, LoadOptions options, List<String> notes) {
        int listed = nodes.size();
        EdgeTable table = edges.read(rows -> new EdgeTable(rows, nodes, listing, options, notes).readRows());
        if (nodes.size() == 0) {
            throw table.header.error("there is a header but no edge (add a row for each edge)");
        }
        if (listing != null && nodes.size() > listed) {
            notes.add("nodes added, with empty cells and no label, because only edges name them: "
                    + (nodes.size() - listed));
        }
        nodes.noteOddIds(listed, notes);
        long dropped = table.ends.count() - table.ends.known().count();
        if (dropped > 0) {
            notes.add("edges dropped because an end is not in the node table: " + dropped);
        }
        return InputFiles.blaming(edges.name(), () -> table.build(nodes.sortFrom(listed)));
    }

    private EdgeTable readRows() {
        int[] columns = header.columns().toArray();
        boolean named = options.source() != null
                || options.target() != null
                || columns.length != 2
                || OTHER_ROLES.stream().anyMatch(role -> header.find(role) != Header.ABSENT)
                || (header.find("source") != Header.ABSENT && header.find("target") != Header.ABSENT);
        int source = named ? header.required("source", options.source()) : columns[0];
        int target = named ? header.required("target", options.target()) : columns[1];
        int weight = weightColumn();
        if (source == target || weight == source || weight == target) {
            throw header.error("--source, --target and --weight need a column each (name different ones)");
        }
        // Only a header can leave a column of row numbers without a name.
        boolean surelyHeader = named || source > 0 || rows.isTyped();
        boolean likeHeader = surelyHeader || hasUsualNames(header.name(source), header.name(target));
        String weightRole = weight == Header.ABSENT ? "" : "the weight column " + Rows.quote(header.name(weight));
        rows.select(IntStream.of(source, target, options.weighted() ? weight : Header.ABSENT));
        try {
            while (header.nextRow()) {
                if (likeHeader && !rows.isTyped() && header.isRepeatedIn(source, target)) {
                    throw rows.error("the first row, which looks like a header, is repeated (remove the repeat)");
                }
                if (!likeHeader && ends.count() == 0 && hasUsualNames(rows.cell(source), rows.cell(target))) {
                    throw header.error("the first row looks like a title, with the header below it (remove the title)");
                }
                ends.add(rows.text(source), rows.text(target), rows.line());
                if (options.weighted()) {
                    addWeight(weight, weightRole);
                }
            }
        } finally {
            // An error among the rows that wait comes earlier in the table, and so replaces any other.
            ends.settle();
        }
        decimals.settle();
        if (!named) {
            settleFirstRow(header.name(source), header.name(target), surelyHeader);
        }
        rows.comments().shortfall(ends.count()).ifPresent(problem -> {
            throw rows.error(problem);
        });
        return this;
    }

    /** An edge that is dropped needs no weight. */
    private void addWeight(int column, String role) {
        int edge = weights.size();
        if (!decimals.add(rows.value(column), role, weights) || Float.isInfinite(weights.getFloat(edge))) {
            ends.settle();
            if (ends.isKnown(edge)) {
                throw rows.error(role + " " + Numbers.fault(rows.cell(column)) + " (give every edge a finite weight)");
            }
            weights.size(edge + 1);
        }
    }

    private int weightColumn() {
        if (options.weighted() && options.weight() == null && header.find("weight") == Header.ABSENT) {
            throw header.missing("weight", "name the edge weights with --weight, or leave out --weighted");
        }
        int column = header.optional("weight", options.weight());
        if (column != Header.ABSENT && !options.weighted()) {
            notes.add(Request.UNUSED_WEIGHTS);
        }
        return column;
    }

    /** Decides whether the first of two-column rows is a header or an edge, which takes all other ids to tell. */
    private void settleFirstRow(String first, String second, boolean surelyHeader) {
        String row = Rows.quote(first) + ", " + Rows.quote(second);
        if (!surelyHeader && (isId(first) || isId(second))) {
            ends.add(first, second, header.line());
            ends.settle();
        } else if (TARGET_NAME.matcher(first).matches()
                || SOURCE_NAME.matcher(second).matches()) {
            if (options.directed()) {
                throw header.error("the header " + row + " seems to put the target first"
                        + " (name the columns with --source and --target)");
            }
        } else if (!surelyHeader && !hasUsualNames(first, second)) {
            if (nodes.size() == 0 || !nodes.allNumeric()) {
                throw header.error(row + " could be a header or an edge (name the columns with --source and --target,"
                        + " or put the header source,target above an edge)");
            }
            notes.add("the first row of the edges, " + row + ", was read as a header");
        }
    }

    private boolean isId(String cell) {
        return Numbers.isNumber(cell) || nodes.find(cell) != NodeIndex.UNKNOWN;
    }

    static boolean namesAnEnd(String name) {
        return SOURCE_NAME.matcher(name).matches() || TARGET_NAME.matcher(name).matches();
    }

    static boolean hasUsualNames(String first, String second) {
        return (SOURCE_NAME.matcher(first).matches()
                        && TARGET_NAME.matcher(second).matches())
                || NUMBERED_NAMES.matcher(first + "," + second).matches();
    }

    private int unknownNode(String id, long line) {
        if (id.isEmpty()) {
            throw rows.error(line, "an end of the edge is empty (fill it in or remove the row)");
        }
        if (!rows.isTyped() && (id.equals("#") || id.equals("%") || id.startsWith("# "))) {
            throw rows.error(line, "the row looks like a comment (remove it)");
        }
        if (listing != null && !metUnknown) {
            metUnknown = true;
            nodes.lookalike(id).ifPresent(known -> {
                String problem = "node " + Rows.quote(id) + " is not in " + listing + ", though " + Rows.quote(known)
                        + " is, which differs in case, zeros or how accents are encoded";
                if (options.unknownNodes() == UnknownNodes.REFUSE) {
                    throw rows.error(line, problem + " (spell both alike, or use --unknown-nodes add or drop)");
                }
                notes.add(problem);
            });
        }
        if (listing == null || options.unknownNodes() == UnknownNodes.ADD) {
            return nodes.add(id);
        }
        if (options.unknownNodes() == UnknownNodes.DROP) {
            return NodeIndex.UNKNOWN;
        }
        throw rows.error(
                line, "node " + Rows.quote(id) + " is not in " + listing + " (use --unknown-nodes add or drop)");
    }

    private Graph build(int[] renumbered) {
        Graph.Builder graph = Graph.builder(nodes.size()).directed(options.directed());
        ends.known().forEach(edge -> {
            int source = renumbered[ends.source(edge)];
            int target = renumbered[ends.target(edge)];
            if (options.weighted()) {
                graph.add(source, target, weights.getFloat(edge));
            } else {
                graph.add(source, target);
            }
        });
        return graph.build();
    }
}
