"""The economies of a model or a run, side by side and with their changes."""

from __future__ import annotations

import itertools
from ctypes import byref, sizeof
from typing import Any

from ._call import flatten
from ._economy import Economy
from ._handle import Handle
from ._library import c
from ._log import Log, error
from ._structs import geevo_changes, geevo_sheet
from ._tables import sheets_of
from ._text import encode, spell_repeated, text_array


def own_economies(files: tuple[Any, ...], encoding: str | None) -> list[Economy]:
    economies = [file.copy() if isinstance(file, Economy) else Economy.read(file, encoding)
                 for file in flatten(files)]
    if not economies:
        raise error("no economy was given")
    return economies


def _changes_of(keywords: dict[str, Any]) -> geevo_changes:
    sheets = sheets_of(keywords.get("values"), "values")
    fields: list[Any] = [(geevo_sheet * len(sheets))(*sheets), len(sheets)]
    for option in ("set", "variant", "press"):
        texts = spell_repeated(option, keywords.get(option))
        fields += [text_array(texts), len(texts)]
    play = keywords.get("play")
    return geevo_changes(sizeof(geevo_changes), *fields, play and encode(play))


def load(economies: list[Economy], keywords: dict[str, Any], log: Log) -> Handle:
    """Reads `encoding`, `name`, `values`, `set`, `variant`, `press` and `play`."""
    encoding = keywords.get("encoding")
    log.check(c.geevo_log_set_encoding(log.pointer, encoding and encode(encoding)))
    names = spell_repeated("name", keywords.get("name"))
    if len(names) > len(economies):
        raise error("there are more names than economies; leave some out")
    handle = Handle(c.geevo_scenario_create(), c.geevo_scenario_destroy)
    with handle as scenario:
        for economy, name in itertools.zip_longest(economies, map(encode, names)):
            with economy._handle as added:
                log.check(c.geevo_scenario_add(scenario, added, name, log.pointer))
        log.check(c.geevo_scenario_apply(scenario, byref(_changes_of(keywords)), log.pointer))
    return handle
