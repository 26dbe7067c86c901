package io.gyre.runtime;

import io.gyre.runtime.Buffer.Element;
import java.util.ArrayList;
import java.util.List;

/**
 * State buffers that the host fills together. On {@code cuda} they lie side by side, so that filling them is one copy.
 * All must be added before a program is compiled.
 */
public final class Bundle {
    private static final int ALIGNMENT = 128;

    private final List<Buffer> members = new ArrayList<>();
    private final List<Long> offsets = new ArrayList<>();
    private long bytes;

    public Buffer add(Element element, long length) {
        members.add(Buffer.member(element, length, this));
        offsets.add(bytes);
        bytes += Math.ceilDiv(members.getLast().bytes(), ALIGNMENT) * ALIGNMENT;
        return members.getLast();
    }

    public List<Buffer> members() {
        return List.copyOf(members);
    }

    /** The bytes between the start of the bundle and a member. */
    public long offset(Buffer member) {
        return offsets.get(members.indexOf(member));
    }

    public long bytes() {
        return bytes;
    }
}
