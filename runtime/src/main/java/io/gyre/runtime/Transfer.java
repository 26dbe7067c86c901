package io.gyre.runtime;

/** How rows get from the host's memory to a device's. */
public sealed interface Transfer {
    /** The host's threads gather the rows, which are then copied in bulk. Their matrix may be a mapped file. */
    record Extract() implements Transfer {}

    /** A kernel reads the rows from a pinned copy of their matrix. The host takes no part. */
    record ZeroCopy() implements Transfer {}

    /** As {@link ZeroCopy}, but a block of 256 KiB is first copied whole if more than this share of its rows are wanted. */
    record Hybrid(double threshold) implements Transfer {
        public static int blockRows(long rowBytes) {
            return (int) Math.max(1, (256 << 10) / rowBytes);
        }
    }

    default Device.Feature needs() {
        return this instanceof Extract ? Device.Feature.HOST_ROWS : Device.Feature.PINNED_ROWS;
    }
}
