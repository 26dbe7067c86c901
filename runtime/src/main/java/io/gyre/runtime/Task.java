package io.gyre.runtime;

import io.gyre.ptx.lowering.Entry;
import io.gyre.ptx.lowering.Lowering;
import io.gyre.runtime.cuda.LibraryCall;
import java.util.List;

/** One step of a task graph. */
public sealed interface Task {
    String name();

    List<Buffer> buffers();

    /**
     * A method {@code (int first, int count, arguments...)} that does items {@code first} to {@code first + count},
     * which are independent of all others. The device decides how to share out the {@code count} items.
     */
    static Loop loop(Class<?> owner, String method, long count, Object... arguments) {
        return new Loop(Kernel.of(owner, method, 2, arguments), Math.toIntExact(count));
    }

    /** A warp kernel, called once by each thread of each block. */
    static Warps warps(Class<?> owner, String method, long blocks, int threads, Object... arguments) {
        if (threads < 32 || threads > 1024 || threads % 32 != 0) {
            throw new IllegalArgumentException("a block is 1 to 32 whole warps, not " + threads + " threads");
        }
        return new Warps(List.of(Kernel.of(owner, method, 0, arguments)), Math.toIntExact(blocks), threads);
    }

    /** A kernel whose first parameter is TornadoVM's {@code KernelContext}, called once by each thread of each group. */
    static Groups groups(Class<?> owner, String method, long groups, int threads, Object... arguments) {
        return new Groups(Kernel.of(owner, method, 1, arguments), Math.toIntExact(groups), threads);
    }

    /** A task that is a Java method. */
    sealed interface Launch extends Task {
        Kernel kernel();

        int blocks();

        int threads();

        @Override
        default String name() {
            return kernel().name();
        }

        @Override
        default List<Buffer> buffers() {
            return kernel().buffers();
        }
    }

    /** A launch that Gyre can lower itself. */
    sealed interface Lowerable extends Launch {
        /** What is lowered. */
        default List<Lowering.Call> calls() {
            return List.of(kernel().call());
        }

        /** The kernel as an entry of a PTX module. */
        String ptx(Entry entry);

        /** The kernel as a module of its own. */
        default String ptx() {
            return Entry.MODULE_HEADER + ptx(Entry.plain(kernel().method()));
        }
    }

    /** See {@link Task#loop}. */
    record Loop(Kernel kernel, int count) implements Lowerable {
        @Override
        public int blocks() {
            return Math.ceilDiv(count, threads());
        }

        @Override
        public int threads() {
            return 256;
        }

        @Override
        public String ptx(Entry entry) {
            return Lowering.loop(entry, kernel.call(), threads(), count);
        }
    }

    /**
     * See {@link Task#warps}. Each block runs the kernels in turn, with a barrier between them, so a kernel may read what
     * its own block wrote in an earlier one. Their shared memory adds up.
     */
    record Warps(List<Kernel> kernels, int blocks, int threads) implements Lowerable {
        /** The first. */
        @Override
        public Kernel kernel() {
            return kernels.getFirst();
        }

        @Override
        public List<Buffer> buffers() {
            return kernels.stream().flatMap(kernel -> kernel.buffers().stream()).toList();
        }

        @Override
        public String ptx(Entry entry) {
            return Lowering.warpKernels(entry, calls(), threads);
        }

        @Override
        public List<Lowering.Call> calls() {
            return kernels.stream().map(Kernel::call).toList();
        }
    }

    /** See {@link Task#groups}. */
    record Groups(Kernel kernel, int blocks, int threads) implements Launch {}

    /** A call into one of NVIDIA's libraries, which touches only these buffers. */
    record Library(String name, List<Buffer> buffers, LibraryCall call) implements Task {}

    /**
     * Brings rows from the host: row {@code list[i]} of {@code from} becomes row {@code header[1] + i} of {@code into}, for
     * i below {@code header[0]}.
     *
     * @param staging scratch for the blocks of a hybrid transfer
     */
    record Fetch(HostRows from, Transfer transfer, Buffer header, Buffer list, Buffer into, Buffer staging)
            implements Task {
        private static final int STAGING_FLOATS = 16 << 20;

        public Fetch(HostRows from, Transfer transfer, Buffer header, Buffer list, Buffer into) {
            this(
                    from,
                    transfer,
                    header,
                    list,
                    into,
                    transfer instanceof Transfer.Hybrid
                            ? Buffer.scratch(
                                    Buffer.Element.FLOAT,
                                    Math.max(
                                            from.columns(),
                                            Math.min(STAGING_FLOATS, (long) list.length() * from.columns())))
                            : Buffer.NO_FLOATS);
        }

        @Override
        public String name() {
            return "a transfer of rows from the host";
        }

        @Override
        public List<Buffer> buffers() {
            return List.of(header, list, into, staging);
        }
    }
}
