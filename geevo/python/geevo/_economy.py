"""Economies that are built and edited in code."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, MutableMapping
from typing import Any, Callable, Union

from ._handle import Handle
from ._library import c
from ._log import Error, Log, error
from ._structs import EDGE, GRAPH, NODE, NONE, geevo_element
from ._text import Path, Value, decode, encode, spell

_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(?P<fraction>(\.[0-9]+)?([eE][-+]?[0-9]{1,2})?)")
_ARE_TEXT = {"label", "name", "id"}
LATEST_FORMAT = {"geevo.format": 2}


class Data(MutableMapping[str, Any]):
    """The data of geevo-economy(5) on the graph, a node or an edge. Plain numbers are numbers."""

    def __init__(self, handle: Handle, find: Callable[[int], geevo_element]) -> None:
        self._handle = handle
        self._find = find

    def __getitem__(self, name: str) -> Any:
        with self._handle as economy:
            found = c.geevo_economy_get(economy, self._find(economy), encode(name))
        if found is None:
            raise KeyError(name)
        text = decode(found)
        number = None if name in _ARE_TEXT else _NUMBER.fullmatch(text)
        return text if not number else float(text) if number["fraction"] else int(text)

    def __setitem__(self, name: str, value: Any) -> None:
        text = None if value is None else encode(spell(value))
        with self._handle as economy:
            if not c.geevo_economy_set(economy, self._find(economy), encode(name), text):
                raise MemoryError

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise KeyError(name)
        self[name] = None

    def __iter__(self) -> Iterator[str]:
        names: list[str] = []
        with self._handle as economy:
            element = self._find(economy)
            while (name := c.geevo_economy_datum_name(economy, element, len(names))) is not None:
                names.append(decode(name))
        return iter(names)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        return repr(dict(self))


class Edge(Data):
    """An edge's data, with its `source`, its `target`, and any `id` from its file."""

    def __init__(self, owner: Economy, index: int) -> None:
        removals = owner._removals

        def find(economy: int) -> geevo_element:
            if owner._removals != removals:
                raise error("a removal has renumbered the edges; look this one up again")
            return geevo_element(EDGE, index)

        super().__init__(owner._handle, find)

    def _end(self, node_at: Callable[[int, int], int]) -> str:
        with self._handle as economy:
            return decode(c.geevo_economy_node_id(
                economy, node_at(economy, self._find(economy).index)))

    @property
    def source(self) -> str:
        return self._end(c.geevo_economy_edge_from)

    @property
    def target(self) -> str:
        return self._end(c.geevo_economy_edge_to)

    @property
    def id(self) -> str | None:
        with self._handle as economy:
            found = c.geevo_economy_edge_id(economy, self._find(economy).index)
        return decode(found) if found else None

    def __repr__(self) -> str:
        return f"<{self.source}->{self.target} {dict(self)}>"


def _find_node(economy: int, id: str) -> geevo_element:
    index = c.geevo_economy_find_node(economy, encode(id))
    if index == NONE:
        raise KeyError(id)
    return geevo_element(NODE, index)


