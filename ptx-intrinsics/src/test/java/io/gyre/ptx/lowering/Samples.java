package io.gyre.ptx.lowering;

/** Kernels that reach the corners of the lowering. Each reads and writes 16 ints and 16 floats, given a constant. */
final class Samples {
    private static final int[] TABLE = {1, 2};

    private Samples() {}

    static void intArithmetic(int[] v, float[] f, int k) {
        int a = v[0];
        int b = v[1];
        v[0] = (a + k) * k - (b - 7) * 3 + ((a + 5) << k);
        v[1] = a << b ^ a >> b ^ a >>> b ^ k >>> 3 ^ -12345 >> k;
        v[2] = -(byte) a + (short) b + (char) (a + k) - -k;
        v[3] = a / (b | 1) + a % (b | 1);
        v[4] = Math.min(a + 1, k) - Math.max(b, a) + Math.max(k, 3);
        long wide = (long) a * b + k;
        v[5] = (int) (wide >>> b) ^ (int) (wide >> 33) ^ (int) (-wide << k) ^ (wide < a ? 1 : 0);
    }

    static void division(int[] v, float[] f, int k) {
        int divisor = k == 0 ? 1 : k;
        for (int i = 0; i < 4; i++) {
            v[4 + i] = (v[i] + 1) / divisor;
            v[8 + i] = v[i] % divisor;
            v[12 + i] = v[i] / (1 << (k & 15)) + v[i] % (1 << (k & 15));
        }
    }

    static void floatArithmetic(int[] v, float[] f, int k) {
        float a = f[0];
        float b = f[1];
        v[0] = (a < b ? 1 : 0) | (a >= b ? 2 : 0) | (!(a <= b) ? 4 : 0) | (a != b ? 8 : 0) | (a == b ? 16 : 0);
        v[1] = (int) a ^ (int) ((long) (double) b >> 8) ^ (int) (double) a;
        f[2] = -a;
        f[3] = a * b + k / 3f;
        f[4] = (float) (a / 7.0 - (float) v[2]);
        f[5] += f[6] -= (float) k % 2.5f;
    }

    static void swapsInALoop(int[] v, float[] f, int k) {
        int a = k;
        int b = 1;
        int lagging = 0;
        int lateToChange = 0;
        for (int i = 0; i < (v[0] & 7); i++) {
            int old = a;
            a = b;
            b = old + i;
            lateToChange = lagging;
            lagging = i;
        }
        v[1] = a;
        v[2] = b;
        v[3] = lateToChange;
    }

    static void innerExitJumpsToOuterHeader(int[] v, float[] f, int k) {
        int rows = v[0] & 7;
        while (rows-- > 0) {
            int column = 0;
            while (column < (v[1] & 3)) {
                v[4 + column++] += rows * k;
            }
        }
    }

    static void breaksAndContinues(int[] v, float[] f, int k) {
        int total = 0;
        outer:
        for (int i = 0; i < 6; i++) {
            int j = 0;
            do {
                if ((v[i] >> j & 3) == 0) {
                    continue outer;
                }
                if ((v[i] >> j & 15) == 15 || total > k) {
                    break outer;
                }
                total += j;
            } while (++j < 40);
            total *= 3;
        }
        v[15] = total;
    }

    static void earlyReturns(int[] v, float[] f, int k) {
        v[15] = 100 + firstAbove(v, k) * 2 + (v[0] > 0 && firstAbove(v, v[0]) > 3 ? 1 : 0);
        if (v[1] % 2 == 0) {
            return;
        }
        v[14] = 1;
    }

    private static int firstAbove(int[] v, long limit) {
        for (int i = 0; i < 14; i++) {
            if (v[i] > limit) {
                return i;
            }
        }
        return -1;
    }

    static void registerArrays(int[] v, float[] f, int k) {
        int[][] tile = new int[2][40];
        for (int step = 0; step < (v[0] & 3) + (k & 63); step++) {
            for (int[] row : tile) {
                for (int i = 0; i < row.length; i++) {
                    row[i] += v[i % 16] > step ? tile[0][(i + 1) % 40] + 1 : step;
                }
            }
        }
        for (int i = 0; i < 16; i++) {
            v[i] = tile[i % 2][i * 2];
        }
    }

    static void indexThatWrapsRound(int[] v, float[] f, int k) {
        int wrapped = (v[0] & 7) + Integer.MIN_VALUE;
        v[wrapped - Integer.MAX_VALUE] = k;
        int negative = (v[1] & 3) - 4;
        v[negative + 12] = 5;
    }

    /** Kernels that must be refused. */
    static final class Refused {
        private Refused() {}

        static void runtimeIndex(int[] v) {
            int[] local = new int[4];
            v[0] = local[v[1]];
        }

        static void unknownMethod(int[] v) {
            v[0] = helper(v[0]);
        }

        private static int helper(int value) {
            return Integer.reverse(value);
        }

        static void object(int[] v) {
            v[0] = new StringBuilder().length();
        }

        static void length(int[] v) {
            v[0] = v.length;
        }

        static void recursion(int[] v) {
            if (v[0]-- > 0) {
                recursion(v);
            }
        }

        static void table(int[] v) {
            v[0] = TABLE[v[0]];
        }
    }
}
