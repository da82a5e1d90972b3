"""Turns annotations into shapes. None is evaluated whole, because many name what only a type checker imports."""

from __future__ import annotations

import ast
import builtins
import collections.abc
import enum
import functools
import types
import typing
from collections.abc import Callable
from typing import Any

import heal_project as project
import heal_shapes as shapes
from heal_model import Shape
from heal_shapes import ANY, NEVER
from heal_values import value_of

MAX_DEPTH = 6
PLAIN = {
    **{"str": shapes.STRING, "AnyStr": shapes.STRING, "LiteralString": shapes.STRING, "bool": shapes.BOOLEAN},
    **{"int": shapes.WHOLE, "Integral": shapes.WHOLE, "SupportsIndex": shapes.WHOLE, "NoneType": shapes.NONE},
    **{"float": shapes.NUMBER, "Real": shapes.NUMBER, "Number": shapes.NUMBER},
    "Hashable": shapes.union([shapes.STRING, shapes.WHOLE]),
}


class Annotations:
    """`is_exact` stays true while every value of the shapes that it gave is of the declared type."""

    def __init__(self, scope: dict[str, Any], owner: type | None, take: Callable[[type], Shape]) -> None:
        self.scope, self.owner, self.take = scope, owner, take
        self.is_exact = True

    def resolve(self, node: ast.AST) -> object:
        name = project.last_name(node)
        if isinstance(node, ast.Attribute):
            scopes = [getattr(self.resolve(node.value), "__dict__", {})]
        else:
            scopes = [self.scope, aliases_in(self.scope.get("__file__")), vars(builtins)]
        for scope in [*scopes, *map(vars, [collections.abc, typing, *project.modules()])]:
            if name in scope:
                return scope[name]
        aliases = (aliases_in(module.__file__).get(name) for module in project.modules())
        return next(filter(None, aliases), types.SimpleNamespace(__name__=name))

    def split(self, annotation: object) -> tuple[object, list[object]]:
        """Into what is subscripted and the subscripts."""
        annotation = getattr(annotation, "__forward_arg__", annotation)
        if isinstance(annotation, str):
            try:
                annotation = ast.parse(annotation.strip(), mode="eval").body
            except SyntaxError:
                return typing.Any, []
        if isinstance(annotation, ast.AST):
            return self.split_syntax(annotation)
        if annotation is None:
            return type(None), []
        return typing.get_origin(annotation) or annotation, list(typing.get_args(annotation))

    def split_syntax(self, node: ast.AST) -> tuple[object, list[object]]:
        if isinstance(node, ast.Constant):
            return self.split(node.value)
        if isinstance(node, ast.BinOp):
            return typing.Union, [node.left, node.right]
        if isinstance(node, ast.Subscript):
            return self.split(node.value)[0], [*node.slice.elts] if isinstance(node.slice, ast.Tuple) else [node.slice]
        if isinstance(node, ast.Call):
            return typing.Any, []
        named = self.resolve(node)
        # An alias in quotes may name itself. As a subscript it meets the limit on depth.
        return (typing.Union, [named]) if isinstance(named, str) else self.split(named)

    def shape_of(self, annotation: object, depth: int = 0) -> Shape:
        origin, args = self.split(annotation)
        name = getattr(origin, "__name__", None) or getattr(origin, "_name", "")
        if depth > MAX_DEPTH:
            return NEVER
        if project.holds_class(origin):
            return self.shape_of_class(origin, depth)
        if name in PLAIN:
            return PLAIN[name]
        if name == "Self" and self.owner:
            return self.take(self.owner)
        if name in GENERICS:
            return GENERICS[name](self, args, depth + 1)
        meant = aliased_by(origin)
        return self.guess(shape_of_foreign(origin, name)) if meant is None else self.shape_of(meant, depth + 1)

    def part(self, args: list[object], index: int, depth: int) -> Shape:
        return self.shape_of(args[index], depth) if index < len(args) else self.guess(ANY)

    def of_union(self, args: list[object], depth: int) -> Shape:
        return shapes.union(self.shape_of(arg, depth) for arg in args)

    def of_optional(self, args: list[object], depth: int) -> Shape:
        return self.of_union([*args, None], depth)

    def of_wrapper(self, args: list[object], depth: int) -> Shape:
        return self.part(args, 0, depth)

    def of_literal(self, args: list[object], _: int) -> Shape:
        return shapes.union(shapes.literal(value_of(self.constant(arg))) for arg in args)

    def of_type(self, args: list[object], depth: int) -> Shape:
        base = self.split(args[0])[0] if args else None
        kinds = [base, *type.__subclasses__(base)[:3]] if project.holds_class(base) else []
        own = [shapes.literal(value_of(kind)) for kind in kinds if project.place_of(kind)]
        return self.guess(shapes.union(own or [shapes.sampled("type")]))

    def of_list(self, args: list[object], depth: int) -> Shape:
        return shapes.list_of(self.part(args, 0, depth))

    def of_set(self, args: list[object], depth: int) -> Shape:
        return shapes.list_of(self.part(args, 0, depth), "set")

    def of_tuple(self, args: list[object], depth: int) -> Shape:
        if not args or getattr(args[-1], "value", args[-1]) is Ellipsis:
            return shapes.list_of(self.part(args, 0, depth), "tuple")
        return shapes.tuple_of([self.shape_of(arg, depth) for arg in args])

    def of_mapping(self, args: list[object], depth: int) -> Shape:
        key, value = self.part(args, 0, depth), self.part(args, 1, depth)
        if key not in (shapes.STRING, ANY):
            return self.keyed_otherwise(key, value)
        # Where the values are of several types, the key usually decides which, and the annotation cannot say so.
        return self.guess(shapes.dict_of(value)) if value["kind"] == "union" else shapes.dict_of(value)

    def of_callable(self, args: list[object], depth: int) -> Shape:
        taken = getattr(args[0], "elts", args[0]) if args else None
        arity = len(taken) if isinstance(taken, list) else None
        listens = arity == 1 and self.part(args, 1, depth) == shapes.NONE
        return self.guess(shapes.RECORDER if listens else shapes.callback(arity))

    def guess(self, shape: Shape) -> Shape:
        self.is_exact = False
        return shape

    def constant(self, arg: object) -> object:
        if not isinstance(arg, ast.AST):
            return arg
        return self.resolve(arg) if isinstance(arg, (ast.Name, ast.Attribute)) else ast.literal_eval(arg)

    def keyed_otherwise(self, key: Shape, value: Shape) -> Shape:
        if key.get("kind") != "number":
            return shapes.dict_of(None)
        first, second = ('"apple"', '"pear"') if value == shapes.STRING else ("10", "20")
        return self.guess(shapes.one_of(["{}", f"{{1: {first}}}", f"{{1: {first}, 2: {second}}}"], "dict"))

    def shape_of_class(self, cls: type, depth: int) -> Shape:
        if issubclass(cls, enum.Enum):
            return shapes.union(shapes.literal(value_of(member)) for member in cls if project.place_of(cls))
        if issubclass(cls, dict) and hasattr(cls, "__total__"):
            required = getattr(cls, "__required_keys__", ())
            fields = cls.__annotations__.items()
            slots = (
                {"name": key, "shape": self.shape_of(of, depth + 2), "optional": key not in required}
                for key, of in fields
            )
            return shapes.dict_of(None, slots)
        return self.take(cls)


