package io.gyre.runtime.cuda;

import java.lang.foreign.Arena;
import java.util.Optional;

/**
 * Names stretches of work for NVIDIA's profilers.
 *
 * @see <a href="https://nvidia.github.io/NVTX/">NVTX</a>
 */
final class Nvtx {
    /** A profiler announces itself by this variable. Without one, nothing is loaded. */
    private static final Optional<NativeLibrary> LIBRARY = Optional.ofNullable(System.getenv("NVTX_INJECTION64_PATH"))
            .flatMap(_ -> NativeLibrary.find("libnvtx3interop.so.1", "libnvToolsExt.so.1"));

    private Nvtx() {}

    static void range(String name, Runnable work) {
        LIBRARY.ifPresent(library -> {
            try (Arena arena = Arena.ofConfined()) {
                library.status("nvtxRangePushA", arena.allocateFrom(name));
            }
        });
        try {
            work.run();
        } finally {
            LIBRARY.ifPresent(library -> library.status("nvtxRangePop"));
        }
    }
}
