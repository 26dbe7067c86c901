"""Times PyTorch on the graphs that `gyre bench epoch --dump DIR` wrote: python bench/pyg.py DIR

An epoch is forward, backward and an Adam update of 3-layer SAGE, 256 wide, at TF32 and without dropout. `pyg` is
PyTorch Geometric's SAGEConv on a CSR matrix. `tuned` is the same function by hand: it aggregates the input once,
multiplies first where a layer narrows, and keeps the transpose. Each line of output is a JSON object.
"""

import json
import pathlib
import statistics
import sys

import numpy as np
import torch
import torch.nn.functional as F
from torch_geometric.nn import SAGEConv

WIDTH = 256


def median_millis(work):
    times = []
    for _ in range(9):
        start, end = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
        start.record()
        work()
        end.record()
        end.synchronize()
        times.append(start.elapsed_time(end))
    return statistics.median(times[2:])


def captured(step):
    warm_up = torch.cuda.Stream()
    warm_up.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(warm_up):
        for _ in range(3):
            step()
    torch.cuda.current_stream().wait_stream(warm_up)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        step()
    return graph.replay


class Aggregate(torch.autograd.Function):
    @staticmethod
    def forward(context, x, matrix, transpose):
        context.transpose = transpose
        return torch.sparse.mm(matrix, x)

    @staticmethod
    def backward(context, gradient):
        return torch.sparse.mm(context.transpose, gradient.contiguous()), None, None


def pyg_layer(offsets, sources):
    matrix = torch.sparse_csr_tensor(offsets, sources, torch.ones(len(sources), device="cuda"), (len(offsets) - 1,) * 2)
    return lambda conv, h: conv(h, matrix)


def tuned_layer(offsets, sources, x):
    """The graph is symmetric, so the transpose of its mean differs only in the values."""
    degrees = offsets.diff().long()
    share = 1 / degrees.clamp(min=1)
    mean, transpose = (
        torch.sparse_csr_tensor(offsets, sources, values, (len(x),) * 2)
        for values in (share.repeat_interleave(degrees), share[sources.long()])
    )
    x_mean = torch.sparse.mm(mean, x)

    def layer(conv, h):
        own = F.linear(h, conv.lin_r.weight, conv.lin_l.bias)
        if h is not x and conv.out_channels < conv.in_channels:
            return own.add_(Aggregate.apply(F.linear(h, conv.lin_l.weight), mean, transpose))
        return own.addmm_(x_mean if h is x else Aggregate.apply(h, mean, transpose), conv.lin_l.weight.t())

    return layer


def time_epochs(layer, x, targets, classes):
    torch.manual_seed(0)
    widths = [x.shape[1], WIDTH, WIDTH, classes]
    convs = torch.nn.ModuleList(SAGEConv(*pair) for pair in zip(widths, widths[1:])).cuda()
    optimizer = torch.optim.Adam(convs.parameters(), lr=1e-3, fused=True)
    train = (targets >= 0).nonzero().flatten()
    wanted = targets[train].long()
    losses = []

    def epoch():
        optimizer.zero_grad()
        h = x
        for conv in convs[:-1]:
            h = layer(conv, h).relu_()
        loss = F.cross_entropy(layer(convs[-1], h)[train], wanted)
        del h
        loss.backward()
        optimizer.step()
        losses.append(loss.detach())

    torch.cuda.reset_peak_memory_stats()
    resident = torch.cuda.memory_allocated()
    millis = median_millis(epoch)
    return {"millis": millis, "workingBytes": torch.cuda.max_memory_allocated() - resident, "loss": losses[1].item()}


def main(folder):
    torch.set_float32_matmul_precision("high")
    rows = torch.rand(232965, WIDTH, device="cuda")
    millis = min(median_millis(lambda: torch.topk(rows, 32, sorted=order)) for order in (True, False))
    print(json.dumps({"case": "232965x256:32", "peer": "torch.topk", "millis": millis}))
    for file in sorted(pathlib.Path(folder).glob("*.targets")):
        offsets, sources, targets = (
            torch.from_numpy(np.fromfile(file.with_suffix(ending), "<i4")).cuda()
            for ending in (".indptr", ".indices", ".targets")
        )
        features, classes = targets[:2].tolist()
        x = torch.randn(len(offsets) - 1, features, device="cuda")
        peers = {
            "tuned": lambda: tuned_layer(offsets, sources, x),
            "pyg-int32": lambda: pyg_layer(offsets, sources),
            "pyg-int64": lambda: pyg_layer(offsets.long(), sources.long()),
        }
        results = {name: time_epochs(make(), x, targets[2:], classes) for name, make in peers.items()}
        for name, result in results.items():
            if abs(result["loss"] / results["tuned"]["loss"] - 1) > 5e-3:
                sys.exit(f"{file.stem}: {name} and tuned disagree on the loss")
            print(json.dumps({"case": file.stem, "peer": name, **result}), flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