GENERICS = {
    name: read
    for names, read in {
        "Union UnionType": Annotations.of_union,
        "Optional": Annotations.of_optional,
        "Annotated Final ClassVar Required NotRequired InitVar": Annotations.of_wrapper,
        "Literal": Annotations.of_literal,
        "list List Sequence MutableSequence Iterable Collection Container Reversible Sized": Annotations.of_list,
        "set Set frozenset FrozenSet AbstractSet MutableSet": Annotations.of_set,
        "tuple Tuple": Annotations.of_tuple,
        "dict Dict Mapping MutableMapping": Annotations.of_mapping,
        "type Type": Annotations.of_type,
        "Callable": Annotations.of_callable,
    }.items()
    for name in names.split()
}


@functools.cache
def aliases_in(filename: str) -> dict[str, str]:
    """The source of the aliases under `if TYPE_CHECKING:`, which a running module does not have."""
    statements = project.tree_of(filename).body if project.holds_file(filename) else []
    blocks = [
        node for node in statements if isinstance(node, ast.If) and project.last_name(node.test) == "TYPE_CHECKING"
    ]
    assignments = [node for block in blocks for node in block.body if isinstance(node, (ast.Assign, ast.AnnAssign))]
    return {project.last_name(target_of(node)): ast.unparse(node.value) for node in assignments if node.value}


def target_of(assignment: ast.Assign | ast.AnnAssign) -> ast.expr:
    return assignment.targets[0] if isinstance(assignment, ast.Assign) else assignment.target


def aliased_by(origin: object) -> object:
    """What a NewType, a TypeVar's bound or a `type` statement stands for."""
    found = (getattr(origin, name, None) for name in ("__supertype__", "__bound__", "__value__"))
    return None if isinstance(origin, type) else next((each for each in found if each is not None), None)


def shape_of_foreign(origin: object, name: str) -> Shape:
    if name in ("Any", "object") or isinstance(origin, typing.TypeVar):
        return ANY
    place = isinstance(origin, type) and issubclass(origin, Exception) and project.place_of(origin)
    error = place and shapes.one_of([project.reference(*place) + '("went wrong")'], "Exception")
    return shapes.sampled(name) if shapes.has_samples(name) else error or NEVER
