"""The figures that the README and the docs lead with. Each function measures one topic, and yields its tables by name."""

import os
from statistics import geometric_mean

import numpy as np
import pyg_models
from runner import millis, number, ratios, table, where

SHAPES = ("arxiv", "reddit", "products")
GRAPHS = [f"`synthetic:{shape}`" for shape in SHAPES]
HAS_TORNADO = bool(os.environ.get("TORNADOVM_HOME"))


def times(values):
    """Such as "1.8x, 2.1x and 2.4x"."""
    *first, last = (f"{value:.0f}x" if value >= 10 else f"{value:.1f}x" for value in values)
    return f"{', '.join(first)} and {last}" if first else last


def aggregation(runner, _, claims):
    full = runner.bench("spmm", "spmm --reorder --variant warp")
    half = runner.bench("spmm-half", "spmm --reorder --variant half --precision half")
    given, ordered = millis(full, "peerMicros"), millis(full, "reorderedPeerMicros")
    converted = [(row["micros"] + row["conversionMicros"]) / 1e3 for row in half]

    def line(name, own):
        return [name, *own, geometric_mean(ratios(given, own))]

    yield "spmm", table(
        ["", *GRAPHS, "Geometric mean of the ratios"],
        ["cuSPARSE, nodes as given", *given, ""],
        line("Gyre at fp32, in its order", millis(full)),
        ["cuSPARSE, in Gyre's order", *ordered, geometric_mean(ratios(ordered, millis(full)))],
        line("Gyre at half, in its order", millis(half)),
        line("The same, after converting a 32-bit input", converted),
        ["Reordering, once, on the host", *(row["reorderMillis"] for row in full), ""],
    )
    work = "Aggregation at width 256 on those graphs, at fp32, after Gyre's reordering"
    claims[work] = f"{times(ratios(given, millis(full)))} cuSPARSE on the nodes as given"


