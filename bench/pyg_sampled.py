"""Times sampled training in PyTorch on a graph that `gyre bench epoch --dump DIR` wrote: python bench/pyg_sampled.py DIR/reddit

The model is 2-layer SAGE, 256 wide, at TF32 and without dropout, on batches of 1024 with fan-outs of 25 and 10. All data lie
on the GPU, and neighbours are drawn there, with replacement. `pyg` makes distinct sources for PyTorch Geometric's SAGEConv.
`tuned` keeps every shape fixed, gathers and averages in one kernel, and replays a whole step as a CUDA graph.
"""

import json
import sys

import numpy as np
import torch
import torch.nn.functional as F
from pyg import WIDTH, captured, median_millis
from torch_geometric.nn import SAGEConv

BATCH = 1024
FANOUTS = (25, 10)
TIMED_BATCHES = 30

offsets, sources, targets = (
    torch.from_numpy(np.fromfile(sys.argv[1] + ending, "<i4")).cuda() for ending in (".indptr", ".indices", ".targets")
)
features, classes = targets[:2].tolist()
labels = targets[2:].long()
degrees = offsets.diff().long()
x = torch.randn(len(degrees), features, device="cuda")


def draw(nodes, fanout):
    """A row of neighbours for each node. One that has none gets itself."""
    degree = degrees[nodes, None]
    places = torch.randint(1 << 30, (len(nodes), fanout), device="cuda") % degree.clamp(min=1) + offsets[nodes, None]
    return torch.where(degree > 0, sources[places.clamp_(max=len(sources) - 1)], nodes[:, None])


def pyg_logits(convs, nodes):
    hops = []
    for fanout in FANOUTS:
        count = len(nodes)
        nodes, rows = torch.unique(torch.cat([nodes, draw(nodes, fanout).flatten()]), return_inverse=True)
        hops.append((torch.stack([rows[count:], torch.arange(count * fanout, device="cuda") // fanout]), rows[:count]))
    h = x[nodes]
    h = convs[0]((h, h[hops[1][1]]), hops[1][0]).relu_()
    return convs[1]((h, h[hops[0][1]]), hops[0][0])


def tuned_logits(convs, seeds):
    def layer(conv, own, mean):
        return F.linear(own, conv.lin_r.weight, conv.lin_l.bias).addmm_(mean, conv.lin_l.weight.t())

    nodes = torch.cat([seeds, draw(seeds, FANOUTS[0]).flatten()])
    h = layer(convs[0], x[nodes], F.embedding_bag(draw(nodes, FANOUTS[1]), x, mode="mean")).relu_()
    own, reached = h.split([BATCH, BATCH * FANOUTS[0]])
    return layer(convs[1], own, reached.view(BATCH, FANOUTS[0], -1).mean(1))


def time_epoch(name, logits):
    train = (labels >= 0).nonzero().flatten()
    batches = train[torch.randperm(len(train), device="cuda")][: TIMED_BATCHES * BATCH].view(-1, BATCH)
    seeds = batches[0].clone()
    convs = torch.nn.ModuleList([SAGEConv(features, WIDTH), SAGEConv(WIDTH, classes)]).cuda()
    optimizer = torch.optim.Adam(convs.parameters(), lr=1e-3, fused=True, capturable=name == "tuned")
    loss = torch.zeros((), device="cuda")

    def step():
        optimizer.zero_grad()
        value = F.cross_entropy(logits(convs, seeds), labels[seeds])
        value.backward()
        optimizer.step()
        loss.copy_(value.detach())

    run = captured(step) if name == "tuned" else step

    def some_batches():
        for batch in batches:
            seeds.copy_(batch)
            run()

    run()
    first = loss.item()
    millis = median_millis(some_batches) / len(batches) * -(-len(train) // BATCH)
    if not loss.item() < first:
        sys.exit(f"{name} does not learn")
    print(json.dumps({"peer": name, "millis": millis}), flush=True)


torch.set_float32_matmul_precision("high")
time_epoch("pyg", pyg_logits)
time_epoch("tuned", tuned_logits)
