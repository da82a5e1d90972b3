"""What names, docstrings and Python's own functions say about a parameter that has no annotation."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable

import heal_shapes as shapes
from heal_model import Clue, Shape
from heal_project import constant_in, last_name
from heal_shapes import ANY, BOOLEAN, NUMBER, STRING, WHOLE, also, dict_of, list_of, sampled, weak

# By a member that the code reads from it.
BY_MEMBER = [
    (set(dir(str)) - set(dir(list)), STRING),
    ({"items", "keys", "values", "get", "setdefault", "popitem"}, dict_of(ANY)),
    ({"append", "extend", "insert", "sort", "reverse"}, list_of(ANY)),
    ({"add", "discard", "union", "intersection", "difference", "issubset", "issuperset"}, list_of(WHOLE, "set")),
    ({"decode"}, sampled("bytes")),
    ({"year", "month", "day", "weekday", "isoformat", "strftime", "toordinal"}, sampled("date")),
    ({"hour", "minute", "tzinfo", "astimezone", "utcoffset", "timetuple"}, sampled("datetime")),
    ({"days", "seconds", "total_seconds"}, sampled("timedelta")),
    ({"read", "readline", "write", "seek", "tell"}, shapes.union(map(sampled, ["TextIO", "BinaryIO"]))),
    ({"__name__", "__doc__"}, shapes.callback()),
    ({"__mro__", "__bases__", "__subclasses__"}, sampled("type")),
    ({"lineno"}, sampled("SyntaxError")),
]
# By a function of Python's that it is passed to.
BY_CALLEE: list[tuple[set[str], Clue]] = [
    ({"range", "chr", "hex", "bin", "divmod"}, WHOLE),
    ({"abs", "round", "floor", "ceil", "sqrt", "log", "isnan", "isinf"}, NUMBER),
    ({"int", "float"}, shapes.union([NUMBER, STRING])),
    ({"match", "search", "fullmatch", "findall", "finditer", "sub", "startswith", "endswith", "split", "ord"}, STRING),
    ({"dict", "OrderedDict"}, dict_of(ANY)),
    ({"callable", "wraps", "partial", "signature"}, shapes.callback()),
    ({"next"}, sampled("Iterator")),
    ({"len"}, weak(shapes.union([list_of(ANY), STRING]))),
]
ITERATING = set(
    """list tuple set frozenset sorted iter enumerate zip reversed sum any all min max chain islice deque extend
    update join map filter tee zip_longest from_iterable Counter""".split()
)
FUNCTION = r"(\w+_)?(func|fn|function|callback|factory)|pred|predicate|wrapped"
TEXT = r"(\w+_)?(text|string|str|word|msg|message)"
UNITS = r"(second|minute|hour|day|week|month|year|cent|digit|place|degree|retrie|point)s$"
BY_NAME = [
    (r"(is|has|use|with|allow|include|ignore|strict|reverse|verbose|force)(_\w+)?", [weak(BOOLEAN)]),
    (FUNCTION, [weak(shapes.callback()), also(shapes.callback())]),
    (f"({FUNCTION})s", [weak(list_of(shapes.callback(1)))]),
    (TEXT, [weak(STRING)]),
    (r"exc|exception", [weak(sampled("Exception")), also(sampled("Exception"))]),
    (r"error|err|cause", [also(sampled("Exception"))]),
    (r"(e|exc_|exception_|error_)(type|class|cls)", [weak(shapes.ERROR_TYPES), also(shapes.ERROR_TYPES)]),
    (r"(\w+_)?(cls|klass)", [weak(sampled("type")), also(sampled("type"))]),
    (r"\w*_(type|class)", [also(sampled("type"))]),
    (r"mod|module", [also(sampled("ModuleType"))]),
    (r"dt|datetime", [weak(sampled("datetime")), also(sampled("datetime"))]),
    (r"\w*(bytes|bytestring)", [also(sampled("bytes"))]),
    (r"iterable|seq|sequence|items|values|src|data", [weak(list_of(ANY))]),
    (r"mapping|\w*dict|options|config", [weak(dict_of(ANY))]),
    (r"index|idx|size|count|n|length|limit|depth", [weak(WHOLE)]),
]
# As Google, NumPy and Sphinx document a parameter's type.
DOCUMENTED = (r"^\s*\**{} \(([^)]+)\):", r"^\s*\**{} : (.+)$", r":param ([^:]+) {}:", r":type {}: (.+)$")
SYNONYMS = {
    **{"string": "str", "text": "str", "unicode": "str", "integer": "int", "number": "float", "boolean": "bool"},
    **{"iterable": "list", "sequence": "list", "mapping": "dict", "dictionary": "dict"},
    **{"callable": "Callable", "function": "Callable", "file": "TextIO"},
}


def by_member(name: object) -> list[Shape]:
    return [shape for names, shape in BY_MEMBER if name in names]


def by_standard_call(call: ast.Call, place: int | str | None) -> Iterable[Clue | None]:
    """For an argument of a function that is not the project's. `place` is an index or a keyword."""
    name = last_name(call.func)
    if place == "key" or (name, place) in (("map", 0), ("filter", 0)):
        return [shapes.callback(1)]
    if name in ("getattr", "setattr", "hasattr"):
        return [STRING] if place == 1 else map(also, by_member(constant_in(call.args, 1)))
    if name in ITERATING and isinstance(place, int):
        return by_iteration(name, place, len(call.args))
    return [clue for names, clue in BY_CALLEE if name in names]


def by_iteration(name: str, place: int, count: int) -> list[Clue | None]:
    if name in ("min", "max") and count > 1:
        return [NUMBER]
    if name == "islice" and place > 0:
        return [WHOLE]
    return [list_of({"sum": NUMBER, "join": STRING}.get(name, ANY)), dict_of(ANY) if name == "update" else None]


def by_name(name: str) -> list[Clue]:
    return next((clues for pattern, clues in BY_NAME if re.fullmatch(pattern, name)), [])


def shape_by_name(name: str) -> Shape:
    return shapes.union([clue["shape"] for clue in reconciled([], name, []) if clue["kind"] == "weak"] or [ANY])


def documented_types(docstring: str, name: str) -> list[str]:
    """The names of the types that the docs give: `str` and `list` for "text or list of int, optional"."""
    found = (re.search(pattern.format(name), docstring, re.M) for pattern in DOCUMENTED)
    written = re.sub(r"\[.*\]|:\w+:|[`~]| of .*|,? *(optional|default).*", "", next(filter(None, found), ("", ""))[1])
    words = [word.strip().split(".")[-1] for word in re.split(r"\bor\b|[,|]", written)]
    return [SYNONYMS.get(word.lower(), word) for word in words if word.isidentifier() and word != "None"]


def reconciled(clues: list[Clue], name: str, documented: list[Shape]) -> list[Clue]:
    """A use fits more types than the author meant: a loop takes text as well as a list, and `+` nearly anything."""
    if documented:
        kinds = {shape["kind"] for shape in documented}
        return [*(clue for clue in clues if clue["kind"] in (*kinds, "also")), *documented]
    if re.fullmatch(TEXT, name):
        clues = [STRING if clue["kind"] == "list" and clue["item"] in (ANY, STRING) else clue for clue in clues]
    is_plural = re.search(r"[a-z]{2}[^isu]s$", name) and not re.search(UNITS, name)
    return [*clues, *by_name(name)] or ([weak(list_of(ANY))] if is_plural else [])
