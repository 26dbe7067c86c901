package io.gyre.runtime.cuda;

import io.gyre.runtime.TaskGraph;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.LongConsumer;

/** The streams on which graphs run side by side, between a fork from the program's own stream and a join with it. */
final class Lanes {

    private record Lane(long stream, long done) {}

    private final NativeLibrary api;
    private final CudaSession session;
    private final Map<Integer, Lane> lanes = new HashMap<>();
    private final long fork;

    Lanes(NativeLibrary api, CudaSession session, List<Integer> numbers) {
        this.api = api;
        this.session = session;
        fork = session.newEvent();
        numbers.stream()
                .filter(number -> number > 0)
                .distinct()
                .forEach(number -> lanes.put(
                        number,
                        new Lane(
                                session.newStream(number == 1 ? CudaSession.PRIORITY + 1 : CudaSession.PRIORITY - 1),
                                session.newEvent())));
    }

    /** Starts each graph, in order, on the stream of its lane. */
    void run(List<TaskGraph> graphs, Function<TaskGraph, LongConsumer> starter) {
        List<Lane> sides = graphs.stream()
                .map(graph -> lanes.get(graph.lane()))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        if (!sides.isEmpty()) {
            api.call("cuEventRecord", fork, session.stream());
        }
        sides.forEach(lane -> api.call("cuStreamWaitEvent", lane.stream, fork, 0));
        for (TaskGraph graph : graphs) {
            Lane lane = lanes.get(graph.lane());
            starter.apply(graph).accept(lane == null ? session.stream() : lane.stream);
        }
        for (Lane lane : sides) {
            api.call("cuEventRecord", lane.done, lane.stream);
            api.call("cuStreamWaitEvent", session.stream(), lane.done, 0);
        }
    }
}
