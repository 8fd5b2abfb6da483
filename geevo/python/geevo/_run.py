"""One run, step by step."""

from __future__ import annotations

import contextlib
import ctypes
import math
from collections.abc import Iterator
from typing import Any, Callable, NamedTuple, Optional, SupportsFloat

from ._economy import Economy, Source
from ._handle import Handle
from ._library import c
from ._log import Log, error
from ._scenario import load, own_economies
from ._structs import (
    DEFAULT_STEPS, NODE, NONE, QUANTITIES, Picker, geevo_compile_options, geevo_element,
)
from ._text import Texts, decode, whole


class Offer(NamedTuple):
    """A choice at its turn. `ready` has the options that are open and can be paid for, and `usual`
    is the pick of the economy's own player. The `run` may be read, but not changed."""

    choice: str
    options: tuple[str, ...]
    ready: tuple[str, ...]
    usual: Optional[str]
    required: bool
    run: "Run"


class _Program:
    """What a run and its copies share: the compiled scenario, and the names of its nodes."""

    def __init__(self, economies: list[Economy], keywords: dict[str, Any]) -> None:
        self._economies, self._keywords = economies, keywords
        steps = DEFAULT_STEPS if keywords["steps"] is None else whole("steps", keywords["steps"])
        options = geevo_compile_options(ctypes.sizeof(geevo_compile_options), steps, amounts=True,
                                        flows=bool(keywords["flows"]))
        self.keys: dict[tuple[int, int], str] = {}
        self.places: dict[str, tuple[int, int]] = {}
        with Log(is_long=True) as log, load(economies, keywords, log) as scenario:
            program = log.check(c.geevo_compile(scenario, ctypes.byref(options), log.pointer))
            self.handle = Handle(program, c.geevo_program_destroy)
            self._name_nodes(scenario)
        self.steps: int = c.geevo_program_steps(program)

    def _name_nodes(self, scenario: int) -> None:
        """By the keys of a simulation's "nodes", and by labels that only one node has."""
        members = c.geevo_scenario_count(scenario)
        labelled: dict[str, list[tuple[int, int]]] = {}
        for member in range(members):
            owner = decode(c.geevo_scenario_name(scenario, member)) + "." if members > 1 else ""
            economy = c.geevo_scenario_economy(scenario, member)
            for node in range(c.geevo_economy_node_count(economy)):
                self.keys[member, node] = owner + decode(c.geevo_economy_node_id(economy, node))
                if label := c.geevo_economy_get(economy, geevo_element(NODE, node), b"label"):
                    labelled.setdefault(owner + decode(label), []).append((member, node))
        self.places = {label: found[0] for label, found in labelled.items() if len(found) == 1}
        self.places.update((key, place) for place, key in self.keys.items())

    def start(self, seed: int, number: int) -> Handle:
        with self.handle as program, Log(is_long=True) as log:
            return self.own(log.check(c.geevo_run_create(program, seed, number, log.pointer)))

    def own(self, run: int) -> Handle:
        return Handle(run, c.geevo_run_destroy, parent=self.handle)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Program, (self._economies, self._keywords)


