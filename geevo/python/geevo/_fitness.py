"""Python functions in place of the plug-ins of `balance` and `generate`."""

from __future__ import annotations

import ctypes
import math
from typing import Any, Callable, NamedTuple, Optional, SupportsFloat

from ._log import Log
from ._structs import FITNESS_VERSION, Score, ShapeMeasure, geevo_fitness, geevo_shape
from ._text import decode, encode, spell_repeated, text_array

_HAS_RAISED = ctypes.create_string_buffer(b"it has raised an exception")


class Candidate(NamedTuple):
    """A setting to be scored: the varied `values`, and the `measures` simulated for it.

    A function that plays games of its own plays `runs` of them, from `seed`.
    """

    values: dict[str, float]
    measures: dict[str, float]
    seed: int
    runs: int


Fitness = Callable[[Candidate], Optional[SupportsFloat]]
"""Higher is better, 1 is perfect, 1 - tolerance is enough, and None is of no use."""
Distance = Callable[[list[str], list[tuple[int, int]]], SupportsFloat]
"""From the nodes' kinds and the edges between them, how far a wiring is off; 0 if it will do."""


def _name_of(function: object) -> bytes:
    name = getattr(function, "__name__", "")
    return encode(name if name.isidentifier() else "fitness")


def _row(names: list[str], numbers: Any, row: int) -> dict[str, float]:
    return {name: numbers[row * len(names) + i] for i, name in enumerate(names)}


def fitness_of(function: Fitness, measure: Any, log: Log) -> geevo_fitness:
    texts = spell_repeated("measure", measure)
    keys = list(map(str, measure.keys())) if hasattr(measure, "items") else texts

    def score(context: None, given: Any, scores: Any) -> int | None:
        batch = given.contents
        names = [decode(name) for name in batch.names[:batch.value_count]]
        for row in range(batch.count):
            found = function(Candidate(_row(names, batch.values, row),
                                       _row(keys, batch.measures, row), batch.seed, batch.runs))
            scores[row] = math.nan if found is None else float(found)
        return None

    failure: int | None = ctypes.addressof(_HAS_RAISED)
    return geevo_fitness(FITNESS_VERSION, _name_of(function), text_array(texts), len(texts),
                         Score(log.guard(score, failure)))


def shape_of(function: Distance, log: Log) -> geevo_shape:
    def measure(given: Any, context: None) -> float:
        outline = given.contents
        kinds = [decode(kind) for kind in outline.kinds[:outline.node_count]]
        edges = [(getattr(edge, "from"), edge.to) for edge in outline.edges[:outline.edge_count]]
        return float(function(kinds, edges))

    return geevo_shape(_name_of(function), 0, 0, ShapeMeasure(log.guard(measure, math.inf)))
