"""What a test can say about a call: its result, and what it changed."""

from __future__ import annotations

import ast
from collections.abc import Mapping

import heal_project as project
from heal_model import Signature, Subject, Value
from heal_values import NULL, is_literal, narrowed, value_of

MAX_STORED = 8


def look_at(watched: Mapping[Subject, object]) -> dict[Subject, Value]:
    """The full state of the receiver and of the arguments that a call could change. A recorder is `[].append`."""
    things = {key: getattr(thing, "__self__", thing) if callable(thing) else thing for key, thing in watched.items()}
    mutable = {key: thing for key, thing in things.items() if not isinstance(thing, (str, int, float, type(None)))}
    return {key: value_of(thing, True) for key, thing in mutable.items()}


def change_of(old: Value, new: Value) -> Value | None:
    """Of an object only the fields that changed, or its view alone if that shows the change."""
    if not new.get("partial"):
        return new if new != old else None
    fields = [field for field in new["fields"] if field not in old.get("fields", [])]
    change = narrowed({**new, "fields": fields[:1] if fields and "{" in fields[0][0] else fields})
    return change if change["fields"] else None


def only_stores(statement: ast.stmt) -> bool:
    value = getattr(statement, "value", None)
    return isinstance(value, (ast.Name, ast.Constant)) or project.last_name(getattr(value, "func", None)) == "__init__"


def stored_in(thing: object, everything: bool) -> Value | None:
    """For a constructor that only stores. Reading a missing attribute is a crash, where `vars` fails an assertion."""
    function = project.function_behind(type(thing).__init__)
    node = function and project.node_of(function)
    if not isinstance(node, ast.FunctionDef) or not all(map(only_stores, node.body)) or not hasattr(thing, "__dict__"):
        return None
    stored = vars(thing)
    is_plain = all(project.is_public_name(name) and is_literal(value) for name, value in stored.items())
    view = [["vars({})", value_of(stored)]] if everything or (is_plain and 0 < len(stored) <= MAX_STORED) else []
    whole = value_of(thing, True)
    return {**whole, "fields": view + (whole["fields"] if everything else [])} if view and "of" in whole else None


def observations(values: Mapping[Subject, Value | None]) -> list[dict[str, object]]:
    """From values by subject. The result comes first, and then the receiver."""
    ordered = sorted(values, key=lambda subject: (subject != "result", subject != "receiver"))
    return [{"subject": subject, "value": values[subject]} for subject in ordered if values[subject]]


def is_empty(value: Value) -> bool:
    if value.get("partial"):
        return bool(value["fields"]) and "{" in value["fields"][0][0] and is_empty(value["fields"][0][1])
    return value.get("items") == [] or value.get("fields") == []


def stays_empty(
    before: dict[Subject, Value], after: dict[Subject, Value], seen: Mapping[Subject, Value | None]
) -> bool:
    """The receiver is an empty container throughout, and the result is one too if there is any."""
    states = [before.get("receiver", NULL), after.get("receiver", NULL)]
    return all(map(is_empty, [*states, seen.get("result") or states[1]]))


def is_silent(result: object, value: Value, receiver: object, signature: Signature) -> bool:
    """The result is the None of a procedure, or the receiver of a chain."""
    return (value is NULL and not signature.get("answers")) or (result is receiver and receiver is not None)
