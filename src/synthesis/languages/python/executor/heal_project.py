"""Tells the project's code from libraries, finds its syntax, and says where a test imports a thing from."""

from __future__ import annotations

import ast
import builtins
import functools
import importlib
import inspect
import keyword
import os
import re
import sys
import tokenize
import types
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from heal_model import FunctionNode

if TYPE_CHECKING:
    from typing import TypeGuard


FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
# Code names what it needs to import between two control characters, which no repr() holds.
REFERENCE = re.compile("\x02([^:\x03]*):([^\x03]*)\x03")

root = ""
# The one in which a case may write, if its setting has a folder.
folder = ""


def holds_file(filename: object) -> TypeGuard[str]:
    return isinstance(filename, str) and filename.startswith(root + os.sep) and "-packages" not in filename


def holds_module(module: object) -> bool:
    return type(module) is types.ModuleType and holds_file(vars(module).get("__file__"))


def holds_class(cls: object) -> TypeGuard[type]:
    return isinstance(cls, type) and holds_module(sys.modules.get(cls.__module__))


def modules() -> list[types.ModuleType]:
    return [module for module in list(sys.modules.values()) if holds_module(module)]


def function_behind(thing: object) -> types.FunctionType | None:
    """The project's function that a callable runs, under any decorators."""
    for _ in range(10):
        inner = None
        for name in ("__wrapped__", "__func__", "fget", "func"):
            found = inspect.getattr_static(thing, name, None)
            inner = inner or (getattr(thing, name, None) if found is not None else None)
        if inner is None or isinstance(thing, type):
            break
        thing = inner
    return thing if isinstance(thing, types.FunctionType) and holds_file(thing.__code__.co_filename) else None


@functools.cache
def tree_of(filename: str) -> ast.Module:
    try:
        with tokenize.open(filename) as source:
            return ast.parse(source.read())
    except (OSError, SyntaxError, ValueError):
        return ast.parse("")


def first_line(node: FunctionNode) -> int:
    return min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])


def last_line(node: ast.stmt | ast.expr | ast.ExceptHandler) -> int:
    return node.end_lineno or node.lineno


@functools.cache
def definitions_in(filename: str) -> dict[tuple[str, int], FunctionNode]:
    nodes = (node for node in ast.walk(tree_of(filename)) if isinstance(node, FUNCTIONS))
    return {(getattr(node, "name", "<lambda>"), first_line(node)): node for node in nodes}


def node_of(function: types.FunctionType) -> FunctionNode | None:
    code = function.__code__
    return definitions_in(code.co_filename).get((code.co_name, code.co_firstlineno))


def is_annotated(function: types.FunctionType) -> bool:
    """By its syntax: from Python 3.14, `__annotations__` fails on a name that only a type checker imports."""
    node = node_of(function)
    parameters = [part for part in ast.walk(node.args) if isinstance(part, ast.arg)] if node else []
    return bool(getattr(node, "returns", None)) or any(parameter.annotation for parameter in parameters)


def fields_declared_by(cls: type) -> set[str]:
    """Asking a class for `__annotations__` would give it that attribute, which the project's code could notice."""
    tables = (vars(cls).get(key) for key in ("__annotations__", "__dataclass_fields__"))
    return {name for table in tables if isinstance(table, dict) for name in table}


def is_public_name(name: object) -> TypeGuard[str]:
    return isinstance(name, str) and name.isidentifier() and name[0] != "_" and not keyword.iskeyword(name)


def last_name(node: ast.AST | None) -> str:
    """`join` for `os.path.join`."""
    return getattr(node, "attr", None) or getattr(node, "id", "")


def constant_in(nodes: Sequence[ast.AST], index: int) -> object:
    node = nodes[index] if index < len(nodes) else None
    return node.value if isinstance(node, ast.Constant) else None


def home_of(thing: object, module: str, name: str) -> str | None:
    """The outermost package that offers the thing under its name."""
    parts = module.split(".")
    for count in range(1, len(parts) + 1):
        candidate = ".".join(parts[:count])
        if getattr(sys.modules.get(candidate), "__dict__", {}).get(name) is thing:
            return candidate
    return None


def reference(module: str, name: str) -> str:
    return name if module == "builtins" else f"\x02{module}:{name}\x03"


def place_of(cls: type) -> tuple[str, str] | None:
    """The module and name by which a test can import a class, if it can. A nested class has a dotted name."""
    home = None if cls.__name__.startswith("_") else home_of(cls, cls.__module__, cls.__name__)
    if home:
        return home, cls.__name__
    path = cls.__qualname__.split(".")
    if len(path) == 1 or not all(map(is_public_name, path)):
        return None
    outermost = getattr(sys.modules.get(cls.__module__), "__dict__", {}).get(path[0])
    found = functools.reduce(lambda owner, name: inspect.getattr_static(owner, name, None), path[1:], outermost)
    home = home_of(outermost, cls.__module__, path[0]) if found is cls else None
    return (home, cls.__qualname__) if home else None


def look_up(module: str, path: list[str]) -> Any:
    return functools.reduce(getattr, path, sys.modules.get(module) or importlib.import_module(module))


@functools.lru_cache(maxsize=4096)
def compiled(text: str) -> types.CodeType:
    return compile(REFERENCE.sub(r'look_up("\1", "\2".replace(".", " ").split())', text), "<input>", "eval")


def evaluate(text: str) -> object:
    return eval(compiled(text), {"__builtins__": builtins, "__name__": "test", "look_up": look_up})
