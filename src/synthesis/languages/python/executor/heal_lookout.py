"""Finds what a test could look at after its act: the result, a response's parts, the calls of mocks, and state."""

from __future__ import annotations

import contextlib
import io
import itertools
import sys
from collections.abc import Iterator
from typing import Any
from unittest.mock import NonCallableMock

import heal_project as project
from heal_model import Message, Value
from heal_values import OPAQUE, attributes_of, listing, value_of

LONG_TEXT = 100
MAX_CALLS = 12
# Which signals a command listens to is no outcome.
UNSEEN = ("self", "mock_signal")
SCALARS = (str, int, float, bool, type(None))
HEADERS = ("Location", "Content-Type", "Allow", "WWW-Authenticate", "Retry-After")


def look(value: object) -> Value:
    try:
        return OPAQUE if isinstance(value, NonCallableMock) else value_of(value, True)
    except Exception:
        return OPAQUE


def is_model(thing: object) -> bool:
    models = sys.modules.get("django.db.models")
    return models is not None and isinstance(thing, type) and issubclass(thing, models.Model)


def mocks_in(expression: str, mock: Any, depth: int = 0) -> Iterator[tuple[str, Any]]:
    """The mock, and those that the code took from it."""
    yield expression, mock
    children = {**mock._mock_children, "return_value": mock._mock_return_value}
    for name, child in children.items():
        if isinstance(child, NonCallableMock) and depth < 4 and (not name.startswith("_") or "enter__" in name):
            yield from mocks_in(f"{expression}.{name}", child, depth + 1)


class Lookout:
    def __init__(self, phrases: list[str], sightings: list[Message]) -> None:
        self.phrases, self.sightings = phrases, sightings
        self.places: dict[str, Any] = {}
        self.module: dict[str, Any] = {}
        self.earlier: dict[str, Value] = {}

    def before(self, scope: dict[str, object], module: dict[str, object]) -> None:
        case = vars(scope["self"]) if "self" in scope else {}
        named = itertools.chain(scope.items(), ((f"self.{name}", thing) for name, thing in case.items()))
        self.places = {name: thing for name, thing in named if "._" not in f".{name}" and name not in UNSEEN}
        self.module = module
        self.earlier = {expression: look(value) for expression, value, _ in self.state()}

    def after(self) -> None:
        for name, thing in self.places.items():
            for expression, mock in mocks_in(name, thing) if isinstance(thing, NonCallableMock) else []:
                calls = [
                    listing([look(list(call.args)), look(call.kwargs)]) for call in mock.call_args_list[:MAX_CALLS]
                ]
                self.sightings.append({"sort": "calls", "expression": expression, "value": listing(calls)})
        for expression, value, prelude in self.state():
            is_same = look(value) == self.earlier.get(expression)
            self.at("state", expression, value, **({"prelude": prelude} if prelude else {}), isSame=is_same)

    def state(self) -> Iterator[tuple[str, object, str | None]]:
        """Each with the statement that has to come before a look at it."""
        for name, thing in self.places.items():
            with contextlib.suppress(Exception):
                if isinstance(thing, io.StringIO):
                    yield f"{name}.getvalue()", thing.getvalue(), None
                elif type(thing) in (list, dict):
                    yield name, thing.copy(), None
                elif is_model(type(thing)):
                    row = type(thing)._base_manager.filter(pk=thing.pk).values().get()
                    for field, value in row.items():
                        yield f"{name}.{field}", value, f"{name}.refresh_from_db()"
                elif project.holds_class(type(thing)):
                    for field, value in list(vars(thing).items()):
                        if not field.startswith("_") and type(value) in SCALARS:
                            yield f"{name}.{field}", value, None
        for name, thing in self.module.items():
            with contextlib.suppress(Exception):
                if is_model(thing):
                    yield f"{name}.objects.count()", thing.objects.count(), None
                elif name == "mail":
                    yield "len(mail.outbox)", len(thing.outbox), None
                    yield "mail.outbox[0].to", thing.outbox[0].to, None

    def at(self, sort: str, expression: str, value: object, **more: object) -> None:
        start = {"sort": sort, "expression": expression, **more}
        if isinstance(value, str) and len(value) > LONG_TEXT:
            self.sightings += [{**start, "phrase": each, "value": value_of(each in value)} for each in self.phrases]
        else:
            self.sightings.append({**start, "value": look(value)})

    def at_result(self, name: str, result: Any) -> None:
        if isinstance(result, NonCallableMock):
            return
        if not isinstance(getattr(result, "status_code", None), int):
            self.at("result", name, result)
            # Text may carry more, such as a command's exit status.
            for key, value in attributes_of(result).items() if isinstance(result, str) else []:
                self.at("status" if "status" in key or "code" in key else "body", f"{name}.{key}", value)
            return
        self.at("status", f"{name}.status_code", result.status_code)
        for key in HEADERS:
            with contextlib.suppress(Exception):
                self.at("header", f'{name}.headers["{key}"]', result.headers[key])
        for body in ("json()", "json", "text", "content.decode()"):
            with contextlib.suppress(Exception):
                value = eval(f"result.{body}", {"result": result})
                if isinstance(value, (dict, list, str)) and value != "":
                    return self.at("body", f"{name}.{body}", value)
