"""Times PyTorch Geometric's own models, on the GPU if there is one."""

import math
import statistics
import time

import torch
import torch.nn.functional as F
from torch_geometric.nn import GAT, GCN, GIN, GraphSAGE
from torch_geometric.utils import to_torch_csr_tensor

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"

# The most values in a matrix with a row for each edge, as PyG makes from an edge list.
MOST_MESSAGES = 1 << (31 if DEVICE == "cuda" else 28)


def wall_millis(work):
    """The median by the host's clock, as Gyre's epochs are timed: of 50 calls, or of fewer if they are slow."""
    times = []
    while len(times) < 3 or (len(times) < 50 and sum(times[1:]) < 1e3):
        start = time.perf_counter()
        work()
        if DEVICE == "cuda":
            torch.cuda.synchronize()
        times.append(1e3 * (time.perf_counter() - start))
    return statistics.median(times[1:])


def rows_by_target(edges, nodes):
    return to_torch_csr_tensor(edges.flip(0), size=(nodes, nodes))


def product_millis(edges, nodes, width):
    matrix = rows_by_target(torch.as_tensor(edges, device=DEVICE), nodes)
    x = torch.randn(nodes, width, device=DEVICE)
    return wall_millis(lambda: torch.sparse.mm(matrix, x))


def epoch_millis(kind, width, x, edges, labels, train, sampler=None):
    """Two layers with Gyre's defaults. A whole graph is the faster of an edge list and compressed rows."""
    torch.set_float32_matmul_precision("high" if DEVICE == "cuda" else "highest")
    x, edges, labels, train = (torch.as_tensor(array, device=DEVICE) for array in (x, edges, labels, train))
    if sampler:
        return time_model(kind, width, x, labels, sampler(edges, len(x), train), whole=False)
    graphs = [] if kind == "gat" else [rows_by_target(edges, len(x))]
    if kind == "gat" or edges.shape[1] * max(width, x.shape[1]) <= MOST_MESSAGES:
        graphs.append(edges)
    return min(time_model(kind, width, x, labels, [(slice(None), train, {"edge_index": graph})], whole=True) for graph in graphs)


def time_model(kind, width, x, labels, batches, whole):
    """A batch is its nodes, the places among them of those that train, and the model's arguments."""
    torch.manual_seed(0)
    options = {"gcn": {"cached": whole}, "gat": {"heads": math.gcd(8, width)}}.get(kind, {})
    make = {"gcn": GCN, "sage": GraphSAGE, "gin": GIN, "gat": GAT}[kind]
    model = make(x.shape[1], width, 2, int(labels.max()) + 1, dropout=0.5, **options).to(DEVICE)
    if kind == "gat":
        # As in Gyre: no dropout on attention, and one head in the last layer.
        model.convs[0].dropout = 0
        model.convs[1] = type(model.convs[1])(width, model.out_channels).to(DEVICE)
    optimizer = torch.optim.Adam(model.parameters(), lr=0.01, weight_decay=5e-4)
    losses = []

    def epoch():
        for nodes, train, arguments in batches:
            optimizer.zero_grad()
            loss = F.cross_entropy(model(x[nodes], **arguments)[train], labels[nodes][train])
            loss.backward()
            optimizer.step()
            losses.append(loss.detach())

    millis = wall_millis(epoch)
    if not losses[-1].isfinite() or losses[-1] == losses[0]:
        raise RuntimeError(f"PyG's {kind} does not train")
    return millis
