"""Runs one case, and says what came of it in the terms of model/cases.ts."""

from __future__ import annotations

import collections.abc
import contextlib
import functools
import inspect
import io
import itertools
import pathlib
import warnings
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import heal_probes as probes
import heal_project as project
import heal_protocols as protocols
from heal_confine import Guard, confined
from heal_failures import failure_of
from heal_model import Call, Case, Fixture, Outcome, Signature, Slot, Step, Subject, Value
from heal_observe import change_of, is_silent, look_at, observations, stays_empty, stored_in
from heal_setting import arranged
from heal_surface import Surface
from heal_values import SHOWN_ITEMS, listing, value_of

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop


MAX_DRAWN = 200
COLLECTIONS = {None: list, "tuple": tuple, "set": set}
SPECIAL_NUMBERS = ("Infinity", "-Infinity", "NaN")


class Drained(list):
    """What an iterator gave."""


class Run:
    def __init__(self, surface: Surface, loop: Callable[[], AbstractEventLoop], calls: Case, everything: bool) -> None:
        self.surface, self.loop, self.calls, self.everything = surface, loop, calls, everything
        self.steps: list[Step] = []
        self.effects: Callable[[], dict[Subject, Value]] = dict
        self.warnings: list[type[Warning]] = []
        self.output, self.errors = io.StringIO(), io.StringIO()
        # That of the call in progress.
        self.signature: Signature = {}
        # Input that says little: infinity, a `union()` that gets nothing to join, or the sorting of an empty container.
        self.is_pointless = False

    def build(self, value: Value) -> object:
        kind = value["kind"]
        if kind == "number":
            self.is_pointless |= value["text"] in SPECIAL_NUMBERS
            return number_of(value["text"])
        if kind == "list":
            return COLLECTIONS[value.get("of")](map(self.build, value["items"]))
        if kind == "record":
            return {name: self.build(field) for name, field in value["fields"]}
        if kind == "code":
            return project.evaluate(value["text"])
        if kind == "path":
            path = pathlib.Path(project.folder, value["name"])
            return str(path) if value["isText"] else path
        if kind == "made":
            return self.prepare(value["call"], None)[0]()
        return [].append if kind == "recorder" else value.get("value")

    def arguments_of(
        self, call: Call, slots: list[Slot]
    ) -> tuple[dict[Subject, object], list[object], dict[str, object]]:
        """By index, by position and by name. `passing` in source.ts agrees."""
        given: dict[Subject, object] = {}
        positional, named, has_gap = [], {}, False
        more = itertools.repeat(slots[-1]) if slots and slots[-1]["rest"] else []
        for index, (value, slot) in enumerate(zip(call["args"], itertools.chain(slots, more))):
            if value["kind"] == "undefined" and slot["optional"]:
                has_gap = has_gap or not slot["keyword"]
            elif slot["keyword"]:
                given[index] = named[slot["name"]] = self.build(value)
            elif not has_gap:
                given[index] = self.build(value)
                positional.append(given[index])
        return given, positional, named

    def prepare(self, call: Call, receiver: object) -> tuple[Callable[[], object], dict[Subject, object], Signature]:
        """The call ready to be made, its arguments by index, and its signature."""
        signature = self.surface.signature_of(call["callee"], receiver)
        slots = signature["parameters"]
        given, positional, named = self.arguments_of(call, slots)
        if slots and slots[-1]["rest"] and not given and call["callee"]["kind"] != "construct":
            self.is_pointless = True
        caller = call_from_elsewhere if Guard.other_world else call_from_here
        return functools.partial(caller, function_for(call, receiver), positional, named), given, signature

    def settle(self, result: Any, step: Step, name: str, is_last: bool) -> object:
        """Awaits, enters or drains a result, as the test will."""
        if inspect.iscoroutine(result):
            step["awaited"] = True
            result = self.loop().run_until_complete(result)
        elif name == "__enter__" or isinstance(result, contextlib._GeneratorContextManager):
            step["use"] = "enter"
            with result as entered:
                result = entered
        elif is_last and inspect.isasyncgen(result):
            step["use"] = "collect"
            result = self.loop().run_until_complete(collect(result))
        elif is_last and needs_draining(result, name):
            step["use"] = "drain"
            result = Drained(itertools.islice(result, MAX_DRAWN))
        return result

    def perform(self) -> Outcome:
        warnings.showwarning = lambda message, category, *_: self.warnings.append(category)
        try:
            with contextlib.redirect_stdout(self.output), contextlib.redirect_stderr(self.errors):
                outcome = self.make_calls()
        except (MemoryError, RecursionError):
            return {"ending": "lost"}
        except Exception as error:
            outcome = self.failure(error)
        if self.warnings:
            outcome["warning"] = project.reference(*project.place_of(self.warnings[0]) or ("builtins", "Warning"))
        return outcome

    def make_calls(self) -> Outcome:
        results: list[object] = []
        for call in self.calls:
            step: Step = {}
            is_last = call is self.calls[-1]
            self.steps.append(step)
            receiver = results[call["on"]] if "on" in call else None
            make, given, self.signature = self.prepare(call, receiver)
            # A test expects a warning only of its last call.
            if self.warnings:
                return {"ending": "crashed"}
            watched = {**given, "receiver": receiver} if is_last else {}
            before = probes.unrecorded(look_at, watched)
            was_quiet = self.printed() == ""
            try:
                results.append(self.settle(make(), step, name_of(call), is_last))
            except Exception as error:
                if not self.catches(error, step):
                    raise
                results.append(error)
            step.update(self.surface.type_of(results[-1]))
        observed = probes.unrecorded(self.observe, results[-1], watched, before, was_quiet)
        return {"ending": "returned", "observed": observed, "stream": "stdout" if self.output.tell() else "stderr"}

    def catches(self, error: Exception, step: Step) -> bool:
        """An error of the project's own is an object like any other, and the calls that follow may look at it."""
        at = len(self.steps) - 1
        if not project.holds_class(type(error)):
            return False
        outcome = probes.unrecorded(self.failure, error)
        if outcome["ending"] != "threw":
            return False
        step.update(self.surface.type_of(error))
        uses = [call["callee"] for call in self.calls if call.get("on") == at]
        # The text of an error is better checked where it is raised.
        fitting = [member for member in self.surface.members[step["type"]] if member["path"] != ["__str__"]]
        if not uses or any(callee not in fitting for callee in uses):
            return False
        step["caught"] = outcome["thrown"]["reference"]
        return True

    def value_of_result(self, result: object) -> Value:
        if self.calls[-1]["callee"]["kind"] == "construct":
            return stored_in(result, self.everything) or value_of(result, self.everything)
        if not isinstance(result, Drained):
            return value_of(result, self.everything)
        if len(result) < MAX_DRAWN:
            return value_of(list(result), self.everything)
        self.steps[-1]["use"] = "sample"
        return listing(value_of(list(result), self.everything)["items"][:SHOWN_ITEMS])

    def printed(self) -> str:
        return self.output.getvalue() or self.errors.getvalue()

    def observe(
        self, result: object, watched: dict[Subject, object], before: dict[Subject, Value], was_quiet: bool
    ) -> list[dict[str, object]]:
        after, value = look_at(watched), self.value_of_result(result)
        if self.everything:
            return observations({"result": value, **after, "output": value_of(self.printed()), **self.effects()})
        seen = {subject: change_of(before[subject], state) for subject, state in after.items()}
        if not is_silent(result, value, watched["receiver"], self.signature):
            seen["result"] = value
        # Only what the last call alone printed, and only where printing is all that it is for.
        if self.printed() and was_quiet and not self.signature.get("answers"):
            seen["output"] = value_of(self.printed())
        self.is_pointless |= stays_empty(before, after, seen)
        return observations({**seen, **self.effects()}) or self.lack_of_change(watched["receiver"], after)

    def lack_of_change(self, receiver: object, after: dict[Subject, Value]) -> list[dict[str, object]]:
        """Where a method leaves a new object as it was, that is all there is to say."""
        is_telling = "receiver" in after and len(self.calls) == 2
        return [{"subject": "receiver", "value": value_of(receiver), "unchanged": True}] if is_telling else []

    def failure(self, error: Exception) -> Outcome:
        return failure_of(error, name_of(self.calls[len(self.steps) - 1]), self.signature, self.surface.path)


