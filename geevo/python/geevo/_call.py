"""From a function's keywords to the words of its command, and the library's call of those."""

from __future__ import annotations

import os
from collections.abc import Iterator
from ctypes import c_size_t, byref, pointer, string_at
from typing import Any, Callable

from ._economy import Economy
from ._fitness import fitness_of, shape_of
from ._handle import Handle
from ._library import c
from ._log import Log
from ._structs import geevo_argument
from ._tables import address, as_rows, sheets_of, zeros
from ._text import decode, encode, is_many, spell_option, spell_repeated

REPEATED = {"across", "attach", "expect", "goal", "keep_order", "lock", "measure", "name",
            "options", "press", "set", "show", "trait", "type", "variant", "vary"}
SYNONYMS = {"goals": "goal", "measures": "measure", "alpha": "tolerance"}
_DONE = 0


def merge_synonyms(keywords: dict[str, Any]) -> dict[str, Any]:
    merged = {name: value for name, value in keywords.items() if value is not None}
    for synonym, name in SYNONYMS.items():
        if synonym in merged:
            if name in merged:
                raise TypeError(f"`{synonym}` is another name for `{name}`; give one of them")
            merged[name] = merged.pop(synonym)
    return merged


def flatten(files: tuple[Any, ...]) -> list[Any]:
    """Several files may come one by one, or as a list."""
    if any(hasattr(given, "is_directed") for given in files):
        raise TypeError("a graph of networkx is no economy yet; use Economy.from_networkx")
    return [file for given in files for file in (given if is_many(given) else [given])]


def _option_for(keyword: str) -> str:
    return "--" + keyword.replace("_", "-")


def _word(text: str, **stand_in: Any) -> geevo_argument:
    return geevo_argument(encode(text), **stand_in)


class _Arguments:
    """Lists the words of one call, and keeps alive what they point to."""

    def __init__(self, command: str, keywords: dict[str, Any], log: Log) -> None:
        self._command, self._keywords, self._log = command, keywords, log
        self._copies: list[Economy] = []

    def file(self, file: Any) -> geevo_argument:
        is_economy = isinstance(file, Economy)
        name = file.name if is_economy else os.fsdecode(file)
        name = f"./{name}" if name.startswith("-") else name
        if not is_economy:
            return _word(name)
        # A copy, so that other threads may go on using and editing it.
        self._copies.append(file.copy())
        with self._copies[-1]._handle as economy:
            return _word(name if os.path.splitext(name)[1] else f"{name}.graphml", economy=economy)

    def option(self, name: str, value: Any) -> Iterator[geevo_argument]:
        flag = _option_for(name)
        if name in ("values", "points"):
            for sheet in sheets_of(value, name):
                held = {"sheet": pointer(sheet)} if sheet.bytes else {}
                yield from (_word(flag), _word(decode(sheet.file), **held))
        elif isinstance(value, Economy):
            yield from (_word(flag), self.file(value))
        elif name == "fitness" and callable(value):
            yield from (_word(flag), _word("<function>", **self._function(value)))
        elif name in REPEATED:
            yield from (_word(f"{flag}={text}") for text in spell_repeated(name, value))
        else:
            yield _word(f"{flag}={spell_option(name, value)}")

    def _function(self, function: Any) -> dict[str, Any]:
        if self._command == "generate" and "game" not in self._keywords:
            return {"shape": pointer(shape_of(function, self._log))}
        return {"fitness": pointer(fitness_of(function, self._keywords.get("measure"), self._log))}


class Call:
    """A command that has been run, and the ways to read what it has made."""

    def __init__(self, command: str, files: tuple[Any, ...], keywords: dict[str, Any],
                 flags: set[str]) -> None:
        keywords = merge_synonyms(keywords)
        if "measure" in keywords and isinstance(keywords["measure"], Iterator):
            keywords["measure"] = list(keywords["measure"])
        self._quiet = "quiet" in flags
        with Log(is_long=True, quiet=self._quiet) as log:
            lister = _Arguments(command, keywords, log)
            words = [_word(command), *map(lister.file, flatten(files))]
            # Study files go first, so that the keywords overrule them.
            for name in sorted(keywords, key=lambda name: name != "options"):
                words.extend(lister.option(name, keywords[name]))
            words += [_word(_option_for(name)) for name in sorted(flags - {"quiet"})]
            array = (geevo_argument * len(words))(*words)
            self._handle = Handle(log.check(c.geevo_call_run(array, len(words), log.pointer)),
                                  c.geevo_call_destroy)
        self.messages = log.messages
        with self._handle as call:
            self.ok: bool = c.geevo_outcome_status(c.geevo_call_outcome(call)) == _DONE

    def _text(self, make: Callable[[int, int], bytes], is_long: bool = False) -> str:
        """The long ones are functions of the call, and the others of its outcome."""
        with self._handle as call, Log(is_long=is_long, quiet=self._quiet) as log:
            text = make(call if is_long else c.geevo_call_outcome(call), log.pointer)
            log.check(text is not None)
        return decode(text)

    def json(self) -> str:
        return self._text(c.geevo_outcome_json)

    def csv(self) -> str:
        return self._text(c.geevo_outcome_csv)

    def history(self) -> str:
        return self._text(c.geevo_balance_history)

    def page(self) -> str:
        return self._text(c.geevo_call_page, is_long=True)

    def plot(self) -> str:
        return self._text(c.geevo_call_plot, is_long=True)

    def data(self) -> bytes:
        length = c_size_t()
        with self._handle as call:
            start = c.geevo_outcome_bytes(c.geevo_call_outcome(call), byref(length))
            return string_at(start, length.value)

    def economies(self) -> list[Economy]:
        found: list[Economy] = []
        with self._handle as call:
            while economy := c.geevo_call_economy(call, len(found)):
                found.append(Economy._of(c.geevo_economy_copy(economy)))
        return found

    def per_run(self, runs: int) -> dict[str, Any]:
        count = c_size_t()
        with self._handle as call, Log(is_long=True) as log:
            outcome = c.geevo_call_outcome(call)
            headings = log.check(c.geevo_simulation_columns(outcome, byref(count), log.pointer))
            values = zeros(count.value * runs)
            log.check(c.geevo_simulation_values(outcome, 1, runs, address(values), log.pointer))
            return dict(zip(map(decode, headings[:count.value]), as_rows(values, count.value)))
