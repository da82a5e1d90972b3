"""Reads what a callable takes: from annotations, or else from defaults, use and names."""

from __future__ import annotations

import ast
import functools
import inspect
import re
import sys
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any

import heal_hints as hints
import heal_project as project
import heal_shapes as shapes
from heal_annotations import Annotations
from heal_model import Clue, FunctionNode, Shape, Signature, Slot
from heal_usage import Usage, items_of, keywords_read, uses_in
from heal_values import attributes_of, value_of

Parameter = inspect.Parameter
PASSED_ON = [Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD]
MAX_HEIRS = 4
MAX_NAMED_HEIRS = 24
# Text with a grammar of its own, of which `str` says too little to blame the code for a crash.
TEMPLATE = re.compile(r"(^|_)(format|fmt|template|pattern|spec)s?($|_)")
# From Python 3.14 annotations are evaluated when asked for, and may name what only a type checker imports.
UNEVALUATED = {"annotation_format": inspect.Format.FORWARDREF} if hasattr(inspect, "Format") else {}


def heirs_of(cls: type) -> list[type]:
    children: list[type] = type.__subclasses__(cls)
    return [heir for child in children for heir in [child, *heirs_of(child)]]


@functools.cache
def gives_a_value(function: FunctionNode) -> bool:
    gives = (node.value for node in ast.walk(function) if isinstance(node, (ast.Return, ast.Yield, ast.YieldFrom)))
    return isinstance(function, ast.Lambda) or any(gives)


def is_unfinished(member: object) -> bool:
    function = project.function_behind(member)
    return function is not None and "NotImplementedError" in function.__code__.co_names


def initialisers_of(cls: type) -> list[FunctionType]:
    found = (vars(base).get(name) for base in cls.__mro__ for name in ("__init__", "__new__"))
    return list(filter(None, map(project.function_behind, found)))


def makeable_kinds_of(cls: type, named: list[object]) -> list[type]:
    """The class itself and the heirs that the target's module names, or any few if it is meant to be extended."""
    kinds = dict.fromkeys([cls, *heirs_of(cls)])
    makeable = [each for each in kinds if not inspect.isabstract(each) and project.place_of(each)]
    is_whole = cls in makeable and not any(map(is_unfinished, vars(cls).values()))
    own = list(filter(project.holds_class, makeable))
    few = own[: 1 if is_whole else MAX_HEIRS]
    return [each for each in own if each in few or any(each is thing for thing in named)][:MAX_NAMED_HEIRS]