class Run:
    """Run `number` of a simulation with this `seed`, at step 0 of its `steps`.

    `run["gold"]` is an amount, and can be assigned to. A `picker` makes the picks at choices: it
    returns one of its offer's options, or None to pass.
    """

    def __init__(
        self, *files: Source, steps: int | None = None, seed: int = 1, number: int = 1,
        flows: bool = False, picker: Callable[[Offer], str | None] | None = None,
        encoding: str | None = None, set: Texts = None, values: Any = None, press: Texts = None,
        name: Texts = None, variant: Texts = None, play: str | None = None,
    ) -> None:
        keywords = dict(steps=steps, flows=flows, encoding=encoding, set=set, values=values,
                        press=press, name=name, variant=variant, play=play)
        self._program = _Program(own_economies(files, encoding), keywords)
        self._handle = self._program.start(whole("seed", seed, 64), whole("number", number, 64))
        self._is_stepping = False
        self.picker = picker

    @property
    def steps(self) -> int:
        """The last step that it can reach."""
        return self._program.steps

    @property
    def current_step(self) -> int:
        with self._handle as run:
            return int(c.geevo_run_current_step(run))

    @property
    def ended(self) -> bool:
        """Whether an end node has stopped an economy."""
        with self._handle as run:
            return bool(c.geevo_run_ended(run, NONE))

    @property
    def amounts(self) -> dict[str, float]:
        """Of every pool, drain and register."""
        with self._handle:
            found = {key: self._read(key, 0) for key in self._program.keys.values()}
        return {key: amount for key, amount in found.items() if not math.isnan(amount)}

    def _read(self, node: str, quantity: int) -> float:
        member, index = self._program.places[node]
        with self._handle as run:
            return float(c.geevo_run_value(run, member, geevo_element(NODE, index), quantity))

    def __getitem__(self, node: str) -> float:
        """NaN for a node that holds nothing, such as a source."""
        return self._read(node, 0)

    def __iter__(self) -> Iterator[str]:
        return iter(self.amounts)

    def count(self, node: str, quantity: str) -> float:
        """With `flows`, a total so far: "in", "out", "spilled", "fired" or "held_back"."""
        if quantity not in QUANTITIES[1:]:
            raise error(f"a run counts {', '.join(QUANTITIES[1:])}, and not '{quantity}'")
        return self._read(node, QUANTITIES.index(quantity))

    @contextlib.contextmanager
    def _between_steps(self, is_long: bool = False) -> Iterator[tuple[int, Log]]:
        with self._handle as run, Log(is_long=is_long) as log:
            if self._is_stepping:
                raise error("a picker may read its run, but not advance, change, copy or save it")
            yield run, log

    def __setitem__(self, node: str, amount: SupportsFloat) -> None:
        member, index = self._program.places[node]
        with self._between_steps() as (run, log):
            log.check(c.geevo_run_set_amount(run, member, index, float(amount), log.pointer))

    def step(self, count: int = 1) -> None:
        """If the picker raises an exception, the run stays where it was before that step."""
        picker = self.picker
        with self._between_steps(is_long=picker is not None) as (run, log):
            for _ in range(count):
                if picker:
                    self._step_with(picker, run, log)
                else:
                    log.check(c.geevo_run_step(run, log.pointer))

    def _step_with(self, picker: Callable[[Offer], str | None], run: int, log: Log) -> None:
        before = _saved(run, log)
        callback = Picker(log.guard(lambda _, run, offer: self._ask(picker, offer.contents), NONE))
        log.check(c.geevo_run_set_picker(run, callback, None, log.pointer))
        self._is_stepping = True
        try:
            is_done = c.geevo_run_step(run, log.pointer)
        finally:
            self._is_stepping = False
            c.geevo_run_set_picker(run, None, None, None)
        if log.raised:
            c.geevo_run_restore(run, before, len(before), None)
        log.check(is_done and not log.raised)

    def _ask(self, picker: Callable[[Offer], str | None], given: Any) -> int:
        keys, member = self._program.keys, given.member
        options = tuple(keys[member, node] for node in given.options[:given.option_count])
        offer = Offer(keys[member, given.choice], options,
                      tuple(option for i, option in enumerate(options) if given.ready[i]),
                      None if given.usual == NONE else options[given.usual], given.required, self)
        pick = picker(offer)
        if pick is None:
            return NONE
        key = keys.get(self._program.places.get(pick, (NONE, NONE)))
        if key not in options:
            raise error(f"the picker has returned {pick!r}; the options are {', '.join(options)}")
        return options.index(key)

    def save(self) -> bytes:
        with self._between_steps() as (run, log):
            return _saved(run, log)

    def restore(self, saved: bytes) -> None:
        """Goes on from a run of the same rules and numbers, with its seed and step."""
        saved = bytes(memoryview(saved))
        with self._between_steps() as (run, log):
            log.check(c.geevo_run_restore(run, saved, len(saved), log.pointer))

    def copy(self) -> Run:
        """It goes on just as this one would, and apart from it."""
        twin = Run.__new__(Run)
        with self._between_steps() as (run, log):
            handle = self._program.own(log.check(c.geevo_run_copy(run, log.pointer)))
            vars(twin).update(vars(self), _handle=handle)
        return twin

    def __copy__(self) -> Run:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Run:
        return self.copy()

    def __getstate__(self) -> tuple[Any, ...]:
        return self._program, self.picker, self.save()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._program, self.picker, saved = state
        self._handle, self._is_stepping = self._program.start(1, 1), False
        self.restore(saved)

    def __repr__(self) -> str:
        return f"<Run at step {self.current_step} of {self.steps}: {self.amounts}>"


def _saved(run: int, log: Log) -> bytes:
    data = ctypes.create_string_buffer(log.check(c.geevo_run_save(run, None, 0, log.pointer)))
    log.check(c.geevo_run_save(run, data, len(data), log.pointer))
    return data.raw
