"""A call's messages as exceptions and warnings, and exceptions on their way through the library."""

from __future__ import annotations

import re
import signal
import sys
import threading
import warnings
from types import FrameType
from typing import Any, Callable, NamedTuple, Optional, TypeVar

from ._library import c
from ._structs import SEVERITIES, Monitor
from ._text import decode

T = TypeVar("T")

_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGALRM)
_FLAG = re.compile(r"(?<![^\s(])(?:--([a-z][a-z-]*)|-o\b)")


class Message(NamedTuple):
    """What the library has said. `severity` is "note", "warning" or "error"."""

    severity: str
    file: Optional[str]
    line: Optional[int]
    text: str

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: {self.text}" if self.file else self.text


class Error(Exception):
    """Bad input. `text`, `file` and `line` are the first error's; `messages` has all."""

    __module__ = "geevo"

    def __init__(self, *messages: Message) -> None:
        super().__init__(*messages)
        self.messages = list(messages)
        self._errors = [message for message in messages if message.severity == "error"]
        _, self.file, self.line, self.text = self._errors[0]

    def __str__(self) -> str:
        return "\n".join(map(str, self._errors))


class InputWarning(UserWarning):
    """Something in the input that is likely not meant, or a limit of the result."""


def error(text: str) -> Error:
    return Error(Message("error", None, None, text))


def _as_keywords(text: str) -> str:
    return _FLAG.sub(lambda flag: f"`{(flag[1] or 'output').replace('-', '_')}`", text)


def _warn(message: Message) -> None:
    """Blames the first caller outside the package."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(str(message), InputWarning, stacklevel=level)


class Log:
    """The log of the library calls within one `with`, which it ends by raising or warning.

    An exception cannot pass through C. So one that a callback or a signal handler raises is kept,
    cancels the call if that `is_long`, and is raised again at the end.
    """

    def __init__(self, *, is_long: bool = False, quiet: bool = False) -> None:
        self.messages: list[Message] = []
        self.raised: BaseException | None = None
        self._is_long = is_long
        self._quiet = quiet
        self._in_callback = False
        self._handlers: dict[int, Any] = {}
        self._monitor: Any = None

    def __enter__(self) -> Log:
        self.pointer: int = c.geevo_log_create()
        if not self.pointer:
            raise MemoryError
        if self._is_long and threading.current_thread() is threading.main_thread():
            self._watch()
            for number in _SIGNALS:
                handler = signal.getsignal(number)
                if callable(handler):
                    self._handlers[number] = handler
                    signal.signal(number, self._on_signal)
        return self

    def __exit__(self, kind: object, passing: object, traceback: object) -> None:
        self.messages = self._read()
        c.geevo_log_destroy(self.pointer)
        self._monitor = None
        for number, handler in self._handlers.items():
            signal.signal(number, handler)
        raised, self.raised = self.raised, None
        if raised and raised is not passing:
            raise raised
        for message in self.messages:
            if message.severity != "note" and not kind and not self._quiet:
                _warn(message)

    def check(self, result: T) -> T:
        """Raises the log's errors if `result` is the library's sign of failure."""
        if result:
            return result
        if self.raised:
            raise self.raised
        messages = self._read()
        if any(message.severity == "error" for message in messages):
            raise Error(*messages)
        raise MemoryError

    def guard(self, function: Callable[..., T], otherwise: T) -> Callable[..., T]:
        """For a callback. From the first exception on it gives `otherwise`."""
        def guarded(*arguments: object) -> T:
            try:
                try:
                    self._in_callback = True
                    return otherwise if self.raised else function(*arguments)
                finally:
                    self._in_callback = False
            except BaseException as raised:
                self.raised = raised
                return otherwise

        self._watch()
        return guarded

    def _watch(self) -> None:
        if not self._monitor:
            self._monitor = Monitor(lambda context, progress: self.raised is None)
            c.geevo_log_set_monitor(self.pointer, self._monitor, None)

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        """Python runs this as it enters a callback, where no `try` of that could catch it yet."""
        try:
            self._handlers[number](number, frame)
        except BaseException as raised:
            if self._in_callback:
                self._in_callback = False
                raise
            self.raised = self.raised or raised

    def _read(self) -> list[Message]:
        found = (c.geevo_log_message(self.pointer, index).contents
                 for index in range(c.geevo_log_count(self.pointer)))
        return [Message(SEVERITIES[said.severity], said.file and decode(said.file),
                        said.line or None, _as_keywords(decode(said.text))) for said in found]
