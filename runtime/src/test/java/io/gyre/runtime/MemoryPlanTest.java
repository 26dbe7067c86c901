package io.gyre.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.gyre.runtime.Buffer.Element;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class MemoryPlanTest {
    private static Task task(Buffer from, Buffer to) {
        return Task.loop(ProgramTest.class, "add", 1, from, to, 0);
    }

    @Test
    void aChainNeedsTwoBuffers() {
        List<Task> tasks = new ArrayList<>();
        Buffer previous = Buffer.scratch(Element.INT, 100);
        for (int i = 0; i < 10; i++) {
            Buffer next = Buffer.scratch(Element.INT, 100);
            tasks.add(task(previous, next));
            previous = next;
        }
        assertEquals(800, new MemoryPlan(List.of(new TaskGraph("chain", tasks))).bytes());
    }

    @Property(tries = 200, seed = "1")
    void nothingIsOverwrittenWhileItIsStillNeeded(@ForAll long seed) {
        Random random = new Random(seed);
        List<Buffer> written = new ArrayList<>(List.of(Buffer.state(Element.INT, 50)));
        List<Task> tasks = new ArrayList<>();
        for (int i = 0; i < 30; i++) {
            Buffer from = written.get(random.nextInt(written.size()));
            written.add(Buffer.scratch(Element.INT, 1 + random.nextInt(50)));
            tasks.add(task(from, written.getLast()));
        }
        MemoryPlan plan = new MemoryPlan(List.of(new TaskGraph("random", tasks)));

        Map<Buffer, Buffer> holds = new HashMap<>(Map.of(written.getFirst(), written.getFirst()));
        for (Task task : tasks) {
            Buffer from = task.buffers().getFirst();
            Buffer to = task.buffers().getLast();
            holds.put(plan.owner(to), to);
            assertEquals(from, holds.get(plan.owner(from)));
            assertTrue(plan.owner(to).length() >= to.length());
        }
    }
}
