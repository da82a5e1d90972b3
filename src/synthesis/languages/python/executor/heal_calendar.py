"""Lets code ask for the date, as long as nothing comes to depend on the answer."""

from __future__ import annotations

import datetime
from types import FrameType
from typing import Any, NoReturn

from heal_confine import Guard, stop

READINGS = ("now", "utcnow", "today")


def refuse(*_: object) -> NoReturn:
    stop("unsteady")


class Unread:
    """The present, or a fixed time from it. It can be stored and moved, and any look at it ends the case."""

    def __getattribute__(self, name: str) -> type:
        return type(self) if name == "__class__" else refuse()

    def __add__(self, other: object) -> Any:
        return self if isinstance(other, datetime.timedelta) else refuse()

    __radd__ = __sub__ = __add__
    __rsub__ = __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = refuse
    __hash__ = __str__ = __repr__ = __format__ = refuse


class UnreadMoment(Unread, datetime.datetime):
    pass


class UnreadDay(Unread, datetime.date):
    pass


def calendar(function: object) -> object:
    """The probe around the `datetime.now` of `datetime.now()`."""
    owner = getattr(function, "__self__", None)
    if not Guard.in_case or not (owner is datetime.datetime or owner is datetime.date):
        return function
    # Code written in C sees through `Unread`, so the case also gets a second run on another day.
    Guard.in_doubt = True
    day = (2031, 8, 23) if Guard.other_world else (2026, 1, 5)
    return lambda *_, **__: UnreadDay(*day) if owner is datetime.date else UnreadMoment(*day, day[2])


def watch(frame: FrameType, event: str, called: Any) -> None:
    """A profile function, for the files with no probes, because the methods of `datetime` cannot be replaced."""
    if event == "c_call" and called.__name__ in READINGS and Guard.in_case:
        Guard.verdict = Guard.verdict or "unsteady"
