"""The shapes of model/shapes.ts, with samples of the values that only Python can write."""

from __future__ import annotations

import re
from collections.abc import Iterable

from heal_model import Clue, Shape, Slot, Value
from heal_project import reference
from heal_values import NULL, code

ANY: Shape = {"kind": "any"}
NEVER = {"kind": "never"}
STRING = {"kind": "string"}
BOOLEAN = {"kind": "boolean"}
NUMBER = {"kind": "number"}
WHOLE = {"kind": "number", "whole": True}

# By the name of the type. `<module:name>` is imported, and `<module:>` is the module itself.
SAMPLES = {
    "bytes": ['b"hello"', 'b""', r'b"one\ntwo\n"', r'b"caf\xc3\xa9"', r'b"\xff\x00"'],
    "bytearray": ['bytearray(b"hello")'],
    "complex": ["1 + 2j"],
    "slice": ["slice(1, 3)", "slice(None, 2)", "slice(-2, None)", "slice(None, None, 2)", "slice(None, None, -1)"],
    "range": ["range(5)", "range(0)"],
    "type": ["int", "str", "list", "dict", "ValueError"],
    "Exception": ['ValueError("bad value")', 'KeyError("color")'],
    "SyntaxError": ['SyntaxError("invalid syntax", ("app.py", 3, 7, "x = 1 +"))', 'SyntaxError("invalid syntax")'],
    "date": [f"<datetime:date>({day})" for day in ("2024, 3, 15", "2024, 3, 18", "2024, 2, 29", "2023, 12, 31")],
    "datetime": [
        f"<datetime:datetime>({moment})"
        for moment in (
            "2024, 3, 15, 10, 30",
            "2024, 3, 18, 9, 0",
            "2023, 12, 31, 23, 59, tzinfo=<datetime:timezone>.utc",
        )
    ],
    "time": ["<datetime:time>(10, 30)", "<datetime:time>(0, 0)"],
    "timedelta": [
        f"<datetime:timedelta>({span})" for span in ("days=1", "hours=2", "seconds=90", "0", "days=-1", "days=400")
    ],
    "tzinfo": ["<datetime:timezone>.utc"],
    "Decimal": [f'<decimal:Decimal>("{text}")' for text in ("19.99", "100", "0", "-5", "0.5", "1")],
    "Fraction": ["<fractions:Fraction>(1, 2)", "<fractions:Fraction>(-3, 4)"],
    "UUID": ['<uuid:UUID>("12345678-1234-5678-1234-567812345678")'],
    "Path": ['<pathlib:Path>("docs/intro.md")', '<pathlib:Path>("/srv/app")'],
    "Pattern": ['<re:compile>("[a-z]+")', '<re:compile>("[0-9]+")'],
    "ModuleType": ["<math:>"],
    "TextIO": [r'<io:StringIO>("one\ntwo\n")', "<io:StringIO>()"],
    "BinaryIO": [r'<io:BytesIO>(b"one\ntwo\n")', "<io:BytesIO>()"],
    "Iterator": ["iter([1, 2, 3])", "iter([])", 'iter(["apple", "pear"])'],
}
ALIASES = {
    **{"BaseException": "Exception", "PurePath": "Path", "PathLike": "Path", "module": "ModuleType", "Type": "type"},
    **{"IO": "TextIO", "StringIO": "TextIO", "TextIOBase": "TextIO", "BytesIO": "BinaryIO", "Generator": "Iterator"},
}
# By the number of arguments.
CALLBACKS = [
    ["lambda: 42", "lambda: None", "list"],
    ["lambda value: value * 2", "lambda value: value", "lambda value: value > 2", "str", "len", "lambda value: None"],
    ["lambda a, b: a + b", "lambda a, b: a < b", "lambda a, b: b"],
]
ANY_CALLBACK = ["lambda *args: args", "lambda *args: True", "lambda *args: False", "lambda *args: None"]


def literal(value: Value) -> Shape:
    return {"kind": "literal", "value": value}


NONE = literal(NULL)
RECORDER = literal({"kind": "recorder"})


def weak(shape: Shape) -> Clue:
    return {"kind": "weak", "shape": shape}


def also(shape: Shape) -> Clue:
    return {"kind": "also", "shape": shape}


def list_of(item: Shape, of: str | None = None) -> Shape:
    return {"kind": "list", "item": item, **({"of": of} if of else {})}


def tuple_of(items: list[Shape]) -> Shape:
    return {"kind": "tuple", "items": items, "of": "tuple"}


def dict_of(rest: Shape | None, fields: Iterable[Slot] = ()) -> Shape:
    return {"kind": "record", "fields": list(fields), **({"rest": rest} if rest else {})}


def union(shapes: Iterable[Shape]) -> Shape:
    options: list[Shape] = []
    for shape in shapes:
        options += [option for option in shape.get("options", [shape]) if option not in options and option != NEVER]
    return {"kind": "union", "options": options} if len(options) > 1 else options[0] if options else NEVER


def joined(shapes: list[Shape]) -> Shape:
    """Records with a field each describe one record with them all."""
    if shapes and all(shape["kind"] == "record" for shape in shapes):
        return dict_of(ANY, {slot["name"]: slot for shape in shapes for slot in shape["fields"]}.values())
    return union(shapes) if shapes else ANY


def one_of(texts: Iterable[str], of: str) -> Shape:
    imported = (re.sub(r"<(\w+):(\w*)>", lambda found: reference(*found.groups()), text) for text in texts)
    return {"kind": "code", "of": of, "samples": [code(text, of) for text in imported]}


def has_samples(name: str) -> bool:
    return ALIASES.get(name, name) in SAMPLES


def sampled(name: str) -> Shape:
    name = ALIASES.get(name, name)
    return one_of(SAMPLES[name], name)


ERROR_TYPES = one_of(["ValueError", "KeyError"], "type")


def callback(arity: int | None = None) -> Shape:
    if arity is None:
        return one_of([*CALLBACKS[1][:2], CALLBACKS[0][0], *ANY_CALLBACK[:1]], "function")
    return one_of(CALLBACKS[arity] if arity < len(CALLBACKS) else ANY_CALLBACK, "function")


def shape_of(value: Value) -> Shape | None:
    """Of a default, or of what the project passes."""
    kind = value["kind"]
    if kind == "number":
        return WHOLE if value["text"].lstrip("-").isdigit() else NUMBER
    if kind == "list":
        return list_of(
            union(shape_of(item) or ANY for item in value["items"]) if value["items"] else ANY, value.get("of")
        )
    if kind == "record" and not value.get("partial"):
        return dict_of(
            ANY, ({"name": name, "shape": shape_of(field), "optional": True} for name, field in value["fields"])
        )
    if kind == "code":
        of = value["of"]
        return sampled(of) if has_samples(of) else {"kind": "code", "of": of, "samples": [value]}
    return {"string": STRING, "boolean": BOOLEAN}.get(kind)
