"""What the commands return."""

from __future__ import annotations

import functools
import html
import io
import json
import os
from collections.abc import Sequence
from typing import Any

from ._call import Call
from ._economy import Economy
from ._log import Error, Message, error
from ._tables import read_rows
from ._text import Path, decode, encode, spell

_LARGE_FILE = 1 << 22


def _framed(page: str) -> str:
    """A page's styles and scripts must not reach the notebook around it."""
    return (f'<div><iframe srcdoc="{html.escape(page)}" sandbox="allow-scripts allow-downloads" '
            'style="width: 100%; height: 80vh; border: 0"></iframe></div>')


class _Outcome:
    """`ok` is False where the program exits with 1. `messages` has the notes and warnings."""

    _call: Call | None = None
    ok = True
    messages: Sequence[Message] = ()

    def _adopt(self, call: Call) -> None:
        self._call, self.ok, self.messages = call, call.ok, call.messages

    def _live(self) -> Call:
        if not self._call:
            raise error("a pickled result keeps only what was asked of it before")
        return self._call

    @functools.cached_property
    def economies(self) -> list[Economy]:
        """What balance, convert, generate or play has made, in the order of its `output`."""
        return self._call.economies() if self._call else []

    @property
    def economy(self) -> Economy:
        """The first of those."""
        if not self.economies:
            raise error("the command has made no economy")
        return self.economies[0]

    @functools.cached_property
    def csv(self) -> str:
        """What `--format csv` prints."""
        return self._live().csv()

    @functools.cached_property
    def page(self) -> Document:
        """What `report=` writes."""
        return Document("html", encode(self._live().page()))

    @functools.cached_property
    def plot(self) -> Document:
        """What `plot=` writes."""
        return Document("svg", encode(self._live().plot()))

    def __getstate__(self) -> dict[str, Any]:
        for name in ("economies", "csv"):
            try:
                getattr(self, name)
            except Error:
                pass  # Not every result has one table.
        return {**vars(self), "_call": None}


class Result(_Outcome, dict[str, Any]):
    """A command's JSON, as a dict."""

    @classmethod
    def _of(cls, call: Call) -> Result:
        result = cls(json.loads(call.json()))
        result._adopt(call)
        return result

    def frame(self, key: str | None = None) -> Any:
        """A pandas frame: of the command's CSV, or of the table that the JSON has under `key`."""
        import pandas
        if key is None:
            return pandas.read_csv(io.StringIO(self.csv), float_precision="round_trip",
                                   keep_default_na=False, na_values=[""])
        table = self[key]
        if isinstance(table, dict):
            return pandas.DataFrame.from_dict(table, orient="index")
        return pandas.DataFrame(table)

    @functools.cached_property
    def per_run(self) -> dict[str, Any]:
        """Of a simulation: for each column of `per_run=`, an array with the value in each run."""
        return self._live().per_run(self.get("runs", 0))

    @functools.cached_property
    def history(self) -> list[dict[str, Any]]:
        """Of a balance: the rows that `history=` writes, one for each generation."""
        return read_rows(self._live().history(), ("phase", "economy"))


class Report(Result):
    def _repr_html_(self) -> str:
        return _framed(self.page.text)


class Rows(_Outcome, Sequence[dict[str, Any]]):
    """A sweep's rows, each as its line of JSON. A large file of them is read when first used."""

    def __init__(self, call: Call, output: Path | None) -> None:
        self._adopt(call)
        self._file = os.path.abspath(output) if output and os.path.isfile(output) else None
        self._has_rows = not output or bool(self._file)
        if self._file and os.path.getsize(self._file) < _LARGE_FILE:
            self._rows  # Before the next sweep replaces it.

    @functools.cached_property
    def _rows(self) -> list[dict[str, Any]]:
        if self._file:
            with open(self._file, encoding="utf-8", newline="") as file:
                text = file.read()
        else:
            try:
                text = self._live().json()
            except Error:
                text = self.csv  # Shards of CSV are joined as CSV.
        if text.startswith("{"):
            return [json.loads(line) for line in text.split("\n") if line]
        return read_rows(text, ("error",))

    def frame(self) -> Any:
        """A pandas frame."""
        import pandas
        rows = pandas.DataFrame(self._rows)
        empty = [name for name in rows if name != "error" and rows[name].dtype == object]
        return rows.astype(dict.fromkeys(empty, float))

    def __getitem__(self, index: Any) -> Any:
        return self._rows[index]

    def __len__(self) -> int:
        return len(self._rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._rows == list(other)

    def __repr__(self) -> str:
        return repr(self._rows) if self._has_rows else "<Rows, in the output>"

    def __getstate__(self) -> dict[str, Any]:
        return {"_rows": self._rows, **super().__getstate__()}


class Document(Result):
    """A file in memory, with its "format" and its count of "bytes". Jupyter shows it."""

    def __init__(self, format: str, data: bytes) -> None:
        super().__init__(format=format, bytes=len(data))
        self.data = data

    @classmethod
    def _of(cls, call: Call) -> Document:
        document = cls(json.loads(call.json())["format"], call.data())
        document._adopt(call)
        return document

    @property
    def text(self) -> str:
        return decode(self.data)

    def write(self, path: Path) -> None:
        with open(spell(path), "wb") as file:
            file.write(self.data)

    def _repr_svg_(self) -> str | None:
        return self.text if self["format"] == "svg" else None

    def _repr_png_(self) -> bytes | None:
        return self.data if self["format"] == "png" else None

    def _repr_html_(self) -> str | None:
        return _framed(self.text) if self["format"] == "html" else None
