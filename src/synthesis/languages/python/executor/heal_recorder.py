"""Runs inside the project's own test runner, and records what each candidate does. See amplify/recording.ts."""

from __future__ import annotations

import builtins
import contextlib
import json
import os
import re
import shlex
import signal
import sys
import tempfile
import threading
import time
import types
from collections.abc import Iterator
from typing import Any

import heal_probes as probes
import heal_project as project
from heal_failures import described, entries_of, is_raise_statement
from heal_lookout import Lookout
from heal_model import Message
from heal_program import Build

LOOPBACK = re.compile(r"localhost|127\.[\d.]+|::1?|0\.0\.0\.0|")
CRASHES = (TypeError, AttributeError, NameError, IndexError, AssertionError)
WRITING = os.O_WRONLY | os.O_RDWR
# By each event that changes a file, the place of the folder's descriptor among its arguments.
CHANGES = {"os.remove": 1, "os.rmdir": 1, "os.rename": 2, "os.mkdir": 2, "os.chmod": 2, "shutil.rmtree": 1}
AT_TOP = ((), (None,), (-1,))
TEMPORARY = os.path.join(os.path.realpath(tempfile.gettempdir()), "")
SHORT_MESSAGE = 60
# A test may patch these.
now, open_file, set_handler = time.monotonic, open, signal.signal


class Stop(BaseException):
    """Ends a candidate. The code may swallow it, so the reason is kept apart."""


class Recorder:
    build: Build | None = None
    log = ""
    first_start: float | None = None
    spent_ms = 0
    running: Run | None = None


def instrumented(path: str, written: str) -> types.CodeType:
    """The target's module is a single line that runs this in its place."""
    settings = json.loads(written)
    project.root = os.path.abspath(path)[: -len(settings["file"]) - 1]
    Recorder.build, Recorder.log = Build(path, settings["text"], settings["mutants"]), settings["log"]
    write({"file": Recorder.build.tracer.conditions})
    return Recorder.build.code


def write(line: Message) -> None:
    with open_file(Recorder.log, "a", encoding="ascii") as log:
        log.write(json.dumps(line) + "\n")


def program_in(given: Any) -> str:
    """A program with its first word, since `pip install` is another thing than `pip list`."""
    line = given if isinstance(given, (str, bytes)) else shlex.join(map(os.fsdecode, given))
    program, word, *_ = [*re.sub(r"^\S*sh -c '?", "", os.fsdecode(line)).split(), "", ""]
    return f"program {os.path.basename(program)} {word if re.fullmatch('[a-z-]+', word) else ''}"


def destination_of(event: str, args: tuple[Any, ...]) -> str | None:
    if event in ("subprocess.Popen", "os.system"):
        return program_in(args[1] if event == "subprocess.Popen" else args[0])
    if event in ("socket.connect", "socket.getaddrinfo"):
        address = args[1] if event == "socket.connect" else args
        host = str(address[0] or "") if isinstance(address, tuple) else ""
        return f"host {'loopback' if LOOPBACK.fullmatch(host) else host}"
    if (event == "open" and args[2] & WRITING) or (event in CHANGES and args[CHANGES[event] :][:1] in AT_TOP):
        return "file" if is_lasting(args[0]) else None
    if event == "sqlite3.connect":
        return "file" if args[0] and "memory" not in str(args[0]) and is_lasting(args[0]) else None
    return "program kill" if event in ("os.kill", "os.killpg", "os.fork") else None


def is_lasting(path: Any) -> bool:
    """Whether the finished test would leave its mark there, in the user's project or home."""
    if isinstance(path, int):
        return False
    place = os.path.abspath(os.fsdecode(path))
    if place == Recorder.log or "__pycache__" in place or place.startswith("/dev/"):
        return False
    is_in_project = Recorder.build is not None and place.startswith(os.path.join(project.root, ""))
    return is_in_project or not os.path.join(place, "").startswith(TEMPORARY)


def audit(event: str, args: tuple[Any, ...]) -> None:
    """An edit can get past a test's stubs. A candidate may reach only what its seed did."""
    run = Recorder.running
    what = run and destination_of(event, args)
    if run and what:
        run.recording["reached"] = list({*run.recording["reached"], what})
        if what not in run.orders.get("allowed", [what]):
            run.stop("blocked")


def near(site: int, result: bool | None = None) -> None:
    """A crash that the target catches looks like behaviour from outside."""
    probes.near(site, result)
    error, run = sys.exc_info()[1], Recorder.running
    if run and result and isinstance(error, CRASHES) and not is_meant(error):
        run.spoiled = run.spoiled or "crashed"