def number_of(text: str) -> float:
    return int(text) if text.lstrip("-").isdigit() else float(text)


def needs_draining(result: object, name: str) -> bool:
    """A file is left alone, and so is an iterator of the project's own, whose methods a test may want to call."""
    is_iterator = isinstance(result, collections.abc.Iterator) and not hasattr(result, "read")
    return is_iterator and (name in ("__iter__", "__reversed__") or not project.holds_class(type(result)))


def function_for(call: Call, receiver: Any) -> Callable[..., object]:
    callee, name = call["callee"], name_of(call)
    if callee["kind"] == "constant":
        return lambda: project.look_up(callee["module"], callee["path"])
    if "module" in callee:
        return project.look_up(callee["module"], callee["path"])
    if callee["kind"] in ("get", "set"):
        return functools.partial(getattr if callee["kind"] == "get" else setattr, receiver, name)
    if name in protocols.FORMS:
        return functools.partial(protocols.performer_of(name), receiver)
    return receiver if callee["kind"] == "invoke" else getattr(receiver, name)


def call_from_here(function: Callable[..., object], positional: list[object], named: dict[str, object]) -> object:
    return function(*positional, **named)


def call_from_elsewhere(callee: Callable[..., object], args: list[object], keywords: dict[str, object]) -> object:
    """Code that looks at its caller finds another name, text and depth than in `call_from_here`."""
    return (lambda: callee(*args, **keywords))()


def name_of(call: Call) -> str:
    return "".join(call["callee"]["path"][-1:])


async def collect(items: collections.abc.AsyncIterable[object]) -> list[object]:
    found = []
    async for item in items:
        probes.turn()
        found.append(item)
    return found


def outcome_of(
    surface: Surface,
    loop: Callable[[], AbstractEventLoop],
    calls: Case,
    setting: Sequence[Fixture],
    is_faulty: bool,
    other_world: bool = False,
) -> Outcome:
    probes.reset()
    run = Run(surface, loop, calls, is_faulty)
    try:
        with arranged(setting, surface.module.__name__, run.build) as run.effects:
            outcome = confined(run.perform, other_world)
    except (AttributeError, KeyError, ImportError, TypeError, ValueError):
        # The module has no such name to patch, or the search gave the fixture a wrong value.
        outcome = {"ending": "blocked"}
    if Guard.verdict or outcome is None:
        outcome = {"ending": Guard.verdict}
    # With no steps, the search counts it against the callee, and soon leaves that alone.
    outcome = {"observed": [], **outcome, "steps": [] if Guard.waited else run.steps}
    if run.is_pointless:
        outcome["coerced"] = True
    evaluations = [each for some in probes.evaluations.values() for each in some]
    trace = {"lines": list(probes.ran), "evaluations": evaluations, "sought": list(probes.sought)}
    return {**outcome, **({"lines": [], "evaluations": []} if is_faulty else trace)}
