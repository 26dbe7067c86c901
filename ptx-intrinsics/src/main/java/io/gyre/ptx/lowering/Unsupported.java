package io.gyre.ptx.lowering;

/** Says what could not be lowered. On its way out it gathers the Java line of each inlined call. */
final class Unsupported extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final boolean curedByUnrolling;
    private String where = "";

    Unsupported(String what) {
        this(what, false);
    }

    private Unsupported(String what, boolean curedByUnrolling) {
        super(what, null, false, false);
        this.curedByUnrolling = curedByUnrolling;
    }

    /** Something must be a constant and is not, as may be so of a loop's counter until the loop is unrolled. */
    static Unsupported notConstant(String what) {
        return new Unsupported(what + " that is known only at run time", true);
    }

    boolean curedByUnrolling() {
        return curedByUnrolling;
    }

    Unsupported at(String line) {
        where += where.isEmpty() ? line : ", called from " + line;
        return this;
    }

    LoweringException toError() {
        return new LoweringException(where + ": a kernel cannot use " + getMessage());
    }
}
