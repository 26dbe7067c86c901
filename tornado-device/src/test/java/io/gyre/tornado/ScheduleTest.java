package io.gyre.tornado;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.kernels.pointwise.Pointwise;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.MemoryPlan;
import io.gyre.runtime.Task;
import io.gyre.runtime.TaskGraph;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScheduleTest {
    private static Task copy(Buffer from, Buffer to) {
        return Pointwise.copy(from, to).definition();
    }

    private static List<List<Schedule.Step>> schedule(List<Task> tasks) {
        TaskGraph graph = new TaskGraph("test", tasks);
        return Schedule.of(graph, new MemoryPlan(List.of(graph)));
    }

    @Test
    void fencesOnlyTasksThatAreNotKnownToFollowEachOther() {
        Buffer state = Buffer.state(Element.FLOAT, 4);
        Buffer scratch = Buffer.scratch(Element.FLOAT, 4);
        List<Task> tasks =
                List.of(copy(state, scratch), copy(scratch, Buffer.state(Element.FLOAT, 4)), copy(state, scratch));
        assertEquals(
                List.of(false, false, true, false),
                schedule(tasks).getFirst().stream()
                        .map(Schedule.Fence.class::isInstance)
                        .toList());
    }

    @Test
    void cutsALongGraphIntoPiecesThatFit() {
        List<List<Schedule.Step>> pieces = schedule(
                Collections.nCopies(300, copy(Buffer.state(Element.FLOAT, 4), Buffer.state(Element.FLOAT, 4))));
        assertEquals(
                300,
                pieces.stream()
                        .flatMap(List::stream)
                        .filter(Schedule.Work.class::isInstance)
                        .count());
        for (List<Schedule.Step> piece : pieces) {
            assertTrue(
                    piece.stream().mapToInt(step -> 15 + 5 * step.arguments()).sum() < 8100);
            assertTrue(piece.stream().mapToInt(step -> 1 + step.arguments()).sum() < 1024);
        }
    }
}
