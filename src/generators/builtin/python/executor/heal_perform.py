"""Runs one case, and says what came of it in the terms of model/cases.ts."""

import collections.abc
import contextlib
import inspect
import io
import itertools
import warnings

import heal_probes as probes
import heal_project as project
import heal_protocols as protocols
from heal_confine import Guard, confined
from heal_failures import failure_of
from heal_values import MAX_ITEMS, NULL, SHOWN_ITEMS, listing, narrowed, value_of

MAX_DRAWN = 200
COLLECTIONS = {None: list, "tuple": tuple, "set": set}
SPECIAL_NUMBERS = {"Infinity": float("inf"), "-Infinity": float("-inf"), "NaN": float("nan")}


class Drained(list):
    """What an iterator gave."""


class Run:
    def __init__(self, surface, loop, calls, everything):
        self.surface, self.loop, self.calls, self.everything = surface, loop, calls, everything
        self.steps = []
        # Input that says little: infinity, or a call such as `union()` that takes any number of things and gets none.
        self.is_pointless = False

    def build(self, value):
        kind = value["kind"]
        if kind == "number":
            text = value["text"]
            self.is_pointless = self.is_pointless or text in SPECIAL_NUMBERS
            return SPECIAL_NUMBERS.get(text) or (int(text) if text.lstrip("-").isdigit() else float(text))
        if kind == "list":
            return COLLECTIONS[value.get("of")](map(self.build, value["items"]))
        if kind == "record":
            return {name: self.build(field) for name, field in value["fields"]}
        if kind == "code":
            return project.evaluate(value["text"])
        if kind == "made":
            return self.prepare(value["call"], None)[0]()
        return [].append if kind == "recorder" else value.get("value")

    def prepare(self, call, receiver):
        """The call ready to be made, its arguments by index, and its signature. `passing` in source.ts agrees."""
        callee = call["callee"]
        signature = self.surface.signature_of(callee, receiver)
        slots = signature["parameters"]
        given, positional, named, has_gap = {}, [], {}, False
        for index, value in enumerate(call["args"]):
            slot = slots[index] if index < len(slots) else slots[-1] if slots and slots[-1].get("rest") else None
            if slot is None:
                break
            if value["kind"] == "undefined" and slot.get("optional"):
                has_gap = has_gap or not slot.get("keyword")
            elif slot.get("keyword"):
                given[index] = named[slot["name"]] = self.build(value)
            elif not has_gap:
                given[index] = self.build(value)
                positional.append(given[index])
        kind, name = callee["kind"], name_of(call)
        if slots and slots[-1]["rest"] and not given and kind != "construct":
            self.is_pointless = True

        def make():
            if "module" in callee:
                thing = project.look_up(callee["module"], callee["path"])
                return thing if kind == "constant" else thing(*positional, **named)
            if kind == "get":
                return getattr(receiver, name)
            if kind == "set":
                return setattr(receiver, name, *positional)
            if name in protocols.FORMS:
                return protocols.performer_of(name)(receiver, *positional)
            return (receiver if kind == "invoke" else getattr(receiver, name))(*positional, **named)

        return make, given, signature

    def settle(self, result, step, name, is_last):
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
        elif is_last and isinstance(result, collections.abc.Iterator) and not hasattr(result, "read"):
            if name in ("__iter__", "__reversed__") or not project.holds_class(type(result)):
                step["use"] = "drain"
                result = Drained(itertools.islice(result, MAX_DRAWN))
        return result

    def perform(self):
        with contextlib.redirect_stdout(io.StringIO()) as output:
            return self.make_calls(output)

    def make_calls(self, output):
        results, raised, signature = [], [], {}
        warnings.showwarning = lambda message, category, *_: raised.append(category)
        try:
            for call in self.calls:
                step, is_last = {}, call is self.calls[-1]
                self.steps.append(step)
                receiver = results[call["on"]] if "on" in call else None
                make, given, signature = self.prepare(call, receiver)
                if raised:
                    return {"ending": "crashed"}
                watched = {**given, "receiver": receiver} if is_last else {}
                before = probes.unrecorded(self.look_at, watched)
                printed = output.tell()
                try:
                    results.append(self.settle(make(), step, name_of(call), is_last))
                except Exception as error:
                    if not self.catches(error, step, signature):
                        raise
                    results.append(error)
                step.update(self.surface.type_of(results[-1]))
        except (MemoryError, RecursionError):
            return {"ending": "lost"}
        except Exception as error:
            outcome = self.failure(error, signature)
        else:
            observed = probes.unrecorded(self.observe, results[-1], watched, before, signature)
            # Only what the last call alone printed, and only where printing is all that it is for.
            if self.everything or (output.tell() and not printed and not signature.get("answers")):
                observed = [seen for seen in observed if not seen.get("unchanged")]
                observed.append({"subject": "output", "value": value_of(output.getvalue())})
            outcome = {"ending": "returned", "observed": observed}
        if raised:
            outcome["warning"] = project.reference(*project.place_of(raised[0]) or ("builtins", "Warning"))
        return outcome

    def catches(self, error, step, signature):
        """An error of the project's own is an object like any other, and the calls that follow may look at it."""
        at = len(self.steps) - 1
        if not project.holds_class(type(error)):
            return False
        outcome = probes.unrecorded(self.failure, error, signature)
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

    def look_at(self, watched):
        things = {
            key: getattr(thing, "__self__", thing) if callable(thing) else thing for key, thing in watched.items()
        }
        mutable = {key: thing for key, thing in things.items() if not isinstance(thing, (str, int, float, type(None)))}
        return {key: value_of(thing, True) for key, thing in mutable.items()}

    def observe(self, result, watched, before, signature):
        changes = []
        after = self.look_at(watched)
        for subject, value in after.items():
            old = before[subject]
            if value.get("partial") and not self.everything:
                fields = [field for field in value["fields"] if field not in old.get("fields", [])]
                value = narrowed({**value, "fields": fields[:1] if fields and "{" in fields[0][0] else fields})
                if value["fields"]:
                    changes.append({"subject": subject, "value": value})
            elif self.everything or value != old:
                changes.append({"subject": subject, "value": value})
        if isinstance(result, Drained):
            value = value_of(list(result), self.everything)
            if len(result) == MAX_DRAWN:
                self.steps[-1]["use"] = "sample"
                value = listing(value["items"][:SHOWN_ITEMS])
        else:
            value = value_of(result, self.everything)
        receiver = watched.get("receiver")
        is_silent = (value is NULL and not signature.get("answers")) or (result is receiver and receiver is not None)
        if is_silent and not changes and not self.everything and "receiver" in after and len(self.calls) == 2:
            # That it changes nothing is all there is to say.
            changes = [{"subject": "receiver", "value": value_of(receiver), "unchanged": True}]
        changes.sort(key=lambda change: change["subject"] != "receiver")
        return changes if is_silent and not self.everything else [{"subject": "result", "value": value}, *changes]

    def failure(self, error, signature):
        return failure_of(error, name_of(self.calls[len(self.steps) - 1]), signature, self.surface.path)


def name_of(call):
    return "".join(call["callee"]["path"][-1:])


async def collect(items):
    found = []
    async for item in items:
        probes.turn()
        found.append(item)
    return found


def outcome_of(surface, loop, calls, is_faulty, other_world=False):
    probes.reset()
    run = Run(surface, loop, calls, is_faulty)
    # The other world's stack is one frame deeper.
    outcome = confined((lambda: run.perform()) if other_world else run.perform, other_world)
    if Guard.verdict:
        outcome = {"ending": Guard.verdict}
    # With no steps, the search counts it against the callee, and soon leaves that alone.
    outcome = {"observed": [], **outcome, "steps": [] if Guard.waited else run.steps}
    if run.is_pointless:
        outcome["coerced"] = True
    if is_faulty:
        return {**outcome, "lines": [], "approaches": [], "compared": []}
    compared = [[value_of(seen), value_of(wanted)] for seen, wanted in probes.compared[:MAX_ITEMS]]
    return {**outcome, "lines": sorted(probes.ran), "approaches": list(probes.approaches.items()), "compared": compared}
