package io.gyre.graph.format;

import static io.gyre.graph.Fixtures.write;
import static io.gyre.graph.format.NumpyFiles.doubles;

import io.gyre.graph.Dataset;
import io.gyre.graph.Features;
import io.gyre.graph.Fixtures;
import io.gyre.graph.Graph;
import io.gyre.graph.Labels;
import io.gyre.graph.Split;
import io.gyre.graph.output.Conversion;
import io.gyre.graph.output.OutputFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** One small data set in each format, as far as that holds it: the edges 0>1, 1>2 and 3>1, and an isolated node 4. */
enum Sample {
    QGTC(false),
    SCIPY_CSR(false),
    SCIPY_CSC(false),
    SCIPY_COO(false),
    BENCHMARK(true),
    HETEROPHILOUS(true),
    SAINT(true),
    REDDIT(true),
    OGB(true),
    OGB_BINARY(true),
    NEUTRON(true),
    LINQS(true),
    INDPTR(false),
    MATRIX_MARKET(false),
    METIS(false),
    SNAP(false),
    TABLES(true),
    GYRE(true);

    static final float[] FEATURES = {1, 0, 0, 2, 3, 4, 0, 0, 5, 6};
    static final int[] CLASSES = {0, 1, 1, 0, 1};

    private static final byte[] MATRIX = doubles(false, "(5, 2)", 1, 0, 0, 2, 3, 4, 0, 0, 5, 6);
    private static final byte[] LABELS = vector(0, 1, 1, 0, 1);
    private static final Map<String, byte[]> CSR = Map.of(
            "format",
            NumpyFiles.text("csr"),
            "shape",
            vector(5, 5),
            "data",
            vector(1, 0, 1, 1),
            "indices",
            vector(1, 4, 2, 1),
            "indptr",
            vector(0, 2, 3, 3, 4, 4));
    private static final Map<String, byte[]> COO = Map.of(
            "format",
            NumpyFiles.text("coo"),
            "shape",
            vector(5, 5),
            "data",
            vector(1, 1, 1),
            "row",
            vector(3, 0, 1),
            "col",
            vector(1, 1, 2));

    final boolean featured;

    Sample(boolean featured) {
        this.featured = featured;
    }

    static byte[] vector(double... values) {
        return doubles(false, "(" + values.length + ",)", values);
    }

    static void npz(Path file, Map<String, byte[]> members) throws IOException {
        Files.createDirectories(file.getParent());
        Files.write(file, NumpyFiles.npz(new TreeMap<>(members), false));
    }

