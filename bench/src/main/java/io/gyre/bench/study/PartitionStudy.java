package io.gyre.bench.study;

import io.gyre.graph.Spelling;
import io.gyre.graph.partition.Partition;
import io.gyre.graph.partition.Partitioner;
import io.gyre.models.PartCosts;
import io.gyre.models.Report;
import io.gyre.models.Sharing;
import io.gyre.models.files.Bars;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Each partitioner's time, what its parts would cost, and how replicas train on its shares. */
final class PartitionStudy {
    private PartitionStudy() {}

    static Findings run(Lab lab) {
        int parts = lab.plan.parts();
        Sharing replicas = Sharing.replicas(parts);
        Race race = new Race(lab);
        Map<String, Partition> partitions = new HashMap<>();
        Map<String, List<PartCosts>> costs = new HashMap<>();
        for (Partitioner method :
                Stream.of(Partitioner.values()).filter(Partitioner::usesSplit).toList()) {
            String name = Spelling.of(method);
            lab.progress.accept("cutting by " + name);
            long start = System.nanoTime();
            Partition partition =
                    method.partition(lab.data.graph(), lab.split, lab.model.layers(), parts, lab.plan.seed());
            double seconds = (System.nanoTime() - start) / 1e9;
            partitions.put(name, partition);
            costs.put(
                    name, PartCosts.of(lab.data, lab.split.train(), partition, lab.base.sampler(), lab.model.layers()));
            race.run("", lab.base.with(name, replicas.by(method).by(partition)), seconds);
        }
        Table summary = new Table(
                "setting",
                "edgeCut",
                "imbalance",
                "partitionSeconds",
                "communicationBytes",
                "epochMillis",
                "valid",
                "test",
                "secondsToTarget");
        Table details = new Table(
                Stream.concat(Stream.of("setting"), PartCosts.COLUMNS.stream()).toArray(String[]::new));
        Bars plot = new Bars("partitioner");
        for (Race.Entry entry : race.entries()) {
            String name = entry.setting().name();
            Partition partition = Objects.requireNonNull(partitions.get(name));
            List<PartCosts> each = Objects.requireNonNull(costs.get(name));
            Report report = entry.report();
            summary.add(
                    name,
                    partition.edgeCut(),
                    partition.imbalance(),
                    entry.preparation(),
                    each.stream().mapToLong(PartCosts::communicationBytes).sum(),
                    report.epochMillis(),
                    report.valid(),
                    report.test(),
                    entry.secondsTo(race.target()));
            for (PartCosts part : each) {
                details.add(
                        Stream.concat(Stream.of(name), part.cells().stream()).toArray());
                plot.add("thousand edges of work", "part " + part.part(), name, part.computation() / 1e3);
                plot.add("MB received", "part " + part.part(), name, part.communicationBytes() / 1e6);
                plot.add("MB stored", "part " + part.part(), name, part.memoryBytes() / 1e6);
            }
            plot.add("seconds", "partitioning", name, entry.preparation());
            plot.add("seconds", "training to the target", name, entry.secondsTo(race.target()));
        }
        lab.notes.add(
                "The parts' costs are counted for one epoch, as if each were a machine that held only its own nodes. Gyre's replicas each hold the whole graph.");
        if (lab.engine.device().siblings() < parts) {
            lab.notes.add("Replicas shared a device, so the times are those of their work added up.");
        }
        Race.Entry winner = race.winner();
        return lab.findings(
                summary,
                details,
                plot,
                "Partitioners, " + parts + " parts",
                winner.setting(),
                race.reason(winner) + " with its partitioning");
    }
}
