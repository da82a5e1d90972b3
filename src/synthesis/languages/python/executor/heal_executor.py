"""Runs cases against one module. It speaks the protocol of harness/protocol.ts, with what messages.ts adds."""

from __future__ import annotations

import functools
import gc
import json
import logging
import os
import re
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

import heal_calendar
import heal_confine as confinement
import heal_outside as outside
import heal_probes as probes
import heal_project as project
from heal_doctests import doctests_in
from heal_frameworks import set_up_django
from heal_model import Case, Fixture, Message, Outcome
from heal_perform import outcome_of
from heal_program import Program
from heal_state import State, only_counts
from heal_surface import Surface
from heal_values import common_part

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop
    from contextvars import Context


MAX_NAP_SECONDS = 0.02
RECURSION_LIMIT = 400


class Session:
    def __init__(self, init: Message) -> None:
        self.program = Program(
            init["module"],
            os.path.join(project.root, *init["file"].split("/")),
            init["text"],
            init["mutants"],
            lambda: set_up_django(init["djangoSettings"]) if "djangoSettings" in init else None,
        )
        if outside.refused_to(init["module"]):
            raise ImportError("it reads outside the repository")
        self.surface = Surface(self.program)
        self.state = State()
        self.reads_calendar = re.search(r"\b(now|utcnow|today)\b", init["text"])
        self.reads_stack = re.search(r"\b(_getframe|currentframe|f_back|\w+_stack\(|stack\()", init["text"])
        warnings.resetwarnings()
        warnings.simplefilter("always")
        warnings.simplefilter("ignore", ResourceWarning)
        warnings.filterwarnings("ignore", "coroutine .* was never awaited")
        # Under pytest a log record with no handler does not reach stderr.
        logging.lastResort = logging.NullHandler()
        confinement.tighten()
        sys.setrecursionlimit(RECURSION_LIMIT)
        gc.freeze()

    def run(
        self, calls: Case, setting: Sequence[Fixture] = (), is_faulty: bool = False, together: bool = False
    ) -> Outcome:
        perform = functools.partial(outcome_of, self.surface, event_loop, calls, setting, is_faulty)
        sys.setprofile(heal_calendar.watch if together or self.reads_calendar else None)
        outcome = perform()
        sys.setprofile(None)
        if together:
            return outcome
        in_doubt = (confinement.Guard.in_doubt or self.reads_stack) and outcome["ending"] in ("returned", "threw")
        if is_faulty:
            self.state.restore()
            return outcome
        kept = self.apart_from_state(outcome, perform) if self.state.is_touched() else outcome
        if self.state.restore() or not kept:
            return {**outcome, "ending": "stateful", "observed": []}
        if in_doubt:
            kept = agreed(kept, perform(other_world=True))
            self.state.restore()
        return kept or {**outcome, "ending": "unsteady", "observed": []}

    def apart_from_state(self, outcome: Outcome, perform: Callable[[], Outcome]) -> Outcome | None:
        """Counters, registries and caches do no harm to what a second run, in the state they left, agrees with."""
        if outcome["ending"] not in ("returned", "threw", "crashed"):
            return outcome
        changes = self.state.changes()
        again = perform()
        return agreed(outcome, again) if only_counts(changes, self.state.changes()) else None

    def init_reply(self, runs_doctests: bool) -> Message:
        tracer, surface = self.program.tracer, self.surface
        doctests = list(doctests_in(self.program.path, vars(surface.module))) if runs_doctests else []
        self.state.restore()
        found = {"entries": surface.entries, "aliases": surface.aliases, "doctests": doctests}
        return {**found, "conditions": tracer.conditions}

    def answer(self, request: Message) -> Iterator[Outcome]:
        mutant, together = request.get("mutant"), request.get("together", False)
        if mutant:
            self.program.choose(mutant)
        for case in request["cases"]:
            outcome = self.run(case["calls"], case["setting"], bool(mutant), together)
            yield {
                **outcome,
                "lines": sorted({line for at in outcome["lines"] for line in self.program.tracer.lines[at]}),
            }
        if mutant:
            self.program.choose(None)
        if together:
            self.state.restore()


def agreed(outcome: Outcome, other: Outcome) -> Outcome | None:
    """The part of an outcome that another run agrees with."""
    for seen, again in zip(outcome["observed"], other["observed"]):
        seen["value"] = again["value"] = common_part(seen["value"], again["value"])
    agrees = all(outcome.get(key) == other.get(key) for key in ("ending", "observed", "thrown"))
    return outcome if agrees and all(seen["value"] for seen in outcome["observed"]) else None


@functools.cache
def event_loop() -> AbstractEventLoop:
    def start() -> AbstractEventLoop:
        import asyncio

        class Loop(asyncio.SelectorEventLoop):
            def call_later(
                self, delay: float, callback: Callable[..., object], *args: object, context: Context | None = None
            ) -> asyncio.TimerHandle:
                is_nap = sys._getframe(1).f_code.co_name == "sleep"
                if is_nap and delay > MAX_NAP_SECONDS:
                    confinement.stop("unsteady")
                return super().call_later(delay, callback, *args, context=context)

            def time(self) -> float:
                return confinement.true_time()

        return Loop()

    return confinement.unconfined(start)


def main() -> None:
    # The project's code gets streams that lead nowhere, so that it can neither read requests nor garble replies.
    requests, replies = os.fdopen(os.dup(0), encoding="utf-8"), os.fdopen(os.dup(1), "w", encoding="ascii")
    for descriptor in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)

    def send(reply: Message, surface: Surface | None = None) -> None:
        news = surface.take_news() if surface else {}
        replies.write("\x01" + json.dumps({**reply, **news}, separators=(",", ":")) + "\n")
        replies.flush()

    init = json.loads(requests.readline())
    project.root, project.folder = init["root"], init["folder"]
    sys.path[:1], sys.argv[1:] = init["paths"], []
    probes.install()
    outside.hide(init["outside"])
    confinement.confine()
    try:
        session = Session(init)
        send(session.init_reply(not init["isSpare"]), session.surface)
    except BaseException as error:
        words = f"{type(error).__name__}: {error}".replace(project.root + os.sep, "").split("\n")[0]
        send({"error": words, "refused": outside.refused_to(init["module"])})
        return
    for line in requests:
        for outcome in session.answer(json.loads(line)):
            send(outcome, session.surface)


main()
# Neither a thread of the project's nor one of its exit handlers gets a turn.
os._exit(0)
