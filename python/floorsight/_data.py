"""Plain data to and from the native module, as JSON."""

import dataclasses
import difflib
import functools
import json
import math
import os
import types
import typing
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, TypeVar

from ._errors import InputError

Record = TypeVar("Record")
Converter = Callable[[Any], Any]

# No description is nested this deeply, unless it holds itself.
DEEPEST = 12


def require_known(keywords: Iterable[str], known: Collection[str]) -> None:
    """Refuses a keyword argument that is not `known`, as Python itself would."""
    for name in keywords:
        if name not in known:
            meant = "".join(f"; did you mean {near!r}?" for near in difflib.get_close_matches(name, known, 1))
            raise TypeError(f"unexpected keyword argument {name!r}{meant}")


def encode(keywords: Mapping[str, object]) -> str:
    """`keywords` as JSON, without those that are None. Arrays, paths and any mapping or sequence will do."""
    return json.dumps(_plain(keywords, "", 0))


def _plain(value: object, place: str, depth: int) -> object:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, float) and not math.isfinite(value):
        raise InputError(f"{place} is {value}, but must be a finite number")
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if depth < DEEPEST and isinstance(value, Mapping):
        within = f"{place}." if place else ""
        return {key: _plain(item, f"{within}{key}", depth + 1) for key, item in value.items() if item is not None}
    if depth < DEEPEST and isinstance(value, Iterable) and not isinstance(value, bytes | set):
        return [_plain(item, f"{place}[{index}]", depth + 1) for index, item in enumerate(value)]
    raise InputError(f"{place} cannot be a {type(value).__name__}")


def decode(text: str) -> dict[str, Any]:
    """The JSON object in `text`, without the keys that are null."""
    data: dict[str, Any] = json.loads(text, object_pairs_hook=lambda pairs: {k: v for k, v in pairs if v is not None})
    return data


def attributes(shape: type, data: Mapping[str, Any]) -> dict[str, Any]:
    """The keys of `data`, each as the dataclass `shape` declares it. A key that it does not declare stays as it is."""
    rest = dict(data)
    return {name: convert(rest.pop(key, None)) for name, key, convert in _fields(shape)} | rest


def record(shape: type[Record], data: Mapping[str, Any]) -> Record:
    """The dataclass `shape` made of `data`."""
    made = object.__new__(shape)
    vars(made).update(attributes(shape, data))
    return made


@functools.cache
def _fields(shape: type) -> list[tuple[str, str, Converter]]:
    return [(name, name.rstrip("_"), _converter(hint)) for name, hint in typing.get_type_hints(shape).items()]


def _converter(hint: object) -> Converter:
    """What makes a `hint` of a JSON value. The JSON leaves out some keys that are None, false or an empty list."""
    container, parts = typing.get_origin(hint), [_converter(part) for part in typing.get_args(hint)]
    if container in (types.UnionType, typing.Union):
        return lambda value: None if value is None else parts[0](value)
    if container is list:
        return lambda items: [parts[0](item) for item in items or ()]
    if container is tuple:
        return lambda items: tuple(convert(item) for convert, item in zip(parts, items, strict=True))
    if isinstance(hint, type) and dataclasses.is_dataclass(hint):
        return functools.partial(record, hint)
    return bool if hint is bool else lambda value: value
