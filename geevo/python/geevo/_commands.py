"""The commands. A keyword is the option of geevo-COMMAND(1), and None leaves its default.

A dict gives names their values: `set={"regen": 4}`, `vary={"regen": (1, 8), "cost": [2, 3, 5]}`,
where a pair is a range. No command needs an `output`, and `quiet` holds the warnings back.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Optional, Union

from ._call import Call
from ._economy import Source
from ._fitness import Distance, Fitness
from ._results import Document, Report, Result, Rows
from ._text import Path, Texts, Value

Files = Union[Source, Iterable[Source]]
Paths = Union[Path, Iterable[Path], None]
File = Optional[Path]
Number = Optional[Value]
Range = Union[int, tuple[Optional[int], Optional[int]], str, None]
Word = Optional[str]


def _call(function: Any, given: dict[str, Any]) -> Call:
    """Takes a function's `locals()`. Its flags are the keywords that are False by default."""
    defaults = function.__kwdefaults__
    return Call(function.__name__, given.get("files", ()),
                {name: given[name] for name in defaults if defaults[name] is not False},
                {name for name in defaults if defaults[name] is False and given[name]})


def check(
    *files: Files, constraints: File = None, strict: bool = False, encoding: Word = None,
    set: Texts = None, values: Any = None, press: Texts = None, options: Paths = None,
    quiet: bool = False,
) -> Result:
    """What is wrong with each economy, and how it will act. Faults are a result, not an error."""
    return Result._of(_call(check, locals()))


def simulate(
    *files: Files, steps: Number = None, runs: Number = None, precision: Number = None,
    exact: bool = False, max_states: Number = None, measure: Texts = None, measures: Texts = None,
    by: Word = None, trace: bool = False, flows: bool = False, per_run: Path | bool | None = None,
    plot: File = None, show: Texts = None, log: bool = False, replay: Number = None,
    expect: Texts = None, tolerance: Number = None, alpha: Number = None, encoding: Word = None,
    set: Texts = None, values: Any = None, press: Texts = None, name: Texts = None,
    variant: Texts = None, play: Word = None, across: Texts = None, seed: Number = None,
    threads: Number = None, options: Paths = None, quiet: bool = False,
) -> Result:
    """Statistics over many runs. The result's `per_run` has each run's values."""
    path = None if isinstance(per_run, bool) else per_run
    result = Result._of(_call(simulate, {**locals(), "per_run": path}))
    if per_run is True:
        result.per_run  # Once asked for, it is kept and pickled.
    return result


def compare(
    *files: Files, measure: Texts = None, measures: Texts = None, by: Word = None,
    encoding: Word = None, set: Texts = None, values: Any = None, press: Texts = None,
    name: Texts = None, variant: Texts = None, play: Word = None, across: Texts = None,
    steps: Number = None, runs: Number = None, precision: Number = None, exact: bool = False,
    max_states: Number = None, output: File = None, plot: File = None, report: File = None,
    show: Texts = None, log: bool = False, seed: Number = None, threads: Number = None,
    format: Word = None, options: Paths = None, quiet: bool = False,
) -> Result:
    """What a change does: a second file, or `set` and `values`."""
    return Result._of(_call(compare, locals()))


def sweep(
    *files: Files, vary: Texts = None, measure: Texts = None, measures: Texts = None,
    by: Word = None, method: Word = None, samples: Number = None, points: Any = None,
    steps: Number = None, runs: Number = None, precision: Number = None, exact: bool = False,
    max_states: Number = None, output: File = None, resume: bool = False,
    shard: str | tuple[int, int] | None = None, join: bool = False, plot: File = None,
    report: File = None, show: Texts = None, log: bool = False, encoding: Word = None,
    set: Texts = None, values: Any = None, press: Texts = None, name: Texts = None,
    variant: Texts = None, play: Word = None, seed: Number = None, threads: Number = None,
    format: Word = None, options: Paths = None, quiet: bool = False,
) -> Rows:
    """A row of measures for each point. `points` may be a frame, or a list of dicts."""
    return Rows(_call(sweep, locals()), output)


def sensitivity(
    *files: Files, measure: Texts = None, measures: Texts = None, vary: Texts = None,
    lock: Texts = None, by: Number = None, method: Word = None, samples: Number = None,
    steps: Number = None, runs: Number = None, precision: Number = None, exact: bool = False,
    max_states: Number = None, output: File = None, plot: File = None, report: File = None,
    show: Texts = None, log: bool = False, encoding: Word = None, set: Texts = None,
    values: Any = None, press: Texts = None, name: Texts = None, variant: Texts = None,
    play: Word = None, seed: Number = None, threads: Number = None, format: Word = None,
    options: Paths = None, quiet: bool = False,
) -> Result:
    """The numbers, ranked by how much they matter."""
    return Result._of(_call(sensitivity, locals()))


