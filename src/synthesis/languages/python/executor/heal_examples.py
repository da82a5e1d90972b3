"""Finds calls to the module in the project's code, and writes them as cases."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

import heal_project as project
from heal_model import Call, Callee, Case, Field, Slot, Value
from heal_project import last_name
from heal_surface import Surface
from heal_values import OMITTED, OPAQUE, code, listing, value_of

if TYPE_CHECKING:
    from typing import TypeGuard


MAX_CALLS = 6
MAX_ROWS = 8
MAX_PER_CALLEE = 25
MAX_SOURCE = 70
MAX_COUNT = 12
HARMLESS = {
    *"range len str int float bool list tuple set frozenset dict sorted sum min max abs iter bytes slice zip".split(),
    *(name for name in dir(builtins) if name.endswith("Error")),
}
SORTS = {ast.Dict: "dict", ast.List: "list", ast.ListComp: "list"}
CONTAINERS = {ast.List: None, ast.Tuple: "tuple", ast.Set: "set"}


class Unreadable(Exception):
    pass


class Script:
    """Follows the statements of one test or docstring. `objects` holds the calls that made each variable what it is."""

    def __init__(
        self, surface: Surface, type_of: Callable[[Case], str | None], values: dict[str, ast.expr] | None = None
    ) -> None:
        self.surface, self.type_of = surface, type_of
        self.values = dict(values or {})
        self.objects: dict[str, tuple[Case, int]] = {}
        self.found: list[Case] = []

    def value(self, node: ast.expr) -> Value:
        if isinstance(node, ast.Name) and node.id in self.values:
            return self.value(self.values[node.id])
        if isinstance(node, (ast.List, ast.Tuple, ast.Set)) and len(node.elts) <= MAX_COUNT:
            return listing([self.value(item) for item in node.elts], CONTAINERS[type(node)])
        if is_record(node):
            fields = [[getattr(key, "value"), self.value(item)] for key, item in zip(node.keys, node.values)]
            return {"kind": "record", "fields": fields}
        value = literal_of(node) or self.made(node)
        if value is OPAQUE:
            raise Unreadable
        return value

    def made(self, node: ast.expr) -> Value:
        calls = self.case(node)
        name = len(calls) == 1 and self.type_of(calls)
        return {"kind": "made", "call": calls[0], "type": name} if name else OPAQUE

    def spread(self, arg: ast.expr) -> list[ast.expr]:
        """The items of `*row`, where a table gives the row."""
        row = self.values.get(last_name(arg.value)) if isinstance(arg, ast.Starred) else None
        return getattr(row, "elts", [arg])

    def call(self, callee: Callee, args: Sequence[ast.expr], keywords: Sequence[ast.keyword] = ()) -> Call:
        slots = self.surface.signatures[f"{callee['kind']} {callee['source']}"]["parameters"]
        names = [slot["name"] for slot in slots]
        args = [item for arg in args for item in self.spread(arg)]
        places = places_of(slots, len(args))
        if len(args) > len(places) or any(keyword.arg not in names for keyword in keywords):
            raise Unreadable
        given = {**dict(zip(places, args)), **{names.index(keyword.arg): keyword.value for keyword in keywords}}
        values = [self.value(given[at]) if at in given else OMITTED for at in range(max(given, default=-1) + 1)]
        return {"callee": callee, "args": values}

    def on(
        self, owner: ast.expr, kind: str, name: str, args: Sequence[ast.expr] = (), keywords: Sequence[ast.keyword] = ()
    ) -> Case:
        calls, at = self.scene(owner)
        members = self.surface.members.get(self.type_of(calls[: at + 1]) or "", [])
        callee = next((member for member in members if member["path"] == [name] and member["kind"] == kind), None)
        if not callee or len(calls) >= MAX_CALLS:
            raise Unreadable
        return [*calls, {**self.call(callee, args, keywords), "on": at}]

    def scene(self, node: ast.expr) -> tuple[Case, int]:
        if isinstance(node, ast.Name) and node.id in self.objects:
            return self.objects[node.id]
        calls = self.case(node)
        return calls, len(calls) - 1

    def case(self, node: ast.expr) -> Case:
        if isinstance(node, ast.Name) and node.id in self.objects:
            return self.objects[node.id][0]
        if isinstance(node, ast.Subscript):
            return self.on(node.value, "method", "__getitem__", [node.slice])
        if isinstance(node, ast.Attribute):
            return self.on(node.value, "get", node.attr)
        if not isinstance(node, ast.Call):
            raise Unreadable
        entry = self.entry_for(node.func)
        if entry:
            return [self.call(entry, node.args, node.keywords)]
        if not isinstance(node.func, ast.Attribute):
            raise Unreadable
        return self.on(node.func.value, "method", node.func.attr, node.args, node.keywords)

    def entry_for(self, callee: ast.expr) -> Callee | None:
        """For `Cart.load`, `load` and `shop.load`."""
        owner = getattr(callee, "value", None)
        if last_name(owner) in self.objects or isinstance(owner, ast.Call):
            return None
        written = [self.surface.aliases.get(name, name) for name in map(last_name, (owner, callee))]
        entries = [entry for entry in self.surface.entries if entry["kind"] != "constant"]
        return next((entry for path in (written, written[1:]) for entry in entries if entry["path"] == path), None)

    def attempt(self, read: Callable[..., Case], *args: object) -> Case | None:
        try:
            calls = read(*args)
        except (Unreadable, ValueError, RecursionError):
            return None
        self.found.append(calls)
        return calls

    def follow(self, statement: ast.stmt) -> None:
        if hasattr(statement, "body") and not isinstance(statement, ast.Lambda):
            for inner in statement.body:
                self.follow(inner)
            return
        for node in ast.walk(statement):
            if isinstance(node, ast.Call):
                self.attempt(self.case, node)
        self.keep_effect_of(statement)

    def keep_effect_of(self, statement: ast.stmt) -> None:
        if not isinstance(statement, (ast.Assign, ast.Expr)):
            return
        value = statement.value
        target = statement.targets[0] if isinstance(statement, ast.Assign) else None
        if isinstance(target, ast.Name):
            calls = self.attempt(self.case, value)
            self.objects.pop(target.id, None)
            self.values.pop(target.id, None)
            if calls:
                self.objects[target.id] = calls, len(calls) - 1
            else:
                self.values[target.id] = value
        elif isinstance(target, ast.Subscript):
            self.extend(
                target.value, self.attempt(self.on, target.value, "method", "__setitem__", [target.slice, value])
            )
        elif isinstance(statement, ast.Expr) and isinstance(value, ast.Call) and isinstance(value.func, ast.Attribute):
            self.extend(value.func.value, self.attempt(self.case, value))

    def extend(self, owner: ast.expr, calls: Case | None) -> None:
        name = getattr(owner, "id", None)
        if calls and name in self.objects and len(calls) < MAX_CALLS - 1:
            self.objects[name] = calls, self.objects[name][1]


def is_record(node: ast.expr) -> TypeGuard[ast.Dict]:
    return isinstance(node, ast.Dict) and all(isinstance(getattr(key, "value", None), str) for key in node.keys)


def places_of(slots: list[Slot], count: int) -> Sequence[int]:
    """The indexes at which a call holds its positional arguments."""
    if not slots or not slots[-1]["rest"]:
        return range(len(slots))
    rest = len(slots) - 1
    return [at for at in range(rest) if not slots[at]["keyword"]] + list(range(rest, rest + count))


def literal_of(node: ast.expr) -> Value | None:
    if isinstance(node.operand if isinstance(node, ast.UnaryOp) else node, ast.Constant):
        return value_of(ast.literal_eval(node))
    if not is_self_contained(node):
        return None
    if isinstance(node, (ast.Lambda, ast.Name, ast.Attribute)):
        return code(ast.unparse(node), "function")
    return code(ast.unparse(node), SORTS.get(type(node)) or last_name(getattr(node, "func", None)) or "value")


def is_self_contained(node: ast.expr) -> bool:
    """Short, and made of harmless builtins alone, such as `range(5)` or `lambda x: x % 2`."""
    parts = list(ast.walk(node))
    values = (getattr(part, "value", None) for part in parts)
    is_small = all(value <= MAX_COUNT for value in values if isinstance(value, int))
    is_short = not isinstance(node, (ast.Starred, ast.Slice)) and len(ast.unparse(node)) <= MAX_SOURCE
    return is_small and is_short and free_names_in(parts) <= HARMLESS


def free_names_in(parts: list[ast.AST]) -> set[str]:
    bound = {part.arg for part in parts if isinstance(part, ast.arg)}
    return {part.id for part in parts if isinstance(part, ast.Name)} - bound


def rows_of(function: ast.FunctionDef | ast.AsyncFunctionDef, values: dict[str, ast.expr]) -> list[dict[str, ast.expr]]:
    """The arguments that `pytest.mark.parametrize` gives a test."""
    for decorator in function.decorator_list:
        if not isinstance(decorator, ast.Call) or last_name(decorator.func) != "parametrize" or len(decorator.args) < 2:
            continue
        heading, table = decorator.args[:2]
        text = ",".join(str(getattr(part, "value", "")) for part in getattr(heading, "elts", [heading]))
        names = [name.strip() for name in text.split(",")]
        rows = getattr(values.get(last_name(table), table), "elts", [])[:MAX_ROWS]
        cells = [getattr(row, "args", None) or (getattr(row, "elts", []) if len(names) > 1 else [row]) for row in rows]
        return [dict(zip(names, row)) for row in cells]
    return [{}]


def runs_in(filename: str) -> Iterator[tuple[ast.stmt, dict[str, ast.expr], dict[str, ast.expr]]]:
    """Each function of a file, with the syntax of the values that it can name: once for each row of its table."""
    tree = project.tree_of(filename)
    constants = {last_name(node.targets[0]): node.value for node in tree.body if isinstance(node, ast.Assign)}
    for function in ast.walk(tree):
        if isinstance(function, (ast.FunctionDef, ast.AsyncFunctionDef)):
            yield from ((function, constants, row) for row in rows_of(function, constants))


def samples_in(filename: str) -> list[Field]:
    """The cells of a test file's tables, by the names of their columns."""
    cells = ((name, node) for _, _, row in runs_in(filename) for name, node in row.items())
    values = ((name, value_of(node.value)) for name, node in cells if isinstance(node, ast.Constant))
    return [[name, value] for name, value in values if value["kind"] in ("string", "number")]


def examples_in(filename: str, surface: Surface, type_of: Callable[[Case], str | None]) -> Iterator[tuple[Case, int]]:
    """Gives each case with its line."""
    seen: dict[str, list[Case]] = {}
    for function, constants, row in runs_in(filename):
        script = Script(surface, type_of, {**constants, **row})
        script.follow(function)
        for calls in script.found:
            alike = seen.setdefault(calls[-1]["callee"]["source"], [])
            if calls not in alike and len(alike) < MAX_PER_CALLEE:
                alike.append(calls)
                yield calls, function.lineno
