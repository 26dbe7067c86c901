package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.graph.Datasets;
import io.gyre.graph.LoadOptions;
import io.gyre.graph.format.TableBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * Accounts and their payments, of which about 1% are frauds. A fraud's own cells are like anyone's: it shows only in its
 * payments to a few accounts that deal in crypto.
 */
@SuppressWarnings("ArrayRecordComponent")
record Accounts(List<String> ids, List<Map<String, Object>> cells, List<String[]> payments) {
    static Accounts generate(long seed, int count) {
        SplittableRandom random = new SplittableRandom(seed);
        List<String> ids =
                IntStream.range(0, count).mapToObj(account -> "acct-" + account).toList();
        List<Map<String, Object>> cells = new ArrayList<>();
        List<String[]> payments = new ArrayList<>();
        int dealers = count / 50;
        for (int account = 0; account < count; account++) {
            boolean fraud = account >= dealers && account % 100 == 0;
            Map<String, Object> own = new HashMap<>(Map.of(
                    "amount", Math.exp(6 + random.nextGaussian()),
                    "country", List.of("DE", "FR", "US").get(random.nextInt(3)),
                    "channel", account < dealers ? "crypto" : random.nextBoolean() ? "web" : "app"));
            own.put("label", account < dealers ? "" : fraud ? "fraud" : "honest");
            if (random.nextInt(20) > 0) {
                own.put("age", 18 + random.nextInt(60));
            }
            cells.add(own);
            for (int payment = 0; payment < (fraud ? 7 : 4); payment++) {
                payments.add(new String[] {ids.get(account), ids.get(random.nextInt(payment < 4 ? count : dealers))});
            }
        }
        return new Accounts(ids, cells, payments);
    }

    /** With each account's cells changed in place, on a copy. */
    Accounts with(BiConsumer<String, Map<String, Object>> change) {
        List<Map<String, Object>> changed =
                cells.stream().<Map<String, Object>>map(HashMap::new).toList();
        IntStream.range(0, ids.size()).forEach(account -> change.accept(ids.get(account), changed.get(account)));
        return new Accounts(ids, changed, payments);
    }

    TableBuilder table(LoadOptions options) {
        TableBuilder table = Datasets.builder(options);
        IntStream.range(0, ids.size()).forEach(account -> table.node(ids.get(account), cells.get(account)));
        payments.forEach(payment -> table.edge(payment[0], payment[1]));
        return table;
    }

    Dataset data() {
        return table(LoadOptions.defaults()).build();
    }
}
