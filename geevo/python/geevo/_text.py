"""Python's values as the texts that the library reads."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from ctypes import Array, c_char_p
from typing import Any, SupportsFloat, Union

Path = Union[str, "os.PathLike[str]"]
Value = Union[SupportsFloat, str]
"""A number, or a text such as "5%", "7d" or a formula."""
Texts = Union[str, Iterable[str], Mapping[str, Any], None]
"""For an option that may be repeated: one text, several, or a dict of names and their values."""

# Here a pair is a range. Elsewhere it is a list of two.
_TAKE_RANGES = {"vary", "type", "sources", "gates", "pools", "fixed_pools", "converters", "drains",
                "nodes", "loops", "depth", "contested", "trait"}
_SEPARATORS = {"measure": ": ", "variant": ":", "press": " when "}


def encode(text: str) -> bytes:
    if "\0" in text:
        raise ValueError(f"{text!r} holds a null character")
    return text.encode("utf-8", "surrogateescape")


def decode(text: bytes) -> str:
    return text.decode("utf-8", "surrogateescape")


def text_array(texts: list[str]) -> Array[c_char_p]:
    return (c_char_p * len(texts))(*map(encode, texts))


def plain(value: Any) -> Any:
    """Without numpy's types."""
    return value.tolist() if hasattr(value, "tolist") else value


def is_many(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes))


def spell(value: Any) -> str:
    """One value, or a list with commas."""
    value = plain(value)
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, (str, int)):
        return str(value)
    if isinstance(value, (bytes, os.PathLike)):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return ",".join(f"{name}={_spell_number(each)}" for name, each in value.items())
    if is_many(value):
        return ", ".join(map(_spell_number, value))
    if isinstance(value, SupportsFloat):
        return repr(float(value))
    raise TypeError(f"{value!r} is neither a number nor a text")


def _spell_number(value: Any) -> str:
    value = plain(value)
    return spell(int(value) if isinstance(value, bool) else value)


def spell_option(option: str, value: Any) -> str:
    if option in _TAKE_RANGES and isinstance(value, tuple) and len(value) == 2:
        return "..".join("" if end is None else spell(end) for end in value)
    if option == "shard" and is_many(value):
        return "/".join(map(spell, value))
    return _spell_number(value)


def spell_repeated(option: str, value: Any) -> list[str]:
    """A text for each use of the option. In a dict, None leaves the name by itself."""
    if hasattr(value, "items"):
        sign = _SEPARATORS.get(option, "=")
        return [str(name) if each is None else f"{name}{sign}{spell_option(option, each)}"
                for name, each in value.items()]
    if value is None:
        return []
    return [spell(each) for each in (value if is_many(value) else [value])]


def whole(name: str, value: Any, bits: int = 63) -> int:
    """For a field of the library's, into which ctypes would wrap a number that does not fit."""
    if isinstance(value, str) or value != int(value) or not 0 <= value < 1 << bits:
        raise ValueError(f"`{name}` takes a whole number from 0 up to 2^{bits}, not {value!r}")
    return int(value)
