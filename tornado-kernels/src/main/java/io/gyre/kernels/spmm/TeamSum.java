package io.gyre.kernels.spmm;

import io.gyre.kernels.Runs;
import io.gyre.ptx.Grid;
import io.gyre.ptx.Halves;
import io.gyre.ptx.Memory;
import io.gyre.ptx.Warp;

/** A sum of multiples of rows of x, in the registers of one of a warp's {@link Teams}. A lane's columns start at {@code word}. */
public final class TeamSum {
    private TeamSum() {}

    /** This lane's place in its team. */
    public static int member(Teams teams) {
        return Grid.thread() & (teams.size() - 1);
    }

    /** The first of this lane's words of a row. */
    public static int word(int slice, Teams teams) {
        int word = slice * teams.across() * Teams.QUAD
                + (Grid.thread() & (teams.across() - 1)) * teams.run()
                - teams.lag();
        return teams.lag() > 0 && word < 0 ? word + teams.x().stride() : word;
    }

    /** Zeros, for this lane's columns. */
    public static float[] newSums(Teams teams) {
        return new float[teams.runs() * teams.run() * teams.x().density()];
    }

    /**
     * Adds one {@link Teams#round} of edges, which the members have looked up in turn and now share out by shuffles. Adding
     * each batch up apart keeps the rounding error of long rows low.
     *
     * @param starts where this member's rows start in x
     * @param factors theirs; none if all are 1
     * @param left the edges of this team that are still to add
     * @param mostLeft the most that any team of the warp has left
     */
    public static void add(
            float[] sums, float[] x, int word, int[] starts, float[] factors, int left, int mostLeft, Teams teams) {
        int way = member(teams) / teams.across();
        int first = Grid.thread() - member(teams) + way;
        int wanted = word < teams.words() ? left - way : 0;
        for (int batch = 0; batch < teams.round(); batch += Teams.BATCH * teams.ways()) {
            if (batch == 0 || batch < mostLeft) {
                float[][] words = new float[Teams.BATCH][teams.runs() * teams.run()];
                for (int i = 0; i < Teams.BATCH; i++) {
                    int edge = batch + i * teams.ways();
                    int start = Warp.shuffle(starts[edge / teams.size()], first + edge % teams.size());
                    load(words[i], x, start, word, wanted - edge, teams);
                }
                float[] part = teams.x().half() ? sums : newSums(teams);
                for (int i = 0; i < Teams.BATCH; i++) {
                    int edge = batch + i * teams.ways();
                    float factor = factors.length == 0
                            ? 1f
                            : Warp.shuffle(factors[edge / teams.size()], first + edge % teams.size());
                    addScaled(part, widen(words[i], teams), factor);
                }
                if (!teams.x().half()) {
                    addScaled(sums, part, 1f);
                }
            }
        }
    }

    /** Adds up the sums of a team's ways, and tells whether this lane is one of those that store them. */
    public static boolean join(float[] sums, int word, Teams teams) {
        for (int distance = teams.across(); distance < teams.size(); distance *= 2) {
            for (int i = 0; i < sums.length; i++) {
                sums[i] += Warp.shuffle(sums[i], Grid.thread() ^ distance);
            }
        }
        return Math.max(word - teams.words(), member(teams) - teams.across()) < 0;
    }

    /** This lane's columns of one row, and zeros past its end. */
    public static float[] row(float[] x, int row, int word, Teams teams) {
        float[] words = new float[teams.runs() * teams.run()];
        load(words, x, row * teams.x().stride(), word, teams.words() - word, teams);
        return widen(words, teams);
    }

    /** Into a row of a matrix of floats, which has no gaps. */
    public static void store(float[] matrix, int row, int word, float[] sums, Teams teams) {
        for (int done = 0; done < sums.length; done += teams.run()) {
            int column = word * teams.x().density() + (teams.x().half() ? done : done * teams.across());
            float[] run = new float[teams.run()];
            for (int i = 0; i < run.length; i++) {
                run[i] = sums[done + i];
            }
            Runs.store(matrix, row * teams.width() + column, run, teams.width() - column, teams.width());
        }
    }

    static void addScaled(float[] sums, float[] values, float factor) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] = Math.fma(values[i], factor, sums[i]);
        }
    }

    /** Loads nothing unless {@code left} is positive. */
    private static void load(float[] words, float[] x, int start, int word, int left, Teams teams) {
        for (int done = 0; done < words.length; done += teams.run()) {
            int at = word + done * teams.across();
            float[] run = new float[teams.run()];
            Memory.load(run, x, start + at, (done == 0 ? left : Math.min(left, teams.words() - at)) > 0);
            for (int i = 0; i < run.length; i++) {
                words[done + i] = run[i];
            }
        }
    }

    private static float[] widen(float[] words, Teams teams) {
        if (!teams.x().half()) {
            return words;
        }
        float[] values = newSums(teams);
        for (int i = 0; i < words.length; i++) {
            values[2 * i] = Halves.low(words[i]);
            values[2 * i + 1] = Halves.high(words[i]);
        }
        return values;
    }
}
