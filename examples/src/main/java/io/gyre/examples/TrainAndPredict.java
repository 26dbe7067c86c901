package io.gyre.examples;

import io.gyre.graph.Dataset;
import io.gyre.graph.Datasets;
import io.gyre.graph.LoadOptions;
import io.gyre.models.Model;
import io.gyre.models.Models;
import io.gyre.models.Predictions;
import io.gyre.models.TrainedModel;
import io.gyre.models.Trainer;
import io.gyre.runtime.Device;
import java.nio.file.Path;

/** Trains on the data set that the first argument names, saves to the second, and predicts from what was saved. */
public final class TrainAndPredict {
    private TrainAndPredict() {}

    public static void main(String[] arguments) {
        Path folder = Path.of(arguments[1]);
        try (Device device = Device.best()) {
            Dataset data = Datasets.open(arguments[0], LoadOptions.defaults());
            Model model = Models.sage().layers(3).hidden(64).build();
            TrainedModel trained = Trainer.on(device).epochs(50).fit(model, data);
            trained.save(folder);
            System.out.println(
                    trained.report().metric() + " " + trained.report().test());

            TrainedModel loaded = TrainedModel.load(folder);
            Dataset fresh = Datasets.open(arguments[0], loaded.loadOptions());
            Predictions predictions = loaded.predict(device, fresh);
            predictions.writeCsv(folder.resolve("predictions.csv"), fresh.ids());
        }
    }
}
