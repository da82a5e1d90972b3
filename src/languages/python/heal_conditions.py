"""What the probes of conditions call. Its text goes into each file, as a test may have replaced `open`."""

from __future__ import annotations

import sys
from typing import Any

ENTERED, TRUTH_UNKNOWN = -1, -2
# Tests patch `os`, and seldom the module behind it.
SYSTEM = sys.modules.get("posix") or sys.modules["nt"]
OPEN, WRITE, CLOSE, FLAGS = SYSTEM.open, SYSTEM.write, SYSTEM.close, SYSTEM.O_WRONLY | SYSTEM.O_APPEND
# Their truth runs none of the project's code.
PLAIN = {type(None), bool, int, float, complex, str, bytes, bytearray, list, tuple, dict, set, frozenset, range}
PLAIN_IDS = {id(kind) for kind in PLAIN}
PLAIN_NAMES = {"collections.deque", "decimal.Decimal", "datetime.timedelta"}

# The code that runs this text names the log.
LOG: str = globals()["LOG"]
seen: set[tuple[int, int]] = set()
pending: list[bytes] = []


class Step:
    """An evaluation so far. `BOTH < left < right` keeps it on Python's stack, and skips `right` as `and` would."""

    __slots__ = ("goes_on", "path", "truth", "value")

    def __init__(self, weight: int, value: object, truth: bool | None) -> None:
        self.path = weight if truth else 0
        self.value, self.truth, self.goes_on = value, truth, False

    def __bool__(self) -> bool:
        return self.goes_on

    def __lt__(self, right: Step) -> Step:
        right.path += self.path
        return right


class Junction:
    def __init__(self, goes_on_after: bool) -> None:
        self.goes_on_after = goes_on_after

    def __lt__(self, left: Step) -> Step:
        left.goes_on = left.truth is self.goes_on_after
        if left.goes_on:
            # The original has let go of it by now, which a weak reference can tell.
            left.value = None
        return left


BOTH, EITHER = Junction(True), Junction(False)


def record(decision: int, path: int) -> None:
    """A new path is written at once, since the process may be killed."""
    if (decision, path) in seen:
        return
    pending.append(b"%d %d\n" % (decision, path))
    seen.add((decision, path))
    try:
        file = OPEN(LOG, FLAGS)
        try:
            while pending:
                WRITE(file, pending.pop())
        finally:
            CLOSE(file)
    # Another thread may have taken the last line.
    except (OSError, IndexError):
        pass


def enter(decision: int) -> int:
    record(decision, ENTERED)
    return decision


def alone(decision: int, value: object) -> bool:
    truth = True if value else False
    record(decision, 1 if truth else 0)
    return truth


def tested(weight: int, value: object) -> Step:
    return Step(weight, value, True if value else False)


def untested(weight: int, value: object) -> Step:
    return Step(weight, value, known_truth(value) if weight else None)


def known_truth(value: object) -> bool | None:
    """None where only the value's own code could tell, which the original does not run. An array's would raise."""
    for method in ("__bool__", "__len__"):
        for kind in type(value).__mro__:
            if method in kind.__dict__:
                is_plain = id(kind) in PLAIN_IDS or f"{kind.__module__}.{kind.__name__}" in PLAIN_NAMES
                return bool(value) if is_plain else None
    return True


def negated(step: Step) -> Step:
    step.value = step.truth = not step.truth
    return step


def note(decision: int, step: Step) -> Step:
    record(decision, TRUTH_UNKNOWN if step.truth is None else step.path)
    step.path = 0
    return step


def result(step: Step) -> Any:
    return step.value


def outcome(step: Step) -> bool | None:
    return step.truth


# A module is passed over by whatever copies, inspects or collects another's names.
probes = type(sys)("heal_conditions")
for name in ("BOTH", "EITHER", "enter", "alone", "tested", "untested", "negated", "note", "result", "outcome"):
    setattr(probes, name, globals()[name])
sys.__dict__.setdefault("_heal_conditions", probes)
