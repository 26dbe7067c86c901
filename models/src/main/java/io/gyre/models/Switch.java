package io.gyre.models;

import io.gyre.graph.InputException;
import java.util.List;

/** When training goes on to the next entry of a list of batch sizes or sampling rates. It does so between epochs. */
public sealed interface Switch {
    /** How often it has done so after these epochs of a run. */
    int count(List<Epoch> history);

    /** Each time that the epochs, without their evaluation, have taken so long. */
    record Seconds(double seconds) implements Switch {
        public Seconds {
            InputException.require(seconds > 0, "--switch-seconds", seconds, "a number above 0");
        }

        @Override
        public int count(List<Epoch> history) {
            return (int) (history.stream().mapToDouble(Epoch::millis).sum() / 1e3 / seconds);
        }
    }

    /** After every so many epochs. */
    record Epochs(int epochs) implements Switch {
        public Epochs {
            InputException.require(epochs >= 1, "--switch-epochs", epochs, "1 or more");
        }

        @Override
        public int count(List<Epoch> history) {
            return history.size() / epochs;
        }
    }

    /** Once so many epochs in a row, since the last switch, have brought no new best validation score. */
    record Plateau(int epochs) implements Switch {
        public Plateau {
            InputException.require(epochs >= 1, "--switch-plateau", epochs, "1 or more");
        }

        @Override
        public int count(List<Epoch> history) {
            double best = Double.NEGATIVE_INFINITY;
            int flat = 0;
            int switches = 0;
            for (Epoch epoch : history) {
                flat = epoch.valid() <= best ? flat + 1 : 0;
                best = Math.max(best, epoch.valid());
                switches += flat / epochs;
                flat %= epochs;
            }
            return switches;
        }
    }
}