class Nodes(Mapping[str, Data]):
    """The nodes' data by their ids, in file order."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle

    def __getitem__(self, id: str) -> Data:
        with self._handle as economy:
            _find_node(economy, id)
        return Data(self._handle, lambda economy: _find_node(economy, id))

    def __iter__(self) -> Iterator[str]:
        with self._handle as economy:
            return iter([decode(c.geevo_economy_node_id(economy, i)) for i in range(len(self))])

    def __len__(self) -> int:
        with self._handle as economy:
            return int(c.geevo_economy_node_count(economy))

    def __repr__(self) -> str:
        return repr(dict(self))


class Economy:
    """A graph with data, which goes wherever a path does. It is checked when it is used.

    `name` stands for its file: it is the `mage` of `mage.damage`, and its sheets lie beside it.
    """

    def __init__(self, name: Path = "economy") -> None:
        self._own(c.geevo_economy_create(encode(spell(name))))
        self.graph.update(LATEST_FORMAT)

    def _own(self, pointer: int | None) -> Economy:
        self._handle = Handle(pointer, c.geevo_economy_destroy)
        self._removals = 0
        return self

    @classmethod
    def _of(cls, pointer: int | None) -> Economy:
        return cls.__new__(cls)._own(pointer)

    @classmethod
    def read(cls, path: Path, encoding: str | None = None) -> Economy:
        """From GraphML, DOT or a Machinations diagram."""
        with Log() as log:
            log.check(c.geevo_log_set_encoding(log.pointer, encoding and encode(encoding)))
            return cls._of(log.check(c.geevo_read_file(encode(spell(path)), log.pointer)))

    @classmethod
    def parse(cls, text: str | bytes, name: Path = "economy") -> Economy:
        """From what such a file holds."""
        data = encode(text) if isinstance(text, str) else bytes(text)
        with Log() as log:
            return cls._of(log.check(
                c.geevo_read_bytes(data, len(data), encode(spell(name)), log.pointer)))

    @classmethod
    def from_networkx(cls, graph: Any, name: Path | None = None) -> Economy:
        """From a DiGraph or a MultiDiGraph, whose attributes are the data."""
        from ._networkx import graphml_of
        return cls.parse(graphml_of(graph), name or graph.name or "economy")

    def to_networkx(self) -> Any:
        """A MultiDiGraph. Each edge gets an `order`, as networkx regroups them."""
        from ._networkx import graph_of
        return graph_of(self)

    def write(self, path: Path) -> None:
        """As `convert` does, but also with faults. The extension tells the format."""
        from ._commands import convert
        convert(self, output=path, force=True, quiet=True)

    def copy(self) -> Economy:
        with self._handle as economy:
            return self._of(c.geevo_economy_copy(economy))

    @property
    def name(self) -> str:
        with self._handle as economy:
            return decode(c.geevo_economy_file(economy) or b"economy")

    @property
    def graph(self) -> Data:
        return Data(self._handle, lambda economy: geevo_element(GRAPH, 0))

    @property
    def nodes(self) -> Nodes:
        return Nodes(self._handle)

    @property
    def edges(self) -> list[Edge]:
        """In file order."""
        with self._handle as economy:
            return [Edge(self, index) for index in range(c.geevo_economy_edge_count(economy))]

    def edge(self, source: str, target: str) -> Edge:
        """The first between these two."""
        for edge in self.edges:
            if edge.source == source and edge.target == target:
                return edge
        raise KeyError((source, target))

    def add_node(self, id: str, kind: str, /, **data: Any) -> Data:
        with self._handle as economy, Log() as log:
            log.check(c.geevo_economy_add_node(economy, encode(id), log.pointer) != NONE)
            added = self.nodes[id]
        added.update(kind=kind, **data)
        return added

    def add_edge(self, source: str, target: str, /, weight: Value | None = None,
                 **data: Any) -> Edge:
        with self._handle as economy, Log() as log:
            ends = (_find_node(economy, end).index for end in (source, target))
            index = c.geevo_economy_add_edge(economy, *ends, log.pointer)
            log.check(index != NONE)
            added = Edge(self, index)
        added.update(weight=weight, **data)
        return added

    def remove(self, element: str | Edge) -> None:
        """An edge, or a node by its id with its edges."""
        data = element if isinstance(element, Edge) else self.nodes[element]
        if data._handle is not self._handle:
            raise error("that edge is of another economy")
        with self._handle as economy, Log() as log:
            log.check(c.geevo_economy_remove(economy, data._find(economy), log.pointer))
            self._removals += 1

    def rename(self, id: str, new_id: str | None = None, label: str | None = None) -> None:
        """Gives a node another id or label, and rewrites the formulas that name it."""
        texts = (None if text is None else encode(text) for text in (new_id, label))
        with self._handle as economy, Log() as log:
            log.check(c.geevo_economy_rename_node(
                economy, _find_node(economy, id).index, *texts, log.pointer))

    def __copy__(self) -> Economy:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Economy:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        from ._commands import convert
        try:
            file = convert(self, to="xml", force=True, quiet=True)
        except Error:
            # One file holds neither changed cells nor a diagram's new nodes.
            file = convert(self, flatten=True, force=True, quiet=True)
        return Economy.parse, (file.data, self.name)

    def __repr__(self) -> str:
        return f"<Economy {self.name!r}: {len(self.nodes)} nodes, {len(self.edges)} edges>"

    def _repr_svg_(self) -> str:
        from ._commands import render
        return render(self, force=True, quiet=True).text


Source = Union[Path, Economy]
