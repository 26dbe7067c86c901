package io.gyre.models;

import io.gyre.kernels.Engine;
import io.gyre.kernels.loss.AddLoss;
import io.gyre.kernels.loss.PickTargets;
import io.gyre.kernels.sampling.NextBatch;
import io.gyre.models.batches.Capacity;
import io.gyre.models.batches.Hops;
import io.gyre.models.batches.RowCache;
import io.gyre.models.layers.Block;
import io.gyre.models.layers.Wiring;
import io.gyre.models.tensor.Tensor;
import io.gyre.models.tensor.Tracer;
import io.gyre.models.tensor.Tracer.Trace;
import io.gyre.runtime.Buffer;
import io.gyre.runtime.Buffer.Element;
import io.gyre.runtime.Device;
import io.gyre.runtime.HostRows;
import io.gyre.runtime.Program;
import io.gyre.runtime.TaskGraph;
import io.gyre.runtime.Transfer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The task graphs of sampled training at one capacity. A batch goes through phases, and each may lag some rounds behind the
 * first, so that it overlaps the phases of other batches. Every batch in flight has buffers and graphs of its own.
 */
final class SampledGraphs {
    /** Lanes: see {@link TaskGraph}. */
    private static final int YIELDING = 1;

    private static final int EAGER = 2;

    /** One replica's place in a job. Without an exchange it is the only one. */
    record Seat(SampledSetup setup, int replica, Optional<Exchange> exchange) {
        Engine engine() {
            return setup.engines().get(replica);
        }

        /** The replicas from this one on that use its device. */
        long tenants() {
            return setup.engines().stream()
                    .skip(replica)
                    .filter(other -> other.device().equals(engine().device()))
                    .count();
        }
    }

    /** How many rounds each phase lags behind sampling. */
    private record Lags(int transfer, int step) {}

    private record Phase(TaskGraph graph, int lag) {}

    /** @param phases in the order in which a round starts them */
    private record Flight(Hops hops, List<Phase> phases) {}

    /** See {@link NextBatch}. */
    final Buffer cursor = Buffer.state(Element.INT, 2);

    /** See {@link AddLoss}. */
    final Buffer loss = Buffer.state(Element.FLOAT, 2);

    final Tracer tracer;
    final Optional<RowCache> cache;

    final Optional<Exchange.Graphs> closing;
    private final SampledSetup setup;
    private final Optional<Exchange> exchange;
    private final Buffer seeds;
    private final Buffer order;
    private final Lags lags;
    private final Buffer targets;
    private final List<Flight> flights = new ArrayList<>();

    /** @param cached the rows of a cache for features on the host; empty if they lie on the device */
    SampledGraphs(Seat seat, Capacity capacity, OptionalInt cached) {
        setup = seat.setup;
        exchange = seat.exchange;
        Device device = seat.engine().device();
        tracer = new Tracer(seat.engine().planner());
        seeds = Buffer.state(
                Element.INT, (long) setup.dealer().batches() * setup.dealer().batchSize());
        order = Buffer.state(Element.INT, setup.dealer().batches());
        targets = Loss.targets(
                setup.data().labels(),
                setup.data().graph().nodes(),
                setup.split().train());
        lags = switch (setup.samplesOnDevice() ? setup.store().pipeline(device) : FeatureStore.Pipeline.NONE) {
            case NONE -> new Lags(0, 0);
            case SAMPLING -> new Lags(1, 1);
            case ALL -> new Lags(1, 2);
        };
        boolean merges = cached.isPresent() || setup.transformsSources() || !setup.samplesOnDevice();
        cache = cached.stream()
                .mapToObj(rows -> {
                    HostRows host = setup.input().onHost();
                    Transfer transfer = setup.store()
                            .transfer(
                                    device,
                                    host.rows()
                                            * host.rowBytes()
                                            * setup.engines().size());
                    return new RowCache(
                            host,
                            transfer,
                            rows,
                            capacity.rows(capacity.hops().size()),
                            setup.store().match(),
                            lags.step > lags.transfer);
                })
                .findAny();
        while (flights.size() <= lags.step) {
            flights.add(trace(new Hops(merges ? capacity : capacity.unmerged()), merges));
        }
        closing = exchange.map(used -> used.trace(tracer, seat.replica == 0, loss));
    }