def is_meant(error: BaseException) -> bool:
    """The project raised it, or a stub did as the test told it to."""
    last = list(entries_of(error))[-1]
    is_raised = is_raise_statement(last) and not isinstance(error, AssertionError)
    return is_raised or isinstance(error, SystemExit) or is_from_stub(error)


def is_from_stub(error: BaseException) -> bool:
    last = list(entries_of(error))[-1]
    return last.tb_frame.f_globals.get("__name__") == "unittest.mock" and is_effect(error, last.tb_frame.f_locals)


def is_effect(error: BaseException, scope: dict[str, object]) -> bool:
    return any(scope.get(name) in (error, type(error)) for name in ("effect", "result"))


class Run:
    """What a candidate's own code calls."""

    def __init__(self, orders: Message) -> None:
        self.orders = orders
        self.recording: Message = {"id": orders["id"], "ending": "broken", "traces": [], "sightings": [], "reached": []}
        self.lookout = Lookout(orders["phrases"], self.recording["sightings"]) if "allowed" in orders else None
        self.current: int | None = None
        self.spoiled: str | None = None
        self.result: object = None
        self.is_passed_over = False

    def stop(self, reason: str) -> None:
        self.spoiled = reason
        raise Stop

    def step(self, index: int | None) -> None:
        if self.is_passed_over and index is not None:
            raise Stop
        if self.current is not None and probes.ran and Recorder.build:
            lines = sorted({line for at in list(probes.ran) for line in Recorder.build.tracer.lines[at]})
            evaluations = [each for some in list(probes.evaluations.values()) for each in some]
            trace = {"step": self.current, "lines": lines, "evaluations": evaluations, "sought": list(probes.sought)}
            self.recording["traces"].append(trace)
        probes.reset()
        self.current = index

    def before(self, index: int, scope: dict[str, object], module: dict[str, object]) -> None:
        if self.lookout and not self.is_passed_over:
            self.lookout.before(scope, module)
        self.step(index)
        if Recorder.build and "mutant" in self.orders:
            Recorder.build.choose(self.orders["mutant"], afresh=True)

    @contextlib.contextmanager
    def acting(self) -> Iterator[None]:
        self.recording["ending"] = "returned"
        threads = set(threading.enumerate())
        try:
            yield
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            self.recording["ending"] = "threw" if is_meant(error) else "crashed"
            self.recording["thrown"] = described(
                error, True, not is_from_stub(error) or len(str(error)) < SHORT_MESSAGE
            )
        finally:
            self.step(None)
            # What a thread does after the act must not count for the next candidate.
            for thread in set(threading.enumerate()) - threads:
                if not thread.daemon and thread.is_alive():
                    thread.join(0.05)
            if Recorder.build and "mutant" in self.orders:
                Recorder.build.choose(None)

    def acted(self, result: object) -> object:
        self.result = result
        return result

    def after(self, name: str) -> None:
        if self.lookout and self.recording["ending"] == "returned":
            self.lookout.at_result(name, self.result)
        if self.lookout:
            self.lookout.after()

    def see(self, expression: str, value: object) -> None:
        if self.lookout:
            self.lookout.at("read", expression, value)

    def quietly(self) -> contextlib.suppress:
        return contextlib.suppress(Exception, SystemExit, KeyboardInterrupt)


@contextlib.contextmanager
def limited(run: Run) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread() or not hasattr(signal, "setitimer"):
        yield
        return
    # The code under test may take over signals for good.
    handlers = {number: signal.getsignal(number) for number in (signal.SIGALRM, signal.SIGTERM, signal.SIGINT)}
    set_handler(signal.SIGALRM, lambda *_: run.stop("lost"))
    signal.setitimer(signal.ITIMER_REAL, run.orders["limitMs"] / 1000, 0.5)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        for number, handler in handlers.items():
            set_handler(number, handler or signal.SIG_DFL)


@contextlib.contextmanager
def candidate(written: str) -> Iterator[Run]:
    run, start = Run(json.loads(written)), now()
    Recorder.log = run.orders["log"]
    Recorder.first_start = Recorder.first_start or start
    is_late = (start - Recorder.first_start) * 1000 > run.orders["wallMs"]
    run.is_passed_over = is_late or Recorder.spent_ms > run.orders["batchMs"]
    if not run.is_passed_over:
        write({"started": run.orders["id"]})
    Recorder.running = run
    with contextlib.suppress(BaseException), limited(run):
        yield run
    Recorder.running = None
    run.step(None)
    if not run.is_passed_over:
        ending, ms = run.spoiled or run.recording["ending"], round((now() - start) * 1000)
        Recorder.spent_ms += ms
        write({**run.recording, "ending": ending, "ms": ms})


probes.install()
setattr(builtins, "_heal_near", near)
sys.addaudithook(audit)
