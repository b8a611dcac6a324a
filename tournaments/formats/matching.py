from collections.abc import Iterable

import rustworkx

Edge = tuple[int, int, int]


def cheapest_pairs(nodes: int, edges: Iterable[Edge]) -> list[tuple[int, int]]:
    """As many pairs as the edges (one, other, cost) allow, at the least total cost."""
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(nodes))
    graph.add_edges_from(edges)
    dearest = max(graph.edges()) + 1
    found = rustworkx.max_weight_matching(
        graph, max_cardinality=True, weight_fn=lambda cost: dearest - cost
    )
    return sorted((min(pair), max(pair)) for pair in found)
