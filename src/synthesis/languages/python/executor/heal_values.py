"""Writes Python's objects as the values of model/values.ts."""

from __future__ import annotations

import collections
import collections.abc
import contextlib
import datetime
import decimal
import enum
import fractions
import functools
import itertools
import math
import pathlib
import re
import types
import uuid
from collections.abc import Callable, Iterable, Iterator
from typing import Any, cast

import heal_project as project
from heal_model import Field, Value

NULL = {"kind": "null"}
OPAQUE = {"kind": "opaque"}
MAX_TEXT = 300
MAX_ITEMS = 12
MAX_VIEWED = 50
SHOWN_ITEMS = 3
MAX_FIELDS = 4
MAX_DEPTH = 4
# An address, or a place in the stack that heal's own code is part of.
FLEETING = re.compile(r"\b0x[0-9a-f]{8,}|\b\d{14,15}\b|heal_\w+|<input>|[\ud800-\udfff]")
LISTED = (range, collections.deque, collections.abc.MappingView)
BY_REPR = (datetime.date, datetime.datetime, datetime.time, datetime.timedelta, datetime.timezone)
BY_TEXT = (decimal.Decimal, fractions.Fraction, uuid.UUID, pathlib.PurePosixPath)


def code(text: str, of: str) -> Value:
    return {"kind": "code", "text": text, "of": of}


def listing(items: list[Value], of: str | None = None) -> Value:
    return {"kind": "list", "items": items, **({"of": of} if of else {})}


def number(value: float) -> Value:
    if isinstance(value, int):
        return {"kind": "number", "text": int.__repr__(value)} if abs(value) < 10**30 else OPAQUE
    text = float.__repr__(value)
    return {"kind": "number", "text": text.replace("inf", "Infinity").replace("nan", "NaN")}


def is_steady(text: str) -> bool:
    # The recorder learns the root only when the target's module loads, which the act itself may do.
    is_placed = project.root != "" and project.root in text
    return len(text) <= MAX_TEXT and not is_placed and not FLEETING.search(text)


def is_literal(value: Any) -> bool:
    if type(value) in (list, tuple):
        return all(map(is_literal, value))
    if type(value) is float:
        return math.isfinite(value) and round(value, 6) == value
    return value is None or type(value) in (bool, int, str, bytes)


def value_of(thing: Any, everything: bool = False, depth: int = 0) -> Value:
    """With `everything`, an object shows all its fields, so that any of them can be compared with an earlier run's."""
    kind = type(thing)
    if thing is None:
        return NULL
    if kind is bool:
        return {"kind": "boolean", "value": thing}
    if issubclass(kind, (enum.Enum, type)):
        return named(thing)
    if issubclass(kind, (int, float)):
        return number(thing)
    if issubclass(kind, str):
        return {"kind": "string", "value": str.__str__(thing)} if is_steady(thing) else ends_of(thing)
    return compound(thing, everything, depth) if depth <= MAX_DEPTH else OPAQUE


def compound(thing: Any, everything: bool, depth: int) -> Value:
    kind = type(thing)
    inner = functools.partial(value_of, everything=everything, depth=depth + 1)
    if kind in (list, tuple) or (depth == 0 and issubclass(kind, LISTED)):
        return sequence(thing, inner)
    if kind in (set, frozenset):
        return unordered(thing, inner)
    if project.holds_class(kind) or issubclass(kind, BaseException):
        return instance(thing, everything, depth) if depth < MAX_DEPTH - 1 else OPAQUE
    return mapping(thing, inner) if issubclass(kind, dict) else standard(thing)


def sequence(thing: collections.abc.Collection[object], inner: Callable[[object], Value]) -> Value:
    of = {list: None, tuple: "tuple"}.get(type(thing), "iterator")
    if len(thing) <= MAX_ITEMS:
        return listing([inner(item) for item in thing], of)
    return {**listing([inner(item) for item in itertools.islice(thing, SHOWN_ITEMS)], of), "length": len(thing)}


def unordered(thing: collections.abc.Set[object], inner: Callable[[object], Value]) -> Value:
    is_plain = len(thing) <= MAX_ITEMS and all(map(is_literal, thing))
    return listing([inner(item) for item in sorted(thing, key=repr)], "set") if is_plain else OPAQUE


def ends_of(text: str) -> Value:
    """Of text that is too long, or holds a path or an address, the first and last lines may still be worth stating."""
    lines = text.splitlines()
    ends = [(at, lines[at]) for at in (0, -1)] if len(lines) > 1 else []
    fields = [[f"{{}}.splitlines()[{at}]", value_of(line)] for at, line in ends if line.strip() and is_steady(line)]
    return {"kind": "record", "fields": fields, "partial": True, "of": "text"} if fields else OPAQUE


def named(thing: type | enum.Enum) -> Value:
    place = project.place_of(thing if isinstance(thing, type) else type(thing))
    if not place or not (isinstance(thing, type) or project.is_public_name(thing.name)):
        return OPAQUE
    return code(project.reference(*place) + ("" if isinstance(thing, type) else f".{thing.name}"), "singleton")


