"""What a test can call: the module's public names, and the public members of whatever they give."""

from __future__ import annotations

import contextlib
import enum
import functools
import inspect
import types
from typing import Any

import heal_project as project
import heal_protocols as protocols
from heal_confine import unconfined
from heal_model import Callee, Message, Signature, Step
from heal_program import Program
from heal_signatures import Reader
from heal_values import attributes_of

MAX_FOREIGN_CLASSES = 24
MAX_FOREIGN_ENTRIES = 30
NO_PARAMETERS = {"parameters": [], "declared": True, "answers": True}


def own_members(cls: type) -> dict[str, tuple[object, type]]:
    """By name, with the class that defines each."""
    found = {}
    for base in reversed(cls.__mro__):
        for name, member in vars(base).items():
            found[name] = (member, base)
    return {name: pair for name, pair in found.items() if project.holds_class(pair[1])}


def own_name_of(thing: object, module: types.ModuleType) -> str | None:
    """Where the module offers a class or function under the name that it was defined with."""
    name = thing.__name__ if isinstance(thing, (type, types.FunctionType)) else None
    return name if project.is_public_name(name) and vars(module).get(name) is thing else None


class Surface:
    """`news` holds the signatures and members that heal has not been told yet."""

    def __init__(self, program: Program) -> None:
        self.path = program.path
        self.module = program.module
        self.reader = Reader(program.module, self.name_of)
        self.signatures: dict[str, Signature] = {}
        self.names: dict[type, str] = {}
        self.members: dict[str, list[Callee]] = {}
        self.news: Message = {}
        self.entries: list[Callee] = []
        # A thing with several names is tested under its own.
        self.aliases: dict[str, str] = {}
        for name, thing in list(vars(self.module).items()):
            if project.is_public_name(name):
                self.add_public(self.module, name, thing)
        if not self.entries:
            self.add_users()
        self.add_heirs()
        self.read_methods()
        for cls in self.reader.classes_taken:
            if cls.__module__ != self.module.__name__ and self.reader.classes_taken.index(cls) < MAX_FOREIGN_CLASSES:
                self.add_class(cls, cls.__module__, [cls.__name__], cls)
        for cls in self.reader.classes_taken[:MAX_FOREIGN_CLASSES]:
            module, name = project.place_of(cls) or ("", "")
            if "." in name:
                path = name.split(".")
                self.add_class(cls, cls.__module__, path, project.look_up(module, path[:1]))

    def add_users(self) -> None:
        """A module with only private names is reached through the modules that import them."""
        for user in project.modules():
            things = list(vars(user).items())
            if any(thing is self.module or self.defines(thing) for _, thing in things):
                for name, thing in things:
                    if project.is_public_name(name) and len(self.entries) < MAX_FOREIGN_ENTRIES:
                        self.add_public(user, name, thing)

    def defines(self, thing: object) -> bool:
        return isinstance(thing, (type, types.FunctionType)) and thing.__module__ == self.module.__name__

    def add_public(self, owner: types.ModuleType, name: str, thing: object) -> None:
        module = owner.__name__
        own_name = own_name_of(thing, owner) or name
        function = None if project.holds_class(type(thing)) else project.function_behind(thing)
        if own_name != name:
            self.aliases[name] = own_name
        elif isinstance(thing, type):
            if thing.__module__ == module:
                self.add_class(thing, module, [name], thing)
        elif function:
            if function.__code__.co_filename == owner.__file__:
                self.add_entry("function", thing, module, [name])
        elif type(thing).__module__ == module:
            self.add_entry("constant", thing, module, [name])

    def read_methods(self) -> None:
        """The classes that methods take need entries too, and by the time that an object is made it is too late."""
        for cls in [thing for thing in vars(self.module).values() if isinstance(thing, type) and self.defines(thing)]:
            for name, member in list(vars(cls).items()):
                if (
                    project.is_public_name(name)
                    and isinstance(member, types.FunctionType)
                    and project.is_annotated(member)
                ):
                    with contextlib.suppress(Exception):
                        self.reader.read(types.MethodType(member, cls), cls)

    def add_heirs(self) -> None:
        """A class that cannot be made is reached through those of the project that extend it."""
        for cls in [thing for thing in vars(self.module).values() if isinstance(thing, type)]:
            if cls.__module__ == self.module.__name__ and (inspect.isabstract(cls) or cls.__name__.startswith("_")):
                self.reader.take(cls)

    def add_class(self, cls: type, module: str, path: list[str], outermost: object) -> None:
        if issubclass(cls, enum.Enum):
            for member in list(cls.__members__)[:8]:
                self.add_entry("constant", outermost, module, [*path, member])
        elif not inspect.isabstract(cls) and not getattr(cls, "_is_protocol", False):
            self.add_entry("construct", outermost, module, path)
        for member, (thing, _) in own_members(cls).items():
            if isinstance(thing, (classmethod, staticmethod)) and not member.startswith("_"):
                self.add_entry("function", outermost, module, [*path, member])

    def add_entry(self, kind: str, exported: object, module: str, path: list[str]) -> None:
        home = project.home_of(exported, module, path[0])
        callee = {"kind": kind, "module": home, "path": path, "source": ".".join([module, *path])}
        if home and callee not in self.entries:
            self.signature_of(callee, None)
            self.entries.append(callee)

    def take_news(self) -> Message:
        news, self.news = self.news, {}
        return news

    def name_of(self, cls: type) -> str:
        if cls not in self.names:
            is_taken = cls.__name__ in self.names.values()
            self.names[cls] = f"{cls.__module__}.{cls.__qualname__}" if is_taken else cls.__name__
        return self.names[cls]

    def signature_of(self, callee: Callee, receiver: object) -> Signature:
        key = f"{callee['kind']} {callee['source']}"
        if key not in self.signatures:
            try:
                self.signatures[key] = unconfined(self.read_signature, callee, receiver)
            except Exception:
                # Looking at a proxy or a descriptor runs its code, which may fail. The rest of the file still counts.
                self.signatures[key] = {**NO_PARAMETERS, "declared": False}
            self.news.setdefault("signatures", {})[key] = self.signatures[key]
        return self.signatures[key]

    def read_signature(self, callee: Callee, receiver: object) -> Signature:
        kind, path = callee["kind"], callee["path"]
        if kind == "constant":
            return NO_PARAMETERS
        if "module" in callee:
            owner_path = path if kind == "construct" else path[:-1]
            owner = project.look_up(callee["module"], owner_path) if owner_path else None
            return self.reader.read(project.look_up(callee["module"], path), owner)
        if isinstance(receiver, types.FunctionType):
            return self.reader.read(receiver, None, is_wrapper=True)
        return self.read_member(kind, path[0] if path else "__call__", receiver)

    def read_member(self, kind: str, name: str, receiver: object) -> Signature:
        cls = type(receiver)
        member = inspect.getattr_static(cls, name, None)
        if kind == "get":
            return {**NO_PARAMETERS, **self.reader.facts_of(project.function_behind(member))}
        slot = kind == "set" and member is None and self.reader.filled_by_callers(receiver, name)
        if slot:
            return {"parameters": [slot], "declared": False}
        function = getattr(member, "fset", None) if kind == "set" else member
        if not callable(function):
            function = getattr(receiver, name, None) if kind != "set" else None
            return self.reader.read(function, cls) if callable(function) else NO_PARAMETERS
        signature = self.reader.read(types.MethodType(function, receiver), cls)
        signature["inherited"] = name not in vars(cls)
        if name not in protocols.FORMS:
            return signature
        arity = protocols.arity_of(name)
        slots = [
            {**slot, "optional": False, "keyword": False, "rest": False} for slot in signature["parameters"][:arity]
        ]
        facts = {"answers": False} if protocols.is_statement(name) or name == "__enter__" else {}
        return {**signature, **facts, "parameters": slots, "form": protocols.FORMS[name]}

    def type_of(self, thing: Any) -> Step:
        """The part of a step that names the result's type, if it has members to call."""
        cls = type(thing)
        if cls is types.FunctionType and project.holds_file(thing.__code__.co_filename):
            name = f"{thing.__code__.co_name}:{thing.__code__.co_firstlineno}"
        elif cls in self.names or (project.holds_class(cls) and not isinstance(thing, type)):
            name = self.name_of(cls)
        else:
            return {}
        if name not in self.members:
            members = unconfined(self.members_of, thing, name)
            place = cls is not types.FunctionType and project.place_of(cls)
            self.members[name] = members
            self.news.setdefault("types", {})[name] = {
                "members": members,
                "reference": place and project.reference(*place),
            }
        return {"type": name}

    def members_of(self, thing: object, type_name: str) -> list[Callee]:
        members = [("invoke", None)] if isinstance(thing, types.FunctionType) else self.members_of_object(thing)
        callees = [
            {"kind": kind, "path": [name] if name else [], "source": f"{type_name}.{name}"} for kind, name in members
        ]
        for callee in callees:
            self.signature_of(callee, thing)
        return callees

    def members_of_object(self, thing: object) -> list[tuple[str, str | None]]:
        members: list[tuple[str, str | None]] = [("get", name) for name in attributes_of(thing)]
        members += [("set", name) for name in attributes_of(thing) if self.reader.filled_by_callers(thing, name)]
        for name, (member, _) in own_members(type(thing)).items():
            if name == "__call__":
                members.append(("invoke", None))
            elif name.startswith("_") and name not in protocols.FORMS:
                continue
            elif isinstance(member, (classmethod, staticmethod, type)) or not project.function_behind(member):
                continue
            elif callable(member) or isinstance(member, (functools.partialmethod, functools.singledispatchmethod)):
                members.append(("method", name))
            else:
                members += [("get", name)] + [("set", name)] * bool(getattr(member, "fset", None))
        return list(dict.fromkeys(members))
