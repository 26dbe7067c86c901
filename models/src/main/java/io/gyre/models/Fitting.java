package io.gyre.models;

import io.gyre.graph.Dataset;
import io.gyre.graph.Split;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/** The runs of one fit, from the start or from a checkpoint, to the model of the best. */
final class Fitting {
    /** How long to train, and whom to tell. */
    record Schedule(
            long seed,
            int runs,
            int epochs,
            int patience,
            double seconds,
            LearningRate learningRate,
            Consumer<Epoch> listener,
            BooleanSupplier stop) {}

    /** What a run learns from, and how it is scored. */
    record Task(Description description, Split split, Metric metric) {}

    private final Schedule schedule;
    private final Dataset data;
    private final Checkpointer checkpointer;
    private final List<Report.Run> finished = new ArrayList<>();
    private Map<String, float[]> champion = Map.of();
    private Optional<Checkpoint> earlier;

    Fitting(Schedule schedule, Dataset data, Checkpointer checkpointer) {
        this.schedule = schedule;
        this.data = data;
        this.checkpointer = checkpointer;
        earlier = checkpointer.earlier(schedule.epochs);
        earlier.ifPresent(checkpoint -> {
            finished.addAll(checkpoint.course().finished());
            champion = checkpoint.champion();
        });
    }

    /** @param tasks gives a run's from its seed */
    TrainedModel fit(LongFunction<Task> tasks, BiFunction<Description, Split, Job> jobs) {
        Task task;
        long bytes;
        do {
            task = tasks.apply(seed());
            try (Job job = jobs.apply(task.description, task.split)) {
                // Runs share one compiled job, unless each draws its own split.
                do {
                    run(job, task);
                } while (finished.size() < schedule.runs && data.split().isPresent());
                bytes = job.bytes();
            }
        } while (finished.size() < schedule.runs);
        int best = bestRun();
        Task winner = best == schedule.runs - 1 || data.split().isPresent() ? task : tasks.apply(schedule.seed + best);
        return new TrainedModel(
                winner.description, champion, Optional.of(new Report(winner.metric, List.copyOf(finished), bytes)));
    }

    private long seed() {
        return schedule.seed + finished.size();
    }

    /** The first, among equals. */
    private int bestRun() {
        return IntStream.range(0, finished.size())
                .reduce((best, next) -> finished.get(next).best().valid()
                                > finished.get(best).best().valid()
                        ? next
                        : best)
                .orElseThrow();
    }

    private void run(Job job, Task task) {
        job.restart(seed(), schedule.learningRate.at(1));
        earlier.ifPresent(checkpoint -> {
            List<Epoch> history = checkpoint.course().history();
            job.follow(history.subList(0, history.size() - 1));
            job.restore(
                    checkpoint.optimizer(),
                    checkpoint.course().capacity().stream().findAny());
        });
        RunLog log = earlier.map(RunLog::of).orElseGet(RunLog::new);
        earlier = Optional.empty();
        while (!log.isOver(schedule)) {
            epoch(job, task, log);
        }
        requireFinite(log.weights(), log.best());
        int[] test = task.split.test();
        Predictions trivial =
                Predictions.constant(task.description.target(), data.labels().shares(task.split.train()), test.length);
        finished.add(new Report.Run(
                List.copyOf(log.history()),
                log.best(),
                score(task, job.test(log.weights()), test, log.best().number()),
                task.metric.score(trivial, data.labels(), test)));
        champion = bestRun() == finished.size() - 1 ? log.weights() : champion;
    }

    private void epoch(Job job, Task task, RunLog log) {
        int number = log.history().size() + 1;
        long start = System.nanoTime();
        job.follow(log.history());
        if (number > 1 && schedule.learningRate.at(number) != schedule.learningRate.at(number - 1)) {
            job.restore(job.state().withLearningRate(schedule.learningRate.at(number)), Optional.empty());
        }
        Job.Losses losses = job.epoch((seed() << Integer.SIZE) + number);
        double millis = (System.nanoTime() - start) / 1e6;
        log.check(losses);
        Epoch epoch = new Epoch(
                finished.size() + 1,
                number,
                losses.mean(),
                score(task, job.validate(), task.split.valid(), number),
                millis);
        log.add(epoch, job::weights);
        schedule.listener.accept(epoch);
        boolean last = epoch.run() == schedule.runs && log.isOver(schedule);
        if (!last && schedule.stop.getAsBoolean()) {
            throw new StoppedException(epoch, save(job, log));
        }
        if (last || checkpointer.isDue()) {
            var _ = save(job, log);
        }
    }

    private Optional<Path> save(Job job, RunLog log) {
        return checkpointer.save(settings -> {
            requireFinite(job.weights(), log.history().getLast());
            return new Checkpoint(
                    new Checkpoint.Course(
                            settings,
                            finished,
                            log.history(),
                            log.untrained(),
                            job.capacity().stream().toList()),
                    champion,
                    log.weights(),
                    job.state());
        });
    }

    private double score(Task task, Predictions predictions, int[] nodes, int epoch) {
        if (!predictions.isFinite()) {
            throw new DivergedException(epoch, "the predictions are no longer finite");
        }
        return task.metric.score(predictions, data.labels(), nodes);
    }

    private static void requireFinite(Map<String, float[]> arrays, Epoch epoch) {
        if (!arrays.values().stream().allMatch(Floats::areFinite)) {
            throw new DivergedException(epoch.number(), "the weights are no longer finite");
        }
    }
}
