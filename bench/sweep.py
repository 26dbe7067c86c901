"""Times aggregation, training and prediction on graphs and widths that nothing was tuned to."""

import functools
import math
import pathlib

import numpy as np
import pyg_models
import pyg_samplers
from runner import table, where

WIDTHS = (7, 41, 100, 602, 1024)
MODELS = ("gcn", "sage", "gin", "gat")
FEATURES, CLASSES = 100, 12
ON_GPU = pyg_models.DEVICE == "cuda"

# Training runs its 200 epochs, or for so long. Far fewer epochs would time the JIT.
SECONDS = 8 if ON_GPU else 20

OPTIONS = ("--maxk 4", "--bits 2", "--sampler neighbor", "--sampler cluster")
OPTIONS += ("--precision fp32", "--precision half") if ON_GPU else ()

# The most values in a matrix with a row for each node. Wider cases are left out, or take a narrower width.
MOST_VALUES = 1 << (28 if ON_GPU else 27)


class Graph:
    """Its edges with random features and classes, in a file that both sides read."""

    def __init__(self, runner, name, make_edges, directed=False):
        self.name, self.file = name, runner.folder / f"{name}.npz"
        self.options = ["--data", self.file] + ["--directed"] * directed
        if not self.file.exists():
            edges = np.asarray(make_edges(), np.int64)
            nodes = int(edges.max()) + 1
            pairs = np.unique(edges[0] * nodes + edges[1] if directed else edges * nodes + edges[::-1])
            random = np.random.default_rng(0)
            part = random.integers(0, 5, nodes)
            np.savez(
                self.file,
                edges=np.stack(np.divmod(pairs, nodes), 1),
                node_features=random.standard_normal((nodes, FEATURES), np.float32),
                node_labels=random.integers(0, CLASSES, nodes),
                train_masks=part < 3,
                val_masks=part == 3,
                test_masks=part == 4,
            )
        self.arrays = np.load(self.file)
        self.edges, self.nodes = self.arrays["edges"].T, len(self.arrays["node_labels"])

    def widths(self, model=None):
        edges = self.edges.shape[1] if model == "gat" else 0
        return [w for w in WIDTHS if self.nodes * w <= MOST_VALUES and edges * w <= pyg_models.MOST_MESSAGES]


def edges_of(runner, data):
    stem = runner.folder / pathlib.Path(data).name
    runner.gyre(f"convert-{stem.name}", "convert --to indptr --overwrite --data", data, "--out", stem)
    offsets, sources = (np.fromfile(f"{stem}.{ending}", "<i4") for ending in ("indptr", "indices"))
    return sources, np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))


def graphs(runner, own):
    def mesh():
        grid = np.arange(500 * 500).reshape(500, 500)
        return np.r_[grid[:, :-1].ravel(), grid[:-1].ravel()], np.r_[grid[:, 1:].ravel(), grid[1:].ravel()]

    def citations():
        citing = np.repeat(np.arange(1, 100_000), 10)
        return citing, citing * np.random.default_rng(0).random(len(citing)) ** 3

    for data in own:
        yield Graph(runner, pathlib.Path(data).name, functools.partial(edges_of, runner, data))
    yield Graph(runner, "random", lambda: np.random.default_rng(0).integers(0, 100_000, (2, 1_000_000)))
    yield Graph(runner, "mesh", mesh)
    yield Graph(runner, "star", lambda: (np.zeros(1_000_000), np.arange(1, 1_000_001)))
    yield Graph(runner, "directed", citations, directed=True)


def aggregation(runner, everyone, device):
    """How much faster Gyre is than cuSPARSE, or than PyTorch on a CPU."""
    lines = {graph.name: [] for graph in everyone}
    for graph in everyone:
        for width in graph.widths():
            name = f"spmm-{graph.name}-{width}"
            words = f"spmm --width {width} --device {device}" + " --variant warp" * ON_GPU
            rows = runner.bench(f"{name}-{device}", words, *graph.options)
            (row,) = where(rows, variant="narrow") or rows
            peer = row["peerMicros"] / 1e3
            if not ON_GPU:
                measure = functools.partial(pyg_models.product_millis, graph.edges, graph.nodes, width)
                peer = runner.once(f"{name}-torch", lambda: [{"millis": measure()}])[0]["millis"]
            lines[graph.name].append(peer / (row["micros"] / 1e3))
    padded = ([name, *line, *[""] * (len(WIDTHS) - len(line))] for name, line in lines.items())
    return table([f"Speedup on `{device}`, at width", *map(str, WIDTHS)], *padded)


def peer_sampler(runner, graph, options):
    """For clusters, PyG gets the parts that Gyre trains on."""
    if options != "--sampler cluster":
        return pyg_samplers.Neighbours if options == "--sampler neighbor" else None
    file = runner.folder / f"{graph.name}-parts.csv"
    runner.gyre(f"parts-{graph.name}", f"partition --parts {np.clip(graph.nodes // 256, 1, 1500)}", *graph.options, "--out", file)
    return functools.partial(pyg_samplers.Clusters, np.loadtxt(file, np.int64, delimiter=",", skiprows=1, usecols=1))


def job(runner, graph, model, turn, options, device):
    """A case takes the widths in turn, so that all meet all in few runs."""
    width = graph.widths(model)[turn % len(graph.widths(model))]
    name = f"{graph.name}-{model}-{width}"
    own = f"{name}{options.replace(' ', '')}-{device}"
    folder = runner.folder / own
    words = f"train --model {model} --hidden {width} --time-limit {SECONDS} --lr 0.001 {options} --device {device} --overwrite"
    trained = runner.gyre(f"train-{own}", words, *graph.options, "--out", folder)[-1]
    words = f"predict --device {device}"
    predicted = runner.gyre(f"predict-{own}", words, *graph.options[:2], "--from", folder, "--out", f"{folder}.csv")[-1]
    if not math.isfinite(trained["loss"]):
        raise RuntimeError(f"{own} does not train")

    def measure():
        x, labels, train = (graph.arrays[key] for key in ("node_features", "node_labels", "train_masks"))
        return [{"millis": pyg_models.epoch_millis(model, width, x, graph.edges, labels, train.nonzero()[0], sampler)}]

    sampler = peer_sampler(runner, graph, options)
    peer = runner.once(f"pyg-{name}{options.replace(' ', '') if sampler else ''}", measure)[0]["millis"]
    ours = trained["epochMillis"]
    case = f"{graph.name}, {model}, {width}" + (f", `{options}`" if options else "")
    return [case, ours, peer, peer / ours, trained["wallSeconds"] - trained["epochs"] * ours / 1e3, predicted["wallSeconds"]]


def training(runner, everyone, device):
    lines = []
    for place, graph in enumerate(everyone):
        lines += [job(runner, graph, model, place + turn, "", device) for turn, model in enumerate(MODELS)]
        for turn in (2 * place, 2 * place + 1):
            lines.append(job(runner, graph, MODELS[turn % 3], place + turn % 3, OPTIONS[turn % len(OPTIONS)], device))
    return table([f"Graph, model and width, on `{device}`", "Epoch, ms", "PyG", "Ratio", "Rest of `train`, s", "`predict`, s"], *lines)


def tables(runner, own, device):
    everyone = list(graphs(runner, own))
    yield f"sweep-spmm-{device}", aggregation(runner, everyone, device)
    yield f"sweep-train-{device}", training(runner, everyone, device)
