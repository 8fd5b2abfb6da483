"""Simulate, generate and balance game economies.

Each command of geevo(1) is a function, with its options as keywords and its JSON as the result:

    geevo.simulate("archer.graphml", runs=200_000, set={"dmg_crit": 4})["nodes"]["damage"]["mean"]
    geevo.balance("archer.graphml", goals=["damage = 40"])["met"]

`Economy` builds and edits one in code, `Model` measures it for many settings, and `Run` plays it.
"""

from ._commands import (
    balance, check, compare, convert, exploits, generate, play, render, report, sensitivity,
    simulate, sweep,
)
from ._economy import Economy
from ._fitness import Candidate
from ._library import c as _c
from ._log import Error, InputWarning, Message
from ._model import Model
from ._results import Document, Result, Rows
from ._run import Offer, Run

__version__: str = _c.geevo_version().decode()

__all__ = [
    "Candidate", "Document", "Economy", "Error", "InputWarning", "Message", "Model", "Offer",
    "Result", "Rows", "Run", "balance", "check", "compare", "convert", "exploits", "generate",
    "play", "render", "report", "sensitivity", "simulate", "sweep",
]