class Reader:
    def __init__(self, module: ModuleType, name_of: Callable[[type], str]) -> None:
        self.path, self.name_of = module.__file__, name_of
        self.named = list(vars(module).values())
        self.classes_taken: list[type] = []

    def take(self, cls: type) -> Shape:
        """The shape of a class's instances. Whatever can make one becomes an entry."""
        chosen = makeable_kinds_of(cls, self.named)
        self.classes_taken += [each for each in chosen if each not in self.classes_taken]
        return shapes.union({"kind": "instance", "type": self.name_of(each)} for each in chosen or [cls])

    def filled_by_callers(self, thing: object, name: str) -> Slot | None:
        """A list that starts empty, and that the methods of its class go through but never fill."""
        owner, value = type(thing), attributes_of(thing).get(name)
        methods = list(filter(None, map(project.function_behind, list(vars(owner).values()))))
        if type(value) is not list or value or not methods or name in (each.name for each in parameters_of(owner)):
            return None
        nodes = list(filter(None, map(project.node_of, methods)))
        uses = [use for node in nodes for use in uses_in(node).get(f"self.{name}", [])]
        if not uses or not all(isinstance(use.parent, (ast.For, ast.comprehension)) for use in uses):
            return None
        usage = Usage(methods[0], owner, Annotations(methods[0].__globals__, owner, self.take))
        clues = [clue for node in nodes for clue in usage.clues(node, f"self.{name}")]
        return {"name": name, "clues": clues, "optional": False, "rest": False, "keyword": False}

    def facts_of(self, function: FunctionType | None) -> Signature:
        node = function and project.node_of(function)
        if not function or not node:
            return {}
        # Having no parameters does not make a function typed, though a plain `Cart()` is surely as its author meant.
        is_untyped = not project.is_annotated(function) and function.__name__ not in ("__init__", "__new__")
        return {
            **({"declared": False} if is_untyped else {}),
            "answers": gives_a_value(node),
            "docstring": function.__doc__ or "",
            "raises": re.findall(r"\b[A-Z]\w*(?:Error|Exception)\b", function.__doc__ or ""),
            **({"line": node.lineno} if function.__code__.co_filename == self.path else {}),
        }

    def read(self, thing: Any, owner: type | None, is_wrapper: bool = False) -> Signature:
        functions = (
            initialisers_of(thing) if isinstance(thing, type) else [*filter(None, [project.function_behind(thing)])]
        )
        parameters = parameters_of(thing)
        if len(functions) > 1 and [parameter.kind for parameter in parameters] == PASSED_ON:
            functions, parameters = functions[1:], parameters_of(functions[1])[1:]
        function = thing if is_wrapper else next(iter(functions), None)
        if len(functions) > 1 and parameters and parameters[-1].kind is Parameter.VAR_KEYWORD:
            parameters[-1:-1] = inherited_keywords(functions[1], parameters)
        scope = function.__globals__ if function else getattr(sys.modules.get(thing.__module__), "__dict__", {})
        annotations = Annotations(scope, owner, self.take)
        found = Slots(function, annotations, docs_of(thing, function)).of(parameters)
        return {"parameters": found, "declared": annotations.is_exact, "answers": True, **self.facts_of(function)}