    /** Writes its files, and nothing else, into the folder. */
    void writeTo(Path folder) throws IOException {
        Files.createDirectories(folder);
        Path npz = folder.resolve("g.npz");
        switch (this) {
            case QGTC ->
                npz(
                        npz,
                        Map.of(
                                "src_li",
                                vector(0, 1, 3),
                                "dst_li",
                                vector(1, 2, 1),
                                "num_nodes",
                                doubles(false, "()", 5)));
            case SCIPY_CSR -> npz(npz, CSR);
            case SCIPY_CSC ->
                npz(
                        npz,
                        Map.of(
                                "format",
                                NumpyFiles.text("csc"),
                                "shape",
                                vector(5, 5),
                                "data",
                                vector(1, 1, 1),
                                "indices",
                                vector(3, 0, 1),
                                "indptr",
                                vector(0, 0, 2, 3, 3, 3)));
            case SCIPY_COO -> npz(npz, COO);
            case BENCHMARK -> {
                Map<String, byte[]> members = new HashMap<>(Map.of(
                        "attr_shape",
                        vector(5, 2),
                        "attr_data",
                        vector(1, 2, 4, 3, 5, 6),
                        "attr_indices",
                        vector(0, 1, 1, 0, 0, 1),
                        "attr_indptr",
                        vector(0, 1, 2, 4, 4, 6),
                        "labels",
                        LABELS,
                        "node_names",
                        NumpyFiles.npy(1, NumpyFiles.header("|O", false, "(5,)"), new byte[] {(byte) 0x80, 2})));
                CSR.forEach((key, member) -> members.put("adj_" + key, member));
                npz(npz, members);
            }
            case HETEROPHILOUS ->
                npz(
                        npz,
                        Map.of(
                                "edges",
                                doubles(false, "(3, 2)", 0, 1, 1, 2, 3, 1),
                                "node_features",
                                MATRIX,
                                "node_labels",
                                LABELS));
            case SAINT -> {
                npz(folder.resolve("adj_full.npz"), CSR);
                Files.write(folder.resolve("feats.npy"), MATRIX);
                write(folder.resolve("class_map.json"), "{\"4\": 1, \"0\": 0, \"1\": 1, \"2\": 1, \"3\": 0}");
                write(folder.resolve("role.json"), "{\"tr\": [0, 1], \"va\": [2], \"te\": [3]}");
            }
            case REDDIT -> {
                npz(folder.resolve("reddit_graph.npz"), COO);
                npz(
                        folder.resolve("reddit_data.npz"),
                        Map.of("feature", MATRIX, "label", LABELS, "node_types", vector(1, 1, 2, 3, 0)));
            }
            case OGB -> {
                writeAll(
                        folder.resolve("raw"),
                        ".csv",
                        Map.of(
                                "num-node-list",
                                "5\n",
                                "num-edge-list",
                                "3\n",
                                "edge",
                                "0,1\n1,2\n3,1\n",
                                "node-feat",
                                "1,0\n0,2\n3,4\n0,0\n5,6\n",
                                "node-label",
                                "0\n1\n1\n0\n1\n"));
                writeOgbSplit(folder);
            }
            case OGB_BINARY -> {
                npz(
                        folder.resolve("raw/data.npz"),
                        Map.of(
                                "edge_index",
                                doubles(false, "(2, 3)", 0, 1, 3, 1, 2, 1),
                                "num_nodes_list",
                                vector(5),
                                "num_edges_list",
                                vector(3),
                                "node_feat",
                                MATRIX));
                npz(
                        folder.resolve("raw/node-label.npz"),
                        Map.of("node_label", doubles(false, "(5, 1)", 0, 1, 1, 0, 1)));
                writeOgbSplit(folder);
            }
            case NEUTRON -> {
                OutputFile.write(folder.resolve("g.5.edge"), Conversion.integers(new int[] {0, 1, 1, 2, 3, 1}));
                writeAll(
                        folder,
                        "",
                        Map.of(
                                "g.feat",
                                "1 0 2\n0\t1 0\n2 3 4\n3 0 0\n4 5 6\n",
                                "g.label",
                                "0 0\n1 1\n2 1\n3 0\n4 1\n",
                                "g.mask",
                                "0 train\n1 train\n2 eval\n3 test\n4 unknown\n"));
            }
            case LINQS ->
                writeAll(
                        folder,
                        "",
                        Map.of(
                                "g.cites",
                                "b\ta\nc\tb\nb\td\n",
                                "g.content",
                                "a\t1\t0\tx\nb\t0\t2\ty\nc\t3\t4\ty\nd\t0\t0\tx\ne\t5\t6\ty\n"));
            case MATRIX_MARKET ->
                write(
                        folder.resolve("g.mtx"),
                        "%%MatrixMarket matrix coordinate real general\n% note\n5 5 3\n1 2 .5\n2 3 1\n4 2 2\n");
            case METIS -> write(folder.resolve("g.graph"), "% note\n5 3\n2\n1 3 4\n2\n2\n\n");
            case SNAP ->
                write(
                        folder.resolve("g.txt"),
                        "# A graph, directed\n# Nodes: 4 Edges: 3\n# FromNodeId\tToNodeId\n0\t1\n1\t2\n3\t1\n");
            case INDPTR -> Conversion.INDPTR.write(data(), folder.resolve("g"));
            case TABLES -> Conversion.TABLES.write(data(), folder);
            case GYRE -> Conversion.GYRE.write(data(), folder.resolve("g.gyre"));
        }
    }

    private static Dataset data() {
        return Dataset.of(
                        Graph.builder(5)
                                .directed(true)
                                .add(0, 1)
                                .add(1, 2)
                                .add(3, 1)
                                .build(),
                        Features.of(5, 2, FEATURES),
                        new Labels.Classes(CLASSES, List.of("x", "y")))
                .withSplit(new Split(new int[] {0, 1}, new int[] {2}, new int[] {3}));
    }

    private static void writeOgbSplit(Path folder) throws IOException {
        writeAll(folder.resolve("split/time"), ".csv", Map.of("train", "0\n1\n", "valid", "2\n", "test", "3\n"));
    }

    private static void writeAll(Path folder, String ending, Map<String, String> files) throws IOException {
        for (Map.Entry<String, String> file : files.entrySet()) {
            write(folder.resolve(file.getKey() + ending), file.getValue());
        }
    }

    static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile).sorted().toList();
        }
    }

    static void gzipAll(Path folder) throws IOException {
        for (Path file : files(folder)) {
            try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(Path.of(file + ".gz")))) {
                Files.copy(file, out);
            }
            Files.delete(file);
        }
    }

    /** All that a data set holds, as text. */
    static String contents(Dataset data) {
        return String.join(
                " | ",
                Fixtures.ids(data).toString(),
                Fixtures.entries(data),
                data.features().kinds() + Arrays.toString(data.features().values()),
                data.labels().names()
                        + (data.labels() instanceof Labels.Classes single
                                ? Arrays.toString(single.classes())
                                : data.labels() instanceof Labels.Multi multi ? Arrays.toString(multi.values()) : ""),
                data.split()
                        .map(split -> Arrays.deepToString(new int[][] {split.train(), split.valid(), split.test()}))
                        .orElse(""));
    }
}
