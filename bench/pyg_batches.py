"""Times PyTorch Geometric on the batches that `gyre bench quantized-epoch --dump DIR` wrote: python bench/pyg_batches.py DIR

A pass runs 3-layer GCN, 16 wide, or GIN, 64 wide, over all batches, at TF32. The batches lie on the GPU, and GCN's are
normalised beforehand. `pyg` launches each kernel from Python; `pyg-graph` replays the whole pass as one CUDA graph.
"""

import json
import pathlib
import sys

import numpy as np
import torch
from pyg import captured, median_millis
from torch_geometric.nn import GCN, GIN
from torch_geometric.nn.conv.gcn_conv import gcn_norm


def read(file):
    """Returns the numbers of features and classes, and each batch's features and edges."""
    words = torch.from_numpy(np.fromfile(file, "<i4")).long()
    features, classes = words[:2].tolist()
    words, batches = words[2:], []
    while len(words):
        rows = int(words[0])
        offsets = words[1 : rows + 2]
        sources, words = words[rows + 2 : rows + 2 + int(offsets[-1])], words[rows + 2 + int(offsets[-1]) :]
        edges = torch.stack([sources, torch.arange(rows).repeat_interleave(offsets.diff())])
        batches.append((torch.randn(rows, features, device="cuda"), edges.cuda()))
    return features, classes, batches


def time_passes(case, model, batches):
    outputs = []

    def forward():
        outputs[:] = [model(*batch) for batch in batches]

    print(json.dumps({"case": case, "peer": "pyg", "millis": median_millis(forward)}))
    expected = torch.cat(outputs)
    millis = median_millis(captured(forward))
    if not (torch.cat(outputs) - expected).abs().max() <= 1e-2 * expected.abs().max():
        sys.exit(f"{case}: the CUDA graph gives other logits")
    print(json.dumps({"case": case, "peer": "pyg-graph", "millis": millis}), flush=True)


torch.set_float32_matmul_precision("high")
torch.set_grad_enabled(False)
for file in sorted(pathlib.Path(sys.argv[1]).glob("*.batches")):
    features, classes, batches = read(file)
    normalised = [(x, *gcn_norm(edges, num_nodes=len(x))) for x, edges in batches]
    time_passes(f"gcn:{file.stem}", GCN(features, 16, 3, classes, normalize=False).cuda().eval(), normalised)
    time_passes(f"gin:{file.stem}", GIN(features, 64, 3, classes).cuda().eval(), batches)
