"""Economies to and from networkx."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import networkx

from ._economy import LATEST_FORMAT, Economy
from ._text import spell


class _Key:
    """networkx writes an edge's key as its id, and merges parallel edges whose keys are equal."""

    def __init__(self, id: str) -> None:
        self._id = id

    def __str__(self) -> str:
        return self._id


def graph_of(economy: Economy) -> Any:
    graph = networkx.MultiDiGraph()
    graph.graph.update(economy.graph)
    graph.add_nodes_from((id, dict(data)) for id, data in economy.nodes.items())
    for place, edge in enumerate(economy.edges, 1):
        data: dict[str, Any] = {**edge, "order": place}
        if edge.id:
            data["id"] = edge.id
        graph.add_edges_from([(edge.source, edge.target, data)])
    return graph


def _as_texts(data: Mapping[Any, Any]) -> dict[str, str]:
    return {str(name): spell(value) for name, value in data.items() if value is not None}


def graphml_of(graph: Any) -> str:
    """Edges that have no `order` come last. An edge's id is its attribute, not its key."""
    texts = networkx.MultiDiGraph() if graph.is_directed() else networkx.MultiGraph()
    own = {name: value for name, value in graph.graph.items() if not name.endswith("_default")}
    texts.graph.update(_as_texts({**LATEST_FORMAT, **own}))
    texts.add_nodes_from((node, _as_texts(data)) for node, data in graph.nodes(data=True))
    edges = sorted(graph.edges(data=True), key=lambda edge: float(edge[2].get("order", "inf")))
    for place, (source, target, data) in enumerate(edges, 1):
        data = _as_texts({**data, "order": place})
        texts.add_edges_from([(source, target, _Key(data.pop("id", "")), data)])
    return "\n".join(networkx.generate_graphml(texts))
