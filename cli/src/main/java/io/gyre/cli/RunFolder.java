package io.gyre.cli;

import io.gyre.graph.InputException;
import io.gyre.models.Checkpoints;
import io.gyre.models.TrainedModel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The folder of a training run, and what may become of an earlier run in it. */
final class RunFolder {
    private static final String HISTORY = "history.csv";
    private static final String PLOT = "history.png";

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Where to save the model, its history and its checkpoint.")
    Optional<Path> out;

    @Option(names = "--overwrite", description = "Replace a run that is in that folder.")
    boolean overwrite;

    @Option(
            names = "--resume",
            description = "Go on from that folder's checkpoint, if it has one, with the same data and options.")
    boolean resume;

    @Option(
            names = "--checkpoint-every",
            paramLabel = "SECONDS",
            description = "The time between checkpoints; 0 for every epoch (default: 10).")
    Optional<Integer> seconds;

    /** Refuses a folder whose files training would not be allowed to replace. */
    Optional<Checkpoints> checkpoints() {
        if (out.isEmpty() && (resume || seconds.isPresent())) {
            throw new InputException("--resume and --checkpoint-every need --out, the folder of the run");
        }
        return out.map(folder -> {
            Checkpoints checkpoints = Checkpoints.in(
                    folder,
                    resume
                            ? Checkpoints.Start.RESUME
                            : overwrite ? Checkpoints.Start.REPLACE : Checkpoints.Start.FRESH);
            Outputs.checkFolder(folder);
            boolean begun = Files.exists(checkpoints.file());
            if (!overwrite && !resume && begun) {
                throw new InputException(
                        folder + ": holds a run already (choose another --out, or add --resume or --overwrite)");
            }
            if (!overwrite && !begun) {
                Outputs.checkAbsent(Stream.concat(
                        TrainedModel.files(folder).stream(),
                        Stream.of(HISTORY, PLOT).map(folder::resolve)));
            }
            return seconds.map(Duration::ofSeconds).map(checkpoints::every).orElse(checkpoints);
        });
    }

    void save(TrainedModel trained, Console console) {
        if (out.isEmpty()) {
            console.note("The model is not saved: --out DIR would keep it.");
            return;
        }
        Path folder = out.get();
        if (overwrite || resume) {
            trained.saveOver(folder);
        } else {
            trained.save(folder);
        }
        trained.report().writeCsv(folder.resolve(HISTORY));
        if (!trained.report().writePlot(folder.resolve(PLOT))) {
            console.note("The history is not plotted: this host cannot draw text (install fontconfig and a font).");
        }
        console.note("The model and its history are in " + folder + ".");
    }
}