def maxk(runner, _, claims):
    def pairs(name, options):
        """For each graph, and in it for each k: the forward row and the backward one."""
        rows = runner.bench(name, "maxk --shape reddit,products --reorder " + options)
        found = list(zip(rows[::2], rows[1::2], strict=True))
        return found[: len(found) // 2], found[len(found) // 2 :]

    def ratio(pair, peer="peerMicros"):
        return sum(millis(pair, peer)) / sum(millis(pair))

    def line(name, *graphs):
        return [name, *(cell for pair in graphs for cell in (" + ".join(map(number, millis(pair))), ratio(pair)))]

    reddit, products = pairs("maxk", "--maxk 8,16,32,64")
    lines = [line(f"k = {k}", *graphs) for k, *graphs in zip((8, 16, 32, 64), reddit, products, strict=True)]
    means = [geometric_mean(ratio(pair, peer) for pair in reddit + products) for peer in ("peerMicros", "reorderedPeerMicros")]
    lines.append(["Geometric mean of those eight", "", "", "", means[0]])
    lines.append(["&emsp;if cuSPARSE gets Gyre's order too", "", "", "", means[1]])
    for option in ["--deterministic"] + ["--device tornado"] * HAS_TORNADO:
        (reddit,), (products,) = pairs("maxk" + option.replace(" ", "-"), "--maxk 32 " + option)
        lines.append(line(f"k = 32, `{option}`", reddit, products))
    yield "maxk", table(["", GRAPHS[1], "Ratio", GRAPHS[2], "Ratio"], *lines)
    claims["MaxK aggregation, forward and backward, at k = 8 to 64, likewise"] = f"{times(means[:1])} cuSPARSE"


def dense(runner, *_):
    rows = runner.bench("dense", "dense --variant tensor-core")
    lines = ([f"`{row['case']}`", row["micros"], row["peerMicros"]] for row in rows)
    yield "dense", table(["M x N x K", "Gyre, µs", "cuBLAS, µs"], *lines)


def bit_products(runner, _, claims):
    def means(rows):
        return [geometric_mean(ratios(millis(rows[bits:-1:4], "peerMicros"), millis(rows[bits:-1:4]))) for bits in range(4)]

    # Four widths for each shape, and last the smallest launch.
    rows = runner.bench("bitgemm", "bitgemm")
    lines = [
        [", ".join(rows[at]["case"].split("x")[:2]), rows[at]["peerMicros"], *(row["micros"] for row in rows[at : at + 4])]
        for at in range(0, len(rows) - 1, 4)
    ]
    lines.append(["Geometric mean of the ratios", "", *means(rows)])
    claims["QGTC's nine bit products at 1, 2, 4 and 8 bits"] = f"{times(means(rows))} cuBLAS int8"
    if HAS_TORNADO:
        rows = runner.bench("bitgemm-tornado", "bitgemm --device tornado")
        lines.append(["The same on `tornado`", "", *means(rows)])
        for device, key in (("cuda", "peerMicros"), ("tornado", "micros")):
            lines.append([f"The smallest launch on `{device}`", "", rows[-1][key], "", "", ""])
    yield "bitgemm", table(["M, N", "cuBLAS int8", "B = 1", "2", "4", "8"], *lines)

    *small, large = runner.bench("adjacency-size", "adjacency-size")
    gains = ratios(millis(small, "peerMicros"), millis(small))
    yield "adjacency-size", table(
        ["M, N", "Gyre, µs", "cuBLAS int8, µs", "Ratio"],
        ["1024 to 4096, 128 to 1024", "", "", f"{min(gains):.1f} to {max(gains):.1f}"],
        ["16384, 1024", large["micros"], large["peerMicros"], large["peerMicros"] / large["micros"]],
    )

    rows = runner.bench("zero-tiles", "zero-tiles")
    yield "zero-tiles", table(
        ["Tiles of zeros", "0%", "60%", "75%", "90%", "99%", "cuBLAS int8"],
        *([f"B = {bits}, µs", *(row["micros"] for row in part), part[0]["peerMicros"]] for bits, part in ((1, rows[:5]), (4, rows[5:]))),
    )


def quantized_passes(runner, options, _):
    rows, folder = runner.bench_and_dump("quantized-epoch", "quantized-epoch --shape arxiv --data", options.artist)
    peers = {(row["case"], row["peer"]): row["millis"] for row in runner.peer("pyg_batches", folder)}
    resident, transfers = where(rows, variant="resident"), where(rows, variant="transfers")
    cases = [f"{model}:{graph}" for graph in ("arxiv", options.artist.name) for model in ("gcn", "gin")]
    yield "quantized-epoch", table(
        ["", "arxiv, GCN", "arxiv, GIN", "artist, GCN", "artist, GIN"],
        ["2 bits, batches on the device", *millis(resident)],
        ["floats", *millis(resident, "peerMicros")],
        ["Ratio", *ratios(millis(resident, "peerMicros"), millis(resident))],
        ["Tiles skipped", *(f"{row['skippedTiles']:.0%}" for row in resident)],
        ["2 bits, with the tiles of zeros too", *millis(where(rows, variant="all-tiles"))],
        ["2 bits, with all edges as lists", *millis(where(rows, variant="no-tiles"))],
        ["2 bits, with transfers both ways", *millis(transfers)],
        ["floats, with transfers", *millis(transfers, "peerMicros")],
        ["PyG", *(peers[case, "pyg"] for case in cases)],
        ["PyG, as one CUDA graph", *(peers[case, "pyg-graph"] for case in cases)],
    )


def pubmed(runner, options, claims):
    def measure():
        def read(name, kind):
            return np.loadtxt(options.pubmed / f"{name}.csv.gz", delimiter=",", dtype=kind)

        x, edges = read("raw/node-feat", np.float32), read("raw/edge", np.int64).T
        edges = np.unique(np.c_[edges, edges[::-1]], axis=1)
        labels, train = read("raw/node-label", np.int64), read("split/public/train", np.int64)
        return [{"millis": pyg_models.epoch_millis("gcn", 64, x / x.sum(1, keepdims=True), edges, labels, train)}]

    peer = runner.once("pyg-pubmed", measure)[0]["millis"]
    lines = []
    for device in ["cuda"] + ["tornado"] * HAS_TORNADO:
        rows = runner.gyre(f"pubmed-{device}", f"train --scale rows --device {device} --data", options.pubmed)
        lines.append([f"`{device}`", rows[-1]["epochMillis"], peer, peer / rows[-1]["epochMillis"]])
    yield "pubmed", table(["2-layer GCN on Pubmed", "Gyre, ms", "PyG, ms", "Ratio"], *lines)
    claims["An epoch of 2-layer GCN on Pubmed"] = f"{times(lines[0][-1:])} PyTorch Geometric"


def dump_graphs(runner):
    return runner.bench_and_dump("epoch", "epoch --reorder")


def epochs(runner, _, claims):
    rows, folder = dump_graphs(runner)
    topk, *peers = runner.peer("pyg", folder)
    tuned = [where(peers, case=shape, peer="tuned")[0]["millis"] for shape in SHAPES]
    pyg = [min((row for row in where(peers, case=shape) if row["peer"] != "tuned"), key=lambda row: row["millis"]) for shape in SHAPES]
    relu, given = rows[::2], millis(rows[::2], "peerMicros")
    # A job of 200 epochs does not repay reordering the smallest.
    default = given[:1] + millis(relu)[1:]
    gains = ratios([row["millis"] for row in pyg], default)
    yield "epoch", table(
        ["", *GRAPHS, "Geometric mean"],
        ["PyG", *(row["millis"] for row in pyg), ""],
        ["tuned PyTorch", *tuned, ""],
        ["Gyre, nodes as given", *given, ""],
        ["Gyre, reordered", *millis(relu), ""],
        ["Gyre, reordered, `--maxk 32`", *millis(rows[1::2]), ""],
        ["The default's ratio to PyG", *gains, geometric_mean(gains)],
        ["The default's ratio to tuned PyTorch", *ratios(tuned, default), geometric_mean(ratios(tuned, default))],
        ["PyG's working memory, without its inputs, GB", *(f"{row['workingBytes'] / 1e9:.1f}" for row in pyg), ""],
        ["Gyre's buffers, with its inputs, GB", *(f"{row['deviceBytes'] / 1e9:.1f}" for row in relu), ""],
    )
    work = "An epoch of 3-layer SAGE on graphs the size of arxiv, Reddit and products"
    claims[work] = f"{times(gains)} PyTorch Geometric, and {times(ratios(tuned, default))} PyTorch tuned by hand"

    ours = millis(runner.bench("topk", "topk --variant warp"))[0]
    yield "topk", table(["Gyre, ms", "`torch.topk`, ms", "Ratio"], [ours, topk["millis"], topk["millis"] / ours])


def sampled_epochs(runner, _, claims):
    words = "sampled-epoch --shape reddit --model sage --width 256 --batch-size 1024 --fanout 25,10"
    ours = {row["variant"]: row["micros"] / 1e3 for row in runner.bench("sampled-epoch", words)}
    pyg, tuned = (row["millis"] for row in runner.peer("pyg_sampled", dump_graphs(runner)[1] / "reddit"))
    lines = {
        "PyG": pyg,
        "tuned PyTorch, as a CUDA graph": tuned,
        "Gyre": ours["default"],
        "&emsp;without the pipeline": ours["no-pipeline"],
        "&emsp;without Memory-Aware aggregation": ours["no-memory-aware"],
        "&emsp;without Fused-Map": ours["no-fused-map"],
    }
    yield "sampled-epoch", table(["", "ms", "Times Gyre's"], *([name, ms, ms / ours["default"]] for name, ms in lines.items()))
    claims["A sampled epoch of 2-layer SAGE at the size of Reddit"] = (
        f"{times([pyg / ours['default']])} PyTorch Geometric, and {times([tuned / ours['default']])} PyTorch tuned by hand"
    )

    names = {
        "extract": "extract-and-load, without a pipeline",
        "+cache": "plus a cache of a tenth of the rows",
        "+zero-copy": "plus zero-copy",
        "+match": "plus Match",
        "default": "plus the pipeline: the default",
        "+reorder": "&emsp;with `--match-window 25`",
        "hybrid": "&emsp;with hybrid transfer",
        "no-match": "&emsp;without Match",
        "no-memory-aware": "&emsp;without Memory-Aware aggregation",
        "no-fused-map": "&emsp;without Fused-Map",
    }
    rows = runner.bench("host-features", "sampled-epoch --cache 0.1")
    yield "host-features", table(
        ["", "ms", "Ratio", "GB fetched"],
        *([names[row["variant"]], row["micros"] / 1e3, row["peerMicros"] / row["micros"], row["fetchedBytes"] / 1e9] for row in rows),
    )


def tables(runner, options):
    claims = {}
    for topic in (pubmed, epochs, sampled_epochs, aggregation, maxk, bit_products, quantized_passes, dense):
        yield from topic(runner, options, claims)
    lines = (f"| {work} | {claim} |" for work, claim in claims.items())
    yield "headlines", "\n".join([f"| Work, on one {' or '.join(sorted(runner.cards))} | Faster by |", "|---|---|", *lines])
