package io.gyre.bench;

import io.gyre.kernels.Operation;
import io.gyre.runtime.Task;
import java.util.List;

/** One of a vendor library's ways to do an operation. */
record Peer(Operation operation, List<Task> tasks) {}
