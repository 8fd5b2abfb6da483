"""Owning what the library has made."""

from __future__ import annotations

import threading
import weakref
from typing import Callable


def _release(destroy: Callable[[int], None], pointer: int, parent: Handle | None) -> None:
    destroy(pointer)


class Handle:
    """`with handle as pointer` keeps it alive, and other threads off it.

    A `parent` is held by the finalizer, so it outlives the handle even in a cycle of garbage.
    """

    def __init__(self, pointer: int | None, destroy: Callable[[int], None],
                 parent: Handle | None = None) -> None:
        if not pointer:
            raise MemoryError
        self._pointer = pointer
        self._lock = threading.RLock()
        self._finalizer = weakref.finalize(self, _release, destroy, pointer, parent)
        # A daemon thread may still be in the library when the interpreter ends.
        self._finalizer.atexit = False

    def __enter__(self) -> int:
        if not self._finalizer.alive:
            raise ReferenceError("the garbage collector has freed this object")
        self._lock.acquire()
        return self._pointer

    def __exit__(self, *_: object) -> None:
        self._lock.release()
