"""Batches for pyg_models, with Gyre's defaults. They are made where the graph lies; PyG's own loaders use the host."""

import torch
from torch_geometric.utils import degree, index_to_mask, subgraph

SEEDS, FANOUTS = 1024, (25, 10)
PARTS_IN_A_BATCH = 20


class Neighbours:
    """Nodes and edges come hop by hop, so PyG trims each layer. A node with more than the fan-out draws with replacement."""

    def __init__(self, edges, nodes, train):
        self.sources = edges[0, edges[1].argsort()]
        self.degrees = degree(edges[1], nodes, torch.long)
        self.starts = self.degrees.cumsum(0) - self.degrees
        self.train = train

    def __iter__(self):
        return map(self.batch, self.train[torch.randperm(len(self.train), device=self.train.device)].split(SEEDS))

    def draw(self, targets, fanout):
        degrees, turns = self.degrees[targets], torch.arange(fanout, device=targets.device)
        rows, turns = (turns < degrees[:, None]).nonzero(as_tuple=True)
        degrees, targets = degrees[rows], targets[rows]
        chosen = torch.where(degrees > fanout, torch.randint_like(rows, 1 << 30) % degrees, turns)
        return torch.stack([self.sources[self.starts[targets] + chosen], targets])

    def batch(self, seeds):
        places = torch.full_like(self.degrees, -1)
        nodes, edges = [seeds], []
        for fanout in FANOUTS:
            places[nodes[-1]] = 0
            edges.append(self.draw(nodes[-1], fanout))
            reached = edges[-1][0]
            nodes.append(reached[places[reached] < 0].unique())
        everyone = torch.cat(nodes)
        places[everyone] = torch.arange(len(everyone), device=seeds.device)
        arguments = {
            "edge_index": places[torch.cat(edges, 1)],
            "num_sampled_nodes_per_hop": [len(hop) for hop in nodes],
            "num_sampled_edges_per_hop": [hop.shape[1] for hop in edges],
        }
        return everyone, slice(len(seeds)), arguments


class Clusters:
    """Parts are grouped afresh in each epoch, and edges between batches are left out."""

    def __init__(self, parts, edges, nodes, train):
        self.parts, self.count = torch.as_tensor(parts, device=edges.device), int(parts.max()) + 1
        self.edges, self.trains = edges, index_to_mask(train, nodes)

    def __iter__(self):
        batches = (torch.randperm(self.count, device=self.parts.device) // PARTS_IN_A_BATCH)[self.parts]
        for batch in range(-(-self.count // PARTS_IN_A_BATCH)):
            nodes = (batches == batch).nonzero().flatten()
            edges, _ = subgraph(nodes, self.edges, relabel_nodes=True, num_nodes=len(batches))
            yield nodes, self.trains[nodes].nonzero().flatten(), {"edge_index": edges}
