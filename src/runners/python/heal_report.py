"""What the Python runners share: their orders, the events of run-event.ts, and the description of an error."""

from __future__ import annotations

import json
import os
import re
import sys
import traceback
from types import FrameType
from typing import Any, Callable, TextIO

ORDERS: dict[str, Any] = {}
EVENTS: list[TextIO] = []
IS_RECORDING = "HEAL_TEST" in os.environ
LITERAL_FIRST = re.compile(
    r"""(assert |assert\w+\()\s*(-?[\d.]+|"[^"]*"|'[^']*'|True|False|None)\s*(==|,)\s*[A-Za-z_]"""
)


def take_orders(file: str) -> None:
    ORDERS.clear()
    with open(file, encoding="utf-8") as source:
        ORDERS.update(json.load(source))
    EVENTS.append(open(ORDERS["events"], "a", encoding="utf-8"))


# Taken out of the environment, so that a runner which a test starts does not report to the same file.
take_orders(os.environ.pop("HEAL_ORDERS"))


def emit(kind: str, dumps: Callable[[Any], str] = json.dumps, **fields: Any) -> None:
    EVENTS[-1].write(dumps({"kind": kind, **fields}) + "\n")
    EVENTS[-1].flush()


def announce(file: str = "", name: str = "", **_: object) -> None:
    """Tells heal_switch.py, here and in the programs that a test starts, what is running."""
    if IS_RECORDING:
        vars(sys)["_heal_test"] = os.environ["HEAL_TEST"] = file + "\t" + re.sub(r"[\s\0]", " ", name)


def safe_repr(value: object) -> str:
    try:
        return repr(value)
    except Exception:
        return object.__repr__(value)


def describe(error: BaseException, assertion: bool = False, compared: tuple[str, str] | None = None) -> dict[str, Any]:
    """`compared` holds the operands of the last `assert`, where the runner has seen them."""
    frames = list(traceback.walk_tb(error.__traceback__))[::-1]
    places = [{"file": frame.f_code.co_filename, "line": line} for frame, line in frames]
    if isinstance(error, SyntaxError) and error.filename:
        places.insert(0, {"file": error.filename, "line": error.lineno or 1})
    # Django's refusal of a query in a SimpleTestCase is no check of the test's.
    assertion = assertion and type(error).__name__ != "DatabaseOperationForbidden"
    described = {
        "type": type(error).__name__,
        "message": "".join(traceback.format_exception_only(type(error), error)),
        "frames": places,
        "assertion": assertion,
    }
    return {**described, **(values_of(error, frames, compared) if assertion else {})}


def compared_by_unittest(frames: list[tuple[FrameType, int]]) -> tuple[str, str] | None:
    for frame, _ in frames:
        if frame.f_globals.get("__unittest") and frame.f_code.co_name in ("assertEqual", "assertAlmostEqual"):
            return safe_repr(frame.f_locals["first"]), safe_repr(frame.f_locals["second"])
    return None


def values_of(
    error: BaseException, frames: list[tuple[FrameType, int]], compared: tuple[str, str] | None
) -> dict[str, str]:
    lines = [entry.line or "" for entry in traceback.extract_tb(error.__traceback__)]
    pair = compared_by_unittest(frames) or (compared if lines and lines[-1].startswith("assert") else None)
    if not pair:
        return {}
    actual, expected = pair[::-1] if any(map(LITERAL_FIRST.search, lines)) else pair
    return {"actual": actual, "expected": expected}