class Slots:
    """The parameters of one function, as the slots of model/shapes.ts."""

    def __init__(self, function: FunctionType | None, annotations: Annotations, docstring: str) -> None:
        self.function, self.annotations, self.docstring = function, annotations, docstring
        self.owner = annotations.owner
        self.node = function and project.node_of(function)

    def of(self, parameters: list[Parameter]) -> list[Slot]:
        has_rest = any(parameter.kind is Parameter.VAR_POSITIONAL for parameter in parameters)
        slots: list[Slot] = []
        for parameter in parameters:
            if parameter.kind is Parameter.VAR_KEYWORD:
                slots += self.keyword_slots(parameter.name, {slot["name"] for slot in slots})
            elif not parameter.name.startswith("_") or parameter.default is Parameter.empty:
                is_keyword = is_passed_by_name(parameter, parameter is parameters[0], has_rest)
                slots.append({**self.slot_of(parameter), "keyword": is_keyword})
        return sorted(slots, key=lambda slot: slot["rest"])

    def slot_of(self, parameter: Parameter) -> Slot:
        is_rest = parameter.kind is Parameter.VAR_POSITIONAL
        slot = {"name": parameter.name, "optional": parameter.default is not Parameter.empty, "rest": is_rest}
        is_annotated = parameter.annotation is not Parameter.empty
        shape = self.annotations.shape_of(parameter.annotation) if is_annotated else shapes.ANY
        if shape == shapes.ANY:
            self.annotations.is_exact = False
            return {**slot, "clues": self.rest_clues(parameter.name) if is_rest else self.clues(parameter)}
        if TEMPLATE.search(parameter.name):
            self.annotations.is_exact = False
        shape = shapes.union(self.with_keys(option, parameter.name) for option in shape.get("options", [shape]))
        others = [option for option in shape.get("options", [shape]) if option != shapes.NONE]
        # Passing the default says nothing that leaving it out does not.
        return {**slot, "shape": shapes.union(others) if parameter.default is None else shape}

    def with_keys(self, shape: Shape, name: str) -> Shape:
        """`dict` does not say which keys the code looks for."""
        if shape["kind"] != "record" or shape["fields"] or "rest" not in shape:
            return shape
        clues = (clue.get("shape", clue) for clue in self.clues_from_use(name))
        keys = dict.fromkeys(slot["name"] for clue in clues for slot in clue.get("fields", []))
        return shapes.dict_of(shape["rest"], ({"name": key, "shape": shape["rest"], "optional": True} for key in keys))

    def clues_from_use(self, name: str) -> list[Clue]:
        return Usage(self.function, self.owner, self.annotations).clues(self.node, name) if self.function else []

    def documented(self, name: str) -> list[Shape]:
        found = map(self.annotations.shape_of, hints.documented_types(self.docstring, name))
        return [shape for shape in found if shape not in (shapes.ANY, shapes.NEVER)]

    def clues(self, parameter: Parameter) -> list[Clue]:
        name, default = parameter.name, shape_of_default(parameter.default)
        clues = hints.reconciled(self.clues_from_use(name), name, self.documented(name))
        if parameter.annotation is not Parameter.empty:
            # It is `Any`, and an author who meant one of the project's classes would have said so.
            clues = [clue for clue in clues if clue["kind"] != "instance"]
        if default == shapes.BOOLEAN:
            clues = [clue for clue in clues if clue["kind"] == "also"]
        if self.owner and re.fullmatch(r"others?|rhs|that", name):
            clues += self.peers(self.owner)
        return [*clues, default] if default else clues

    def rest_clues(self, name: str) -> list[Clue]:
        clues = items_of(self.clues_from_use(name)) + hints.by_name(name.removesuffix("s"))
        if self.owner and issubclass(self.owner, BaseException):
            clues += [shapes.STRING, shapes.sampled("Exception"), self.annotations.take(self.owner)]
        return clues + self.peers(self.owner) if self.owner and name == "others" else clues

    def peers(self, owner: type) -> list[Shape]:
        """What an object is compared or combined with."""
        containers = [shapes.list_of(shapes.ANY, of) for of in (None, "set") if hasattr(owner, "__iter__")]
        return [self.annotations.take(owner), *containers]

    def keyword_slots(self, name: str, taken: set[str]) -> list[Slot]:
        if not self.node:
            return []
        read = keywords_read(self.node, name)
        clues = {
            key: hints.reconciled([shape] if shape else [], key, self.documented(key)) for key, shape in read.items()
        }
        # The code goes through whatever keywords it gets, or refuses those that are left over.
        looks_at_all = rf"\b(in {name}\b|{name}\.items|update\({name}|if {name}:)"
        if re.search(looks_at_all, ast.unparse(self.node)):
            clues.setdefault("color", [shapes.literal(value_of("red"))])
        slot = {"optional": True, "keyword": True, "rest": False}
        return [{**slot, "name": key, "clues": found} for key, found in clues.items() if key not in taken]


def docs_of(*things: object) -> str:
    """A constructor's parameters may be described on the class or on `__init__`."""
    return "\n".join(thing.__doc__ for thing in things if thing is not None and isinstance(thing.__doc__, str))


def parameters_of(thing: Callable[..., object]) -> list[Parameter]:
    try:
        return list(inspect.signature(thing, **UNEVALUATED).parameters.values())
    except (TypeError, ValueError):
        return [Parameter("args", Parameter.VAR_POSITIONAL)]


def is_passed_by_name(parameter: Parameter, is_first: bool, has_rest: bool) -> bool:
    if parameter.kind is not Parameter.POSITIONAL_OR_KEYWORD:
        return parameter.kind is Parameter.KEYWORD_ONLY
    # The first argument needs no name to be understood, unless it is a flag or a number.
    needs_name = not is_first or isinstance(parameter.default, (int, float))
    return needs_name and parameter.default is not Parameter.empty and not has_rest


def shape_of_default(default: object) -> Clue | None:
    if default is Parameter.empty:
        return None
    return shapes.weak(shapes.callback()) if inspect.isroutine(default) else shapes.shape_of(value_of(default))


def inherited_keywords(initialiser: Callable[..., object], own: list[Parameter]) -> list[Parameter]:
    """What `**kwargs` hands on to the base class."""
    names = {parameter.name for parameter in own}
    optional = (each for each in parameters_of(initialiser) if each.default is not Parameter.empty)
    return [each.replace(kind=Parameter.KEYWORD_ONLY) for each in optional if each.name not in names]
