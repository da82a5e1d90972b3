"""Reads what a callable takes: from annotations, or else from defaults, use and names."""

import ast
import functools
import inspect
import re
import sys

import heal_project as project
import heal_shapes as shapes
from heal_annotations import Annotations
from heal_usage import Usage, clues_from_name, keywords_read, weak
from heal_values import value_of

Parameter = inspect.Parameter
MAX_HEIRS = 4
ANYTHING = inspect.Signature([Parameter("args", Parameter.VAR_POSITIONAL)])


def heirs_of(cls):
    return [heir for child in type.__subclasses__(cls) for heir in [child, *heirs_of(child)]]


@functools.lru_cache(maxsize=None)
def gives_a_value(function):
    gives = (node.value for node in ast.walk(function) if isinstance(node, (ast.Return, ast.Yield, ast.YieldFrom)))
    return isinstance(function, ast.Lambda) or any(gives)


def is_unfinished(member):
    function = project.function_behind(member)
    return function is not None and "NotImplementedError" in function.__code__.co_names


def initialisers_of(cls):
    found = (vars(base).get(name) for base in cls.__mro__ for name in ("__init__", "__new__"))
    return list(filter(None, map(project.function_behind, found)))


class Reader:
    def __init__(self, path, name_of):
        self.path, self.name_of = path, name_of
        self.classes_taken = []

    def take(self, cls):
        """The shape of a class's instances. Whatever can make one becomes an entry."""
        makeable = [each for each in [cls, *heirs_of(cls)] if not inspect.isabstract(each) and project.place_of(each)]
        is_whole = cls in makeable and not any(map(is_unfinished, vars(cls).values()))
        chosen = [each for each in makeable if project.holds_class(each)][: 1 if is_whole else MAX_HEIRS]
        self.classes_taken += [each for each in chosen if each not in self.classes_taken]
        return shapes.union({"kind": "instance", "type": self.name_of(each)} for each in chosen or [cls])

    def facts_of(self, function):
        node = function and project.node_of(function)
        if not node:
            return {}
        return {
            "answers": gives_a_value(node),
            "raises": re.findall(r"\b[A-Z]\w*(?:Error|Exception)\b", function.__doc__ or ""),
            **({"line": node.lineno} if function.__code__.co_filename == self.path else {}),
        }

    def read(self, thing, owner, is_wrapper=False):
        is_class = isinstance(thing, type)
        functions = initialisers_of(thing) if is_class else [project.function_behind(thing)]
        function = thing if is_wrapper else next(iter(functions), None)
        try:
            parameters = list(inspect.signature(thing).parameters.values())
        except (TypeError, ValueError):
            parameters = list(ANYTHING.parameters.values())
        scope = function.__globals__ if function else getattr(sys.modules.get(thing.__module__), "__dict__", {})
        annotations = Annotations(scope, owner, self.take)
        if is_class and parameters and parameters[-1].kind is Parameter.VAR_KEYWORD and len(functions) > 1:
            parameters[-1:-1] = inherited_keywords(functions[1], parameters)
        has_rest = any(parameter.kind is Parameter.VAR_POSITIONAL for parameter in parameters)
        slots = []
        for parameter in parameters:
            if parameter.kind is Parameter.VAR_KEYWORD:
                slots += self.keyword_slots(parameter.name, function, slots)
            elif not parameter.name.startswith("_") or parameter.default is Parameter.empty:
                slots.append(self.slot_of(parameter, has_rest, function, owner, annotations))
        if slots and parameters[0].kind is not Parameter.KEYWORD_ONLY and slots[0]["name"] == parameters[0].name:
            # The first argument needs no name to be understood, unless it is a flag or a number.
            slots[0]["keyword"] = slots[0]["keyword"] and isinstance(parameters[0].default, (int, float))
        slots.sort(key=lambda slot: slot["rest"])
        return {"parameters": slots, "declared": annotations.is_exact, "answers": True, **self.facts_of(function)}

    def slot_of(self, parameter, has_rest, function, owner, annotations):
        is_rest = parameter.kind is Parameter.VAR_POSITIONAL
        is_optional = parameter.default is not Parameter.empty
        is_keyword = parameter.kind is Parameter.KEYWORD_ONLY or (
            is_optional and not has_rest and parameter.kind is Parameter.POSITIONAL_OR_KEYWORD
        )
        slot = {"name": parameter.name, "optional": is_optional, "keyword": is_keyword, "rest": is_rest}
        if parameter.annotation is not Parameter.empty:
            shape = annotations.shape_of(parameter.annotation)
            if shape != shapes.ANY:
                others = [option for option in shape.get("options", [shape]) if option != shapes.NONE]
                # Passing the default says nothing that leaving it out does not.
                return {**slot, "shape": shapes.union(others) if parameter.default is None else shape}
        annotations.is_exact = False
        clues = Usage(function, owner, annotations).clues(project.node_of(function), parameter.name) if function else []
        if is_rest:
            clues = [clue["item"] for clue in clues if clue["kind"] == "list" and clue["item"] != shapes.ANY]
            if owner and issubclass(owner, BaseException):
                clues += [shapes.STRING, shapes.sampled("Exception"), self.take(owner)]
        default = shapes.shape_of(value_of(parameter.default)) if is_optional else None
        if default == shapes.BOOLEAN:
            clues = [clue for clue in clues if clue["kind"] == "also"]
        if is_optional and inspect.isroutine(parameter.default):
            default = weak(shapes.callback())
        if owner and re.fullmatch(r"others?|rhs|that", parameter.name):
            clues.append(self.take(owner))
            clues += [shapes.list_of(shapes.ANY, of) for of in (None, "set") if hasattr(owner, "__iter__")]
        return {**slot, "clues": [*clues, *filter(None, [default]), *clues_from_name(parameter.name)]}

    def keyword_slots(self, name, function, slots):
        node = function and project.node_of(function)
        read = keywords_read(node, name) if node else {}
        fresh = {key: shape for key, shape in read.items() if all(slot["name"] != key for slot in slots)}
        if not read and node and re.search(rf"\b(in {name}\b|{name}\.items|update\({name})", ast.unparse(node)):
            fresh = {"color": shapes.STRING}
        return [
            {
                "name": key,
                "optional": True,
                "keyword": True,
                "rest": False,
                "clues": [shape] if shape else clues_from_name(key),
            }
            for key, shape in fresh.items()
        ]


def inherited_keywords(initialiser, own):
    """What `**kwargs` hands on to the base class."""
    names = {parameter.name for parameter in own}
    optional = (
        each for each in inspect.signature(initialiser).parameters.values() if each.default is not Parameter.empty
    )
    return [each.replace(kind=Parameter.KEYWORD_ONLY) for each in optional if each.name not in names]