def mapping(thing: dict[Any, object], inner: Callable[[object], Value]) -> Value:
    if all(type(key) is str and is_steady(key) for key in thing):
        is_large = len(thing) > MAX_ITEMS
        fields = [[key, inner(thing[key])] for key in (sorted(thing)[:SHOWN_ITEMS] if is_large else list(thing))]
        return {"kind": "record", "fields": fields, **({"partial": True} if is_large else {})}
    if len(thing) <= MAX_ITEMS and is_literal(list(thing.items())) and is_steady(repr(dict(thing))):
        return code(repr(dict(thing)), "dict")
    return OPAQUE


def standard(thing: object) -> Value:
    kind = type(thing)
    if kind in (bytes, bytearray, slice, complex):
        is_plain = is_steady(repr(thing)) and not re.search(r"nan|inf|<", "" if kind is bytes else repr(thing))
        return code(repr(thing), kind.__name__) if is_plain else OPAQUE
    place = project.place_of(kind) if kind in BY_TEXT else None
    if place and "nan" not in str(thing).lower() and is_steady(str(thing)):
        return code(f"{project.reference(*place)}({str(thing)!r})", kind.__name__)
    if kind in BY_REPR and type(getattr(thing, "tzinfo", None)) in (type(None), datetime.timezone):
        text = re.sub(r"\bdatetime\.(\w+)", lambda found: project.reference("datetime", found[1]), repr(thing))
        return code(text, kind.__name__)
    return OPAQUE


def attributes_of(thing: Any) -> dict[str, object]:
    """The public ones that hold data. Reading them runs none of the project's code."""
    kind = type(thing)
    if issubclass(kind, tuple):
        return dict(zip(getattr(kind, "_fields", ()), tuple.__iter__(thing)))
    found = dict(object.__getattribute__(thing, "__dict__")) if kind.__dictoffset__ else {}
    for base in kind.__mro__[:-1]:
        for name in vars(base).get("__slots__", ()):
            try:
                found[name] = object.__getattribute__(thing, name)
            except AttributeError:
                pass
    foreign = foreign_names(cast(collections.abc.Hashable, kind))
    return {name: value for name, value in found.items() if project.is_public_name(name) and name not in foreign}


@functools.cache
def foreign_names(kind: type) -> set[str]:
    """What the methods of a library's base class use, and those of the project do not. It is the library's business."""
    names: dict[bool, set[str]] = {True: set(), False: set()}
    for base in kind.__mro__:
        codes = [member.__code__ for member in vars(base).values() if isinstance(member, types.FunctionType)]
        used = [name for code in codes for name in code.co_names]
        names[project.holds_class(base)].update(used, project.fields_declared_by(base))
    return names[False] - names[True]


def defines(kind: type, name: str) -> bool:
    return any(name in vars(base) for base in kind.__mro__ if project.holds_class(base))


def all_of(items: Iterable[object]) -> object:
    found = list(itertools.islice(items, MAX_VIEWED))
    return found if len(found) < MAX_VIEWED else object()


def views_of(thing: Any) -> Iterator[tuple[str, Callable[[], object]]]:
    """How a test can look at all of an object, the best way first: an expression, with `{}` for the object."""
    kind = type(thing)
    if callable(getattr(kind, "items", None)) and hasattr(kind, "__getitem__"):
        yield "list({}.items())", lambda: all_of(thing.items())
    elif hasattr(kind, "__iter__") and hasattr(kind, "__len__") and not hasattr(kind, "_fields"):
        yield "list({})", lambda: all_of(thing)
    if issubclass(kind, BaseException) or defines(kind, "__str__"):
        yield "str({})", lambda: str(thing)
    if defines(kind, "__repr__") and not attributes_of(thing):
        yield "repr({})", lambda: repr(thing)


def instance(thing: object, everything: bool, depth: int) -> Value:
    fields = []
    for name, look in views_of(thing):
        with contextlib.suppress(Exception):
            fields.append([name, value_of(look(), everything, depth + 1)])
            break
    if everything or not fields or fields[0][1] is OPAQUE:
        fields += [[name, value_of(value, everything, depth + 2)] for name, value in attributes_of(thing).items()]
    record = {"kind": "record", "fields": fields, "partial": True, "of": type(thing).__name__}
    return record if everything else narrowed(record, depth)


def narrowed(record: Value, depth: int = 0) -> Value:
    """Keeps the few fields that say most: plain values first, then empty ones, then other objects."""

    def rank(field: Field) -> int:
        value = field[1]
        if value.get("partial"):
            return 2
        return 0 if value.get("value") or value.get("items") or value.get("fields") or value.get("text") else 1

    known = [field for field in record["fields"] if field[1] is not OPAQUE]
    is_crowded = len(known) > MAX_FIELDS
    best = [field for field in sorted(known, key=rank) if not is_crowded or rank(field) == 0] or known
    best = best[: MAX_FIELDS if depth == 0 else 2]
    return {**record, "fields": [field for field in known if field in best]}


def common_part(value: Value, other: Value) -> Value | None:
    """What two runs agree on, or None. An object with a timestamp still has its other fields."""
    if value == other:
        return value
    if value["kind"] != "record" or other["kind"] != "record":
        return None
    fields = [field for field in value["fields"] if field in other["fields"]]
    return {**value, "fields": fields, "partial": True} if fields else None
