"""Turns annotations into shapes. None is evaluated whole, because many name what only a type checker imports."""

import ast
import builtins
import collections.abc
import enum
import types
import typing

import heal_project as project
import heal_shapes as shapes
from heal_shapes import ANY, NEVER
from heal_values import value_of

MAX_DEPTH = 6
PLAIN = {
    **{"str": shapes.STRING, "AnyStr": shapes.STRING, "LiteralString": shapes.STRING, "bool": shapes.BOOLEAN},
    **{"int": shapes.WHOLE, "Integral": shapes.WHOLE, "SupportsIndex": shapes.WHOLE, "NoneType": shapes.NONE},
    **{"float": shapes.NUMBER, "Real": shapes.NUMBER, "Number": shapes.NUMBER},
    "Hashable": shapes.union([shapes.STRING, shapes.WHOLE]),
}
LISTS = "list List Sequence MutableSequence Iterable Collection Container Reversible Sized".split()
SETS = "set Set frozenset FrozenSet AbstractSet MutableSet".split()
MAPPINGS = "dict Dict Mapping MutableMapping".split()
WRAPPERS = "Annotated Final ClassVar Required NotRequired InitVar".split()


class Annotations:
    """`is_exact` stays true while every value of the shapes that it gave is of the declared type."""

    def __init__(self, scope, owner, take):
        self.scope, self.owner, self.take = scope, owner, take
        self.is_exact = True

    def resolve(self, node):
        name = project.last_name(node)
        if isinstance(node, ast.Attribute):
            scopes = [getattr(self.resolve(node.value), "__dict__", {})]
        else:
            scopes = [self.scope, vars(builtins)]
        for scope in [*scopes, *map(vars, [collections.abc, typing, *project.modules()])]:
            if name in scope:
                return scope[name]
        return types.SimpleNamespace(__name__=name)

    def split(self, annotation):
        """Into what is subscripted and the subscripts."""
        annotation = getattr(annotation, "__forward_arg__", annotation)
        if isinstance(annotation, str):
            try:
                annotation = ast.parse(annotation.strip(), mode="eval").body
            except SyntaxError:
                return typing.Any, []
        if isinstance(annotation, ast.Constant):
            return self.split(annotation.value)
        if isinstance(annotation, ast.BinOp):
            return typing.Union, [annotation.left, annotation.right]
        if isinstance(annotation, ast.Subscript):
            parts = annotation.slice.elts if isinstance(annotation.slice, ast.Tuple) else [annotation.slice]
            return self.split(annotation.value)[0], parts
        if isinstance(annotation, ast.AST):
            annotation = self.resolve(annotation)
            if isinstance(annotation, str):
                return typing.Union, [annotation]
        if annotation is None:
            return type(None), []
        return typing.get_origin(annotation) or annotation, list(typing.get_args(annotation))

    def shape_of(self, annotation, depth=0):
        origin, args = self.split(annotation)
        name = getattr(origin, "__name__", None) or getattr(origin, "_name", "")

        def part(index):
            return self.shape_of(args[index], depth + 1) if index < len(args) else self.guess(ANY)

        if depth > MAX_DEPTH:
            return NEVER
        if project.holds_class(origin):
            return self.shape_of_class(origin, depth)
        if name in ("Union", "UnionType", "Optional"):
            return shapes.union([part(index) for index in range(len(args))] + [shapes.NONE] * (name == "Optional"))
        if name in WRAPPERS:
            return part(0)
        if name == "Literal":
            return shapes.union(shapes.literal(value_of(self.constant(arg))) for arg in args)
        if name == "Self" and self.owner:
            return self.take(self.owner)
        if name in PLAIN:
            return PLAIN[name]
        if name in LISTS or name in SETS:
            return shapes.list_of(part(0), "set" if name in SETS else None)
        if name in ("tuple", "Tuple"):
            is_open = not args or getattr(args[-1], "value", args[-1]) is Ellipsis
            return (
                shapes.list_of(part(0), "tuple") if is_open else shapes.tuple_of([part(at) for at in range(len(args))])
            )
        if name in MAPPINGS:
            return (
                shapes.dict_of(part(1)) if part(0) in (shapes.STRING, ANY) else self.keyed_otherwise(part(0), part(1))
            )
        if name == "Callable":
            taken = getattr(args[0], "elts", args[0]) if args else None
            arity = len(taken) if isinstance(taken, list) else None
            listens = arity == 1 and part(1) == shapes.NONE
            return self.guess(shapes.literal({"kind": "recorder"}) if listens else shapes.callback(arity))
        for alias in ("__supertype__", "__bound__", "__value__"):
            if not isinstance(origin, type) and getattr(origin, alias, None) is not None:
                return self.shape_of(getattr(origin, alias), depth + 1)
        is_anything = name in ("Any", "object") or isinstance(origin, typing.TypeVar)
        is_error = isinstance(origin, type) and issubclass(origin, Exception)
        if is_error and project.place_of(origin) and name != "Exception":
            return shapes.one_of([project.reference(*project.place_of(origin)) + '("went wrong")'], "Exception")
        return self.guess(ANY if is_anything else shapes.sampled(name) or NEVER)

    def guess(self, shape):
        self.is_exact = False
        return shape

    def constant(self, arg):
        if not isinstance(arg, ast.AST):
            return arg
        return self.resolve(arg) if isinstance(arg, (ast.Name, ast.Attribute)) else ast.literal_eval(arg)

    def keyed_otherwise(self, key, value):
        if key.get("kind") != "number":
            return shapes.dict_of(None)
        first, second = ('"apple"', '"pear"') if value == shapes.STRING else ("10", "20")
        return self.guess(shapes.one_of(["{}", f"{{1: {first}}}", f"{{1: {first}, 2: {second}}}"], "dict"))

    def shape_of_class(self, cls, depth):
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
