"""What the use of a parameter says about it, as the clues of model/clues.ts."""

from __future__ import annotations

import ast
import collections
import functools
from collections.abc import Callable, Iterable
from types import FunctionType
from typing import TYPE_CHECKING, Optional

import heal_hints as hints
import heal_project as project
import heal_shapes as shapes
from heal_annotations import Annotations
from heal_model import Clue, FunctionNode, Shape
from heal_project import constant_in, last_name
from heal_shapes import ANY, NUMBER, STRING, WHOLE, also, dict_of, list_of, weak
from heal_values import value_of

if TYPE_CHECKING:
    from typing import TypeGuard


MAX_DEPTH = 3

# What one use says, with None where it says nothing.
Found = Iterable[Optional[Clue]]
Use = collections.namedtuple("Use", "node parent grandparent function")


@functools.cache
def uses_in(function: FunctionNode) -> dict[str | None, list[Use]]:
    """Each reading of a name or of `self.name`, by that name."""
    parents = {child: node for node in ast.walk(function) for child in ast.iter_child_nodes(node)}
    uses: dict[str | None, list[Use]] = {}
    for node, parent in parents.items():
        if isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, ast.Load):
            name = f"self.{node.attr}" if is_field(node) else getattr(node, "id", None)
            uses.setdefault(name, []).append(Use(node, parent, parents.get(parent), function))
    return uses


def is_field(node: ast.AST) -> TypeGuard[ast.Attribute]:
    return isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "self"


def shape_of_constant(node: ast.AST) -> Shape | None:
    return shapes.shape_of(value_of(node.value)) if isinstance(node, ast.Constant) else None


def with_key(key: str) -> Shape:
    return dict_of(ANY, [{"name": key, "shape": hints.shape_by_name(key)}])


def items_of(clues: list[Clue]) -> list[Shape]:
    return [clue["item"] for clue in clues if clue["kind"] == "list" and clue["item"] != ANY]