def balance(
    *files: Files, goal: Texts = None, goals: Texts = None, output: File = None,
    steps: Number = None, tolerance: Number = None, alpha: Number = None, vary: Texts = None,
    lock: Texts = None, max_changes: Number = None, round: Number = None, keep_order: Texts = None,
    alternatives: Number = None, each: bool = False, method: Word = None, effort: Number = None,
    evaluations: Number = None, time_limit: Number = None, check_runs: Number = None,
    exact: bool = False, max_states: Number = None, population: Number = None, runs: Number = None,
    generations: Number = None, fitness: Path | Fitness | None = None, fitness_command: Word = None,
    fitness_timeout: Number = None, measure: Texts = None, measures: Texts = None,
    history: File = None, report: File = None, plot: File = None, show: Texts = None,
    log: bool = False, encoding: Word = None, set: Texts = None, values: Any = None,
    press: Texts = None, name: Texts = None, variant: Texts = None, play: Word = None,
    across: Texts = None, seed: Number = None, threads: Number = None, options: Paths = None,
    quiet: bool = False,
) -> Result:
    """Tunes numbers until the goals are met. `fitness` may be a function of a `Candidate`."""
    return Result._of(_call(balance, locals()))


def generate(
    *, sources: Range = None, gates: Range = None, pools: Range = None, fixed_pools: Range = None,
    converters: Range = None, drains: Range = None, type: Texts = None, nodes: Range = None,
    count: Number = None, method: Word = None, constraints: File = None, grammar: File = None,
    game: File = None, theme: File = None, trait: Texts = None, loops: Range = None,
    depth: Range = None, contested: Range = None,
    fitness: Path | Distance | Fitness | None = None,
    extend: Source | None = None, attach: Texts = None, rival: Source | None = None,
    parts: Number = None, connected: bool = False, allow_dead: bool = False, goal: Texts = None,
    goals: Texts = None, play: Word = None, steps: Number = None, tolerance: Number = None,
    alpha: Number = None, attempts: Number = None, effort: Number = None,
    generations: Number = None, population: Number = None, output: File = None,
    report: File = None, encoding: Word = None, seed: Number = None, threads: Number = None,
    options: Paths = None, quiet: bool = False,
) -> Result:
    """New graphs, in the result's `economies`.

    `fitness` may be a function of a wiring's kinds and edges: how far it is off, or 0.
    With `game` it is one of a `Candidate`, as for `balance`, whose values are the game's traits.
    """
    return Result._of(_call(generate, locals()))


def convert(
    *files: Files, output: File = None, to: Word = None, yed: bool = False, flatten: bool = False,
    encoding: Word = None, set: Texts = None, values: Any = None, press: Texts = None,
    force: bool = False, options: Paths = None, quiet: bool = False,
) -> Document:
    """The economy in another format, with any changes."""
    return Document._of(_call(convert, locals()))


def render(
    *files: Files, output: File = None, to: Word = None, before: Source | None = None,
    flows: bool = False, flatten: bool = False, steps: Number = None, runs: Number = None,
    seed: Number = None, threads: Number = None, encoding: Word = None, set: Texts = None,
    values: Any = None, press: Texts = None, play: Word = None, force: bool = False,
    options: Paths = None, quiet: bool = False,
) -> Document:
    """A picture; SVG unless `to` or `output` says otherwise."""
    to = to or (None if output else "svg")
    return Document._of(_call(render, locals()))


def report(
    *files: Files, output: File = None, show: Texts = None, log: bool = False,
    measure: Texts = None, measures: Texts = None, by: Word = None, steps: Number = None,
    runs: Number = None, precision: Number = None, exact: bool = False, max_states: Number = None,
    encoding: Word = None, set: Texts = None, values: Any = None, press: Texts = None,
    name: Texts = None, variant: Texts = None, play: Word = None, across: Texts = None,
    seed: Number = None, threads: Number = None, options: Paths = None, quiet: bool = False,
) -> Result:
    """A page with the graph, plots and findings. The keys are those of `simulate` with `flows`."""
    return Report._of(_call(report, locals()))


def play(
    *files: Files, goal: Word = None, steps: Number = None, output: File = None,
    effort: Number = None, time_limit: Number = None, runs: Number = None, report: File = None,
    show: Texts = None, log: bool = False, encoding: Word = None, set: Texts = None,
    values: Any = None, press: Texts = None, seed: Number = None, threads: Number = None,
    options: Paths = None, quiet: bool = False,
) -> Result:
    """What the best player gets, and how. The result's `economy` follows the list that it found."""
    return Result._of(_call(play, locals()))


def exploits(
    *files: Files, of: Word = None, encoding: Word = None, set: Texts = None, values: Any = None,
    press: Texts = None, options: Paths = None, quiet: bool = False,
) -> Result:
    """Recipes that make something from nothing."""
    return Result._of(_call(exploits, locals()))
