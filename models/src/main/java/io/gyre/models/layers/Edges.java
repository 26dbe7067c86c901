package io.gyre.models.layers;

import io.gyre.models.tensor.Links;
import io.gyre.models.tensor.Tensor;
import java.util.function.UnaryOperator;

/** What a {@link Block} stands on. Forms are derived when they are first asked for. */
sealed interface Edges permits GraphEdges, View {
    int targets();

    UnaryOperator<Tensor> aggregation(Rule rule);

    /** A row for each target, with the edges' weights. */
    Links links();

    /** The transpose of the {@link #links}. */
    Links reversed();
}