    private Flight trace(Hops hops, boolean merges) {
        // A kernel that waits for the bus goes first, as it leaves the GPU to others. One that fills the GPU goes last.
        boolean apart = lags.step > lags.transfer;
        int samplingLane = lags.step == 0 ? 0 : apart && cache.isEmpty() ? EAGER : YIELDING;
        Trace sampling = tracer.begin("sample", samplingLane);
        Trace bringing = tracer.begin("transfer", !apart ? 0 : cache.isEmpty() ? YIELDING : EAGER);
        Trace stepping = tracer.begin("step");
        Buffer overflow = Buffer.state(Element.INT, 1);
        List<Block> blocks = setup.samplesOnDevice()
                ? sample(sampling, hops, merges, overflow)
                : hops.layers().stream().map(Block::of).toList();
        List<Phase> phases = new ArrayList<>(List.of(new Phase(sampling.end(), 0)));
        TaskGraph transfer;
        if (cache.isPresent()) {
            RowCache.Claim claim = cache.get().claim(hops.nodes());
            Trace locating = tracer.begin("locate", samplingLane);
            locating.add(claim.locate());
            phases.add(new Phase(locating.end(), 0));
            step(stepping, blocks, claim.features(), hops, overflow);
            transfer = cache.get().transfer(bringing, claim);
        } else {
            if (apart) {
                stepping.follow(bringing);
            }
            step(stepping, blocks, setup.input().rows(hops.nodes()), hops, overflow);
            transfer = bringing.end();
        }
        // A transfer may keep the host busy, so a step that need not wait for it starts first.
        List<Phase> last = List.of(new Phase(transfer, lags.transfer), new Phase(stepping.end(), lags.step));
        phases.addAll(apart ? last.reversed() : last);
        return new Flight(hops, phases);
    }

    private List<Block> sample(Trace trace, Hops hops, boolean merges, Buffer overflow) {
        Block whole = setup.input().block();
        Buffer random = Buffer.scratch(Element.INT, 2);
        trace.add(new NextBatch(cursor, order, seeds, setup.dealer().batchSize(), random, hops.nodes(), overflow));
        List<Wiring> layers = hops.sample(trace, whole.links().matrix(), setup.fanouts(), merges, random, overflow);
        int largest = setup.data().graph().largestDegree();
        return IntStream.range(0, layers.size())
                .mapToObj(layer -> whole.sample(
                        layers.get(layer), setup.fanouts().reversed().get(layer).kept(largest)))
                .toList();
    }

    private void step(Trace trace, List<Block> blocks, Tensor features, Hops hops, Buffer overflow) {
        int columns = targets.length() / setup.data().graph().nodes();
        Buffer wanted = Buffer.scratch(targets.element(), (long) setup.dealer().batchSize() * columns);
        Function<Buffer, Loss> forward = random -> {
            trace.add(new PickTargets(
                    targets,
                    setup.samplesOnDevice() ? hops.nodes() : hops.loadedSeeds(),
                    setup.dealer().batchSize(),
                    columns,
                    wanted));
            Tensor logits = Forward.trainingLogits(
                    setup.description().model(), setup.network(), blocks, features, random, hops.nodes());
            return Loss.trace(trace, logits, wanted, setup.seedWeight(), setup.classWeights());
        };
        exchange.ifPresentOrElse(
                used -> used.propose(trace, overflow, forward),
                () -> trace.add(new AddLoss(
                        setup.optimizer().step(trace, overflow, forward),
                        setup.optimizer().halted(),
                        loss)));
    }

    /** Clears the loss, and makes sampling go on from a place in an epoch's order. */
    void start(Program program, Deal deal, int[] batches, int from) {
        program.write(loss, new float[2]);
        if (setup.samplesOnDevice()) {
            program.write(seeds, deal.nodes());
            program.write(order, batches);
            program.write(cursor, new int[] {from, deal.seed()});
        }
    }

    /** The buffers that a batch from the host fills. */
    Hops hops() {
        return flights.getFirst().hops;
    }

    /** What samples the next batch into {@link #hops}. */
    TaskGraph sampling() {
        return flights.getFirst().phases.getFirst().graph;
    }

    /** The rounds that so many batches take. */
    int rounds(int batches) {
        return batches + lags.step;
    }

    List<TaskGraph> round(int round, int batches) {
        List<TaskGraph> graphs = new ArrayList<>();
        for (int phase = 0; phase < flights.getFirst().phases.size(); phase++) {
            int batch = round - flights.getFirst().phases.get(phase).lag;
            if (batch >= 0 && batch < batches) {
                graphs.add(flights.get(batch % flights.size()).phases.get(phase).graph);
            }
        }
        return graphs;
    }
}
