package io.gyre.runtime;

import java.util.List;

/** Tasks that run in order, as one unit that is replayed. Graphs are told apart by identity. */
public final class TaskGraph {
    private final String name;
    private final List<Task> tasks;

    private final int lane;

    public TaskGraph(String name, List<? extends Task> tasks) {
        this(name, tasks, 0);
    }

    /** Graphs of different lanes share no scratch, and so may {@link Program#runTogether run together}. On a GPU, lane 1 yields to lane 0, and that to the others. */
    public TaskGraph(String name, List<? extends Task> tasks, int lane) {
        this.lane = lane;
        this.name = name;
        this.tasks = tasks.stream()
                .filter(task -> !(task instanceof Task.Launch launch && launch.blocks() == 0))
                .map(Task.class::cast)
                .toList();
    }

    public String name() {
        return name;
    }

    public int lane() {
        return lane;
    }

    /** The tasks, less those that have nothing to do. */
    public List<Task> tasks() {
        return tasks;
    }
}
