"""How tests and the search use each special method. `{0}` is the object, and the rest are arguments."""

from __future__ import annotations

import copy
import functools
from collections.abc import Callable
from typing import Any

from heal_project import REFERENCE, reference

ARITHMETIC = {
    **{"add": "+", "sub": "-", "mul": "*", "truediv": "/", "floordiv": "//", "mod": "%", "pow": "**", "matmul": "@"},
    **{"and": "&", "or": "|", "xor": "^", "lshift": "<<", "rshift": ">>"},
}
COMPARISONS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
BUILTINS = "len str repr bool int float abs bytes complex round next iter reversed".split()

EXPRESSIONS = {
    **{name: name + "({0})" for name in BUILTINS},
    **{name: "{0} " + sign + " {1}" for name, sign in {**ARITHMETIC, **COMPARISONS}.items()},
    **{f"r{name}": "{1} " + sign + " {0}" for name, sign in ARITHMETIC.items()},
    "neg": "-{0}",
    "pos": "+{0}",
    "invert": "~{0}",
    "getitem": "{0}[{1}]",
    "missing": "{0}[{1}]",
    "contains": "{1} in {0}",
    "getattr": "getattr({0}, {1})",
    "getattribute": "getattr({0}, {1})",
    "format": "format({0}, {1})",
    "divmod": "divmod({0}, {1})",
    "copy": reference("copy", "copy") + "({0})",
    "deepcopy": reference("copy", "deepcopy") + "({0})",
    "setstate": reference("copy", "deepcopy") + "({0})",
    "reduce": reference("copy", "deepcopy") + "({0})",
    # The object is handed on as it is, and entered like any context manager that a call gives.
    "enter": "{0}",
}
STATEMENTS = {
    **{f"i{name}": "{0} " + sign + "= {1}" for name, sign in ARITHMETIC.items()},
    "setitem": "{0}[{1}] = {2}",
    "delitem": "del {0}[{1}]",
    "setattr": "setattr({0}, {1}, {2})",
}
FORMS = {f"__{name}__": form for name, form in {**EXPRESSIONS, **STATEMENTS}.items()}
# They turn down an operand by returning NotImplemented, and Python then raises a TypeError.
OPERATORS = {
    *(f"__{name}__" for name in COMPARISONS),
    *(f"__{side}{name}__" for name in ARITHMETIC for side in ("", "r", "i")),
}


def arity_of(name: str) -> int:
    return FORMS[name].count("{") - 1


def is_statement(name: str) -> bool:
    return name.strip("_") in STATEMENTS


@functools.cache
def performer_of(name: str) -> Callable[..., object]:
    names = ["target", "first", "second"][: arity_of(name) + 1]
    text = REFERENCE.sub(r"\1.\2", FORMS[name]).format(*names)
    scope: dict[str, Any] = {"copy": copy}
    exec(f"def perform({', '.join(names)}): {'' if is_statement(name) else 'return '}{text}", scope)
    return scope["perform"]