class Usage:
    """Follows one parameter through its function, the fields it is stored in and the functions it is passed to."""

    def __init__(self, function: FunctionType, owner: type | None, annotations: Annotations) -> None:
        self.scope, self.owner, self.annotations = function.__globals__, owner, annotations
        self.followed: set[tuple[FunctionNode, str]] = set()
        self.depth = 0

    def clues(self, function: FunctionNode | None, name: str) -> list[Clue]:
        if function is None or self.depth > MAX_DEPTH or (function, name) in self.followed:
            return []
        self.followed.add((function, name))
        self.depth += 1
        uses = [use for use in uses_in(function).get(name, []) if type(use.parent) in READERS]
        found = [clue for use in uses for clue in READERS[type(use.parent)](self, use) if clue]
        self.depth -= 1
        return found

    def shape_of_target(self, function: FunctionNode, target: ast.expr) -> Shape:
        """Of what a loop or an assignment binds."""
        if isinstance(target, ast.Tuple):
            return shapes.tuple_of([self.shape_of_target(function, part) for part in target.elts])
        clues = self.clues(function, getattr(target, "id", ""))
        return shapes.joined(
            [clue["shape"] if clue["kind"] == "also" else clue for clue in clues if clue["kind"] != "weak"]
        )

    def from_member(self, use: Use) -> Found:
        name = use.parent.attr
        key = constant_in(getattr(use.grandparent, "args", []), 0) if name == "get" else None
        if isinstance(key, str):
            return [with_key(key)]
        known = hints.by_member(name)
        if self.owner and has_member(self.owner, name):
            return [*(shape for shape in known if shape["kind"] != "code"), self.annotations.take(self.owner)]
        return known or self.classes_with(name)

    def classes_with(self, member: str) -> list[Shape]:
        classes = [cls for cls in list(self.scope.values()) if project.holds_class(cls) and has_member(cls, member)]
        return [self.annotations.take(cls) for cls in classes[:2]]

    def from_call(self, use: Use) -> Found:
        call = use.parent
        if call.func is not use.node:
            return self.from_argument(call, call.args.index(use.node))
        if any(isinstance(arg, ast.Starred) for arg in call.args):
            return [shapes.callback()]
        listens = len(call.args) == 1 and isinstance(use.grandparent, ast.Expr)
        return [shapes.RECORDER if listens else shapes.callback(len(call.args))]

    def from_keyword(self, use: Use) -> Found:
        return self.from_argument(use.grandparent, use.parent.arg) if isinstance(use.grandparent, ast.Call) else []

    def from_loop(self, use: Use) -> Found:
        loop = use.parent
        return [list_of(self.shape_of_target(use.function, loop.target))] if loop.iter is use.node else []

    def from_subscript(self, use: Use) -> Found:
        if use.parent.value is not use.node:
            return [weak(WHOLE), weak(STRING)]
        key = constant_in([use.parent.slice], 0)
        if isinstance(key, str):
            return [with_key(key)]
        is_ordered = isinstance(use.parent.slice, ast.Slice) or key == 0
        return [weak(list_of(ANY)), weak(STRING if is_ordered else dict_of(ANY))]

    def from_comparison(self, use: Use) -> Found:
        comparison = use.parent
        others = [part for part in [comparison.left, *comparison.comparators] if part is not use.node]
        if isinstance(comparison.ops[0], (ast.In, ast.NotIn)):
            if comparison.left is use.node:
                return [shape_of_constant(part) for part in getattr(others[0], "elts", [])]
            key = constant_in(others, 0)
            return map(weak, [STRING, with_key(key)] if isinstance(key, str) else [list_of(ANY), dict_of(ANY)])
        is_order = isinstance(comparison.ops[0], (ast.Lt, ast.LtE, ast.Gt, ast.GtE))
        return [*map(shape_of_constant, others), weak(NUMBER) if is_order else None]

    def from_arithmetic(self, use: Use) -> Found:
        operator = use.parent.op
        others = [shape_of_constant(part) for part in ast.iter_child_nodes(use.parent) if part is not use.node]
        if STRING in others or isinstance(getattr(use.parent, "left", None), ast.JoinedStr):
            return [STRING] if isinstance(operator, ast.Add) else []
        if isinstance(operator, (ast.BitAnd, ast.BitOr, ast.BitXor)):
            return [WHOLE] if any(others) else [weak(WHOLE), weak(list_of(WHOLE, "set"))]
        return [NUMBER if any(others) or not isinstance(operator, (ast.Add, ast.Mod)) else weak(NUMBER)]

    def from_fallback(self, use: Use) -> Found:
        """`size = size or 10`"""
        if not isinstance(use.grandparent, ast.Assign):
            return []
        return [*map(shape_of_constant, use.parent.values), *self.from_assignment(use._replace(parent=use.grandparent))]

    def from_assignment(self, use: Use) -> Found:
        target = use.parent.targets[0]
        if isinstance(target, ast.Tuple):
            return [self.shape_of_target(use.function, target)]
        if isinstance(target, ast.Name):
            return self.clues(use.function, target.id)
        if not self.owner or not is_field(target):
            return []
        methods = filter(None, map(project.function_behind, list(vars(self.owner).values())))
        return [clue for method in methods for clue in self.clues(project.node_of(method), f"self.{target.attr}")]

    def from_argument(self, call: ast.Call, place: int | str | None) -> Found:
        """`place` is an index or a keyword."""
        name = last_name(call.func)
        if name in ("isinstance", "issubclass") and place == 0 and len(call.args) == 2:
            return self.from_type_check(name, getattr(call.args[1], "elts", call.args[1:]))
        callee, is_bound = self.callee_of(call.func)
        if not callee:
            return hints.by_standard_call(call, place)
        names = [arg.arg for arg in callee.args.posonlyargs + callee.args.args][is_bound:]
        if callee.args.vararg and isinstance(place, int) and place >= len(names):
            return items_of(self.clues(callee, callee.args.vararg.arg))
        parameter = dict(enumerate(names)).get(place) if isinstance(place, int) else place
        return self.clues(callee, parameter) if parameter else []

    def from_type_check(self, check: str, kinds: list[ast.expr]) -> Found:
        if check == "issubclass":
            classes = [value_of(self.annotations.resolve(kind)) for kind in kinds]
            return [shapes.sampled("type"), *(also(shapes.literal(cls)) for cls in classes if cls["kind"] == "code")]
        return [also(shape) for shape in map(self.annotations.shape_of, kinds) if shape not in (ANY, shapes.NEVER)]

    def callee_of(self, callee: ast.expr) -> tuple[FunctionNode | None, bool]:
        """The syntax of the project's function that is called, and whether its first parameter is taken."""
        is_member = isinstance(callee, ast.Attribute) and last_name(callee.value) in ("self", "cls")
        thing = getattr(self.owner, last_name(callee), None) if is_member else self.scope.get(getattr(callee, "id", ""))
        if getattr(callee, "id", "") == "cls" or last_name(callee) == "__class__":
            thing = self.owner
        is_class = isinstance(thing, type)
        function = project.function_behind(getattr(thing, "__init__") if is_class else thing)
        return function and project.node_of(function), is_member or is_class


# By the syntax that the name is part of.
READERS: dict[type, Callable[[Usage, Use], Found]] = {
    ast.Attribute: Usage.from_member,
    ast.Call: Usage.from_call,
    ast.keyword: Usage.from_keyword,
    ast.For: Usage.from_loop,
    ast.comprehension: Usage.from_loop,
    ast.Subscript: Usage.from_subscript,
    ast.Compare: Usage.from_comparison,
    ast.BinOp: Usage.from_arithmetic,
    ast.AugAssign: Usage.from_arithmetic,
    ast.BoolOp: Usage.from_fallback,
    ast.Assign: Usage.from_assignment,
    ast.Slice: lambda *_: [WHOLE],
    ast.Starred: lambda *_: [list_of(ANY)],
}


def has_member(cls: type, name: str) -> bool:
    start = project.function_behind(getattr(cls, "__init__"))
    is_stored = name in project.fields_declared_by(cls) or (start and name in start.__code__.co_names)
    return not name.startswith("__") and (is_stored or hasattr(cls, name))


def keywords_read(function: FunctionNode, name: str) -> dict[str, Shape | None]:
    """The keys that a function takes out of its `**name`, with the shapes of their defaults."""
    found: dict[str, Shape | None] = {}
    for _, parent, call, _ in uses_in(function).get(name, []):
        parts: list[ast.expr] = []
        if isinstance(parent, ast.Attribute) and parent.attr in ("get", "pop"):
            parts = getattr(call, "args", [])
        elif isinstance(parent, (ast.Subscript, ast.Compare)):
            parts = [parent.slice if isinstance(parent, ast.Subscript) else parent.left]
        key = constant_in(parts, 0)
        if project.is_public_name(key):
            found.setdefault(key, shape_of_constant(parts[1]) if len(parts) > 1 else None)
    return found
