package io.gyre.runtime;

import java.util.List;

/** Tasks that run in order, as one unit that is replayed. Graphs are told apart by identity. */
public final class TaskGraph {
    private final String name;
    private final List<Task> tasks;

    public TaskGraph(String name, List<? extends Task> tasks) {
        this.name = name;
        this.tasks = tasks.stream()
                .filter(task -> !(task instanceof Task.Launch launch && launch.blocks() == 0))
                .map(Task.class::cast)
                .toList();
    }

    public String name() {
        return name;
    }

    /** The tasks, less those that have nothing to do. */
    public List<Task> tasks() {
        return tasks;
    }
}
