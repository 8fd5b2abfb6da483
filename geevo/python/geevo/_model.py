"""Economies that are compiled once, and measured for many settings."""

from __future__ import annotations

import functools
import itertools
from array import array
from ctypes import byref, sizeof
from typing import Any, SupportsFloat

from ._call import merge_synonyms
from ._economy import Source
from ._handle import Handle
from ._library import c
from ._log import Log, error
from ._scenario import load, own_economies
from ._structs import DEFAULT_STEPS, geevo_measure_options
from ._tables import address, as_rows, zeros
from ._text import Texts, decode, encode, plain, spell_repeated, text_array, whole


def _measuring(given: dict[str, Any]) -> geevo_measure_options:
    measures = spell_repeated("measure", given.get("measure"))
    return geevo_measure_options(
        size=sizeof(geevo_measure_options), measures=text_array(measures),
        measure_count=len(measures),
        steps=whole("steps", given["steps"]) if "steps" in given else DEFAULT_STEPS,
        seed=whole("seed", given["seed"], 64), runs=whole("runs", given.get("runs", 0)),
        precision=float(given.get("precision", 0)),
        threads=whole("threads", given.get("threads", 0), 32),
        max_states=whole("max_states", given.get("max_states", 0)), exact=bool(given["exact"]),
        by=encode(given["by"]) if "by" in given else None)


class Model:
    """For an optimiser of your own. The keywords are those of `sweep`.

    A setting is a sequence with a value for each of `names`, or a dict that changes some of
    `start`. A value may lie anywhere within its `bounds`. All settings get the same random draws.
    """

    def __init__(
        self, *files: Source, vary: Texts = None, measure: Texts = None, measures: Texts = None,
        by: str | None = None, steps: int | None = None, runs: SupportsFloat | None = None,
        precision: float | None = None, exact: bool = False, max_states: int | None = None,
        encoding: str | None = None, set: Texts = None, values: Any = None, press: Texts = None,
        name: Texts = None, variant: Texts = None, play: str | None = None, seed: int = 1,
        threads: int | None = None,
    ) -> None:
        self._keywords = merge_synonyms(
            {key: value for key, value in locals().items() if key not in ("self", "files")})
        self._economies = own_economies(files, encoding)
        texts = spell_repeated("vary", vary)
        with Log(is_long=True) as log, load(self._economies, self._keywords, log) as scenario:
            model = c.geevo_model_create(scenario, byref(_measuring(self._keywords)),
                                         text_array(texts), len(texts), log.pointer)
            self._handle = Handle(log.check(model), c.geevo_model_destroy)
        inputs = [found.contents for found in _listed(c.geevo_model_input_at, model)]
        self.names = tuple(decode(each.name) for each in inputs)
        self.start: tuple[float, ...] = tuple(each.value for each in inputs)
        self.bounds: tuple[tuple[float, float], ...] = tuple((i.min, i.max) for i in inputs)
        self.whole: tuple[bool, ...] = tuple(each.whole for each in inputs)
        self.measures = tuple(map(decode, _listed(c.geevo_model_measure_at, model)))
        self._width, self._measure_count = len(self.names), len(self.measures)

    def __call__(self, setting: Any) -> Any:
        """One setting's measure; an array if there are several."""
        values = self._measure(array("d", self._row(setting)), 1, None)
        return values[0] if len(values) == 1 else as_rows(values, 1)[0]

    def evaluate(self, settings: Any) -> Any:
        """A row of the measures for each setting. They may be a matrix, a frame or columns."""
        numbers, count = self._table(settings)
        return as_rows(self._measure(numbers, count, None), count)

    def estimate(self, settings: Any) -> tuple[Any, Any, Any]:
        """The same, and then the low and the high ends of their 95 % intervals."""
        numbers, count = self._table(settings)
        ends = zeros(2 * count * self._measure_count)
        values = self._measure(numbers, count, address(ends))
        return as_rows(values, count), as_rows(ends[::2], count), as_rows(ends[1::2], count)

    def _row(self, setting: Any) -> Any:
        if hasattr(setting, "keys"):
            for name in setting.keys():
                if name not in self.names:
                    raise error(f"the model varies {', '.join(self.names)}, and not '{name}'")
            return [setting.get(name, value) for name, value in zip(self.names, self.start)]
        row = plain(setting)
        row = row if hasattr(row, "__len__") else [row]
        if len(row) != self._width:
            raise error(f"a setting has a value for each of {', '.join(self.names)}, "
                        f"and this one has {len(row)}")
        return row

    def _table(self, settings: Any) -> tuple[array[float], int]:
        if hasattr(settings, "columns"):
            settings = settings.to_dict("records")
        elif hasattr(settings, "keys") and not hasattr(settings, "shape"):
            settings = [dict(zip(settings, row)) for row in zip(*settings.values())]
        elif getattr(settings, "shape", ())[1:] == (self._width,):
            return array("d", settings.astype("d").tobytes()), len(settings)
        rows = list(map(self._row, settings))
        return array("d", itertools.chain.from_iterable(rows)), len(rows)

    def _measure(self, settings: array[float], count: int, intervals: int | None) -> array[float]:
        values = zeros(count * self._measure_count)
        with self._handle as model, Log(is_long=True) as log:
            log.check(c.geevo_model_evaluate(model, address(settings), count, address(values),
                                             intervals, log.pointer))
        return values

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(Model, **self._keywords), tuple(self._economies)

    def __repr__(self) -> str:
        return f"<Model of {', '.join(self.measures)} by {', '.join(self.names)}>"


def _listed(item_at: Any, model: int) -> list[Any]:
    return list(itertools.takewhile(bool, (item_at(model, i) for i in itertools.count())))
