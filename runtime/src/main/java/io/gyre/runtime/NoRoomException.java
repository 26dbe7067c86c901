package io.gyre.runtime;

/** A job is too large for a buffer or for the device's memory. Nothing was allocated, so a smaller plan may be tried. */
public final class NoRoomException extends RefusedException {
    private static final long serialVersionUID = 1;

    private final String need;

    /** What the job needs, and what to do about it. */
    public NoRoomException(String need, String remedy) {
        super(need + " (" + remedy + ")");
        this.need = need;
    }

    public String need() {
        return need;
    }
}
