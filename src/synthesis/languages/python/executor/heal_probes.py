"""What instrumented code calls. The probes are builtins, so that the module's own names stay as they are."""

from __future__ import annotations

import builtins
import itertools
import operator
import re
from collections.abc import Callable
from typing import Any

from heal_calendar import calendar
from heal_confine import Guard, stop
from heal_model import T

# Counted and not timed, so that a search repeats on any machine.
MAX_TURNS = 5000
MAX_COMPARED = 24
MAX_SOUGHT = 16
MAX_PATTERN = 2000
# In a long loop, distances cost far more than the code itself and say nothing new.
MAX_MEASURED = 60
OPERATORS: dict[str, Callable[[Any, Any], object]] = {
    "Eq": operator.eq,
    "NotEq": operator.ne,
    "Lt": operator.lt,
    "LtE": operator.le,
    "Gt": operator.gt,
    "GtE": operator.ge,
    "Is": operator.is_,
    "IsNot": operator.is_not,
    "In": lambda item, container: item in container,
    "NotIn": lambda item, container: item not in container,
}
NUMBERS = (int, float)
SCALARS = (int, float, str)
# The methods that look for something in a text. Those of `str` come with the pattern for their argument.
SEARCHES = {
    **dict.fromkeys(["match", "search", "fullmatch", "finditer", "findall"], "{}"),
    **dict.fromkeys(["split", "rsplit", "partition", "rpartition", "find", "index"], "{}.+"),
    **{"startswith": "^{}", "endswith": "{}$"},
}

ran: set[int] = set()
approaches: dict[int, float] = {}
compared: list[tuple[object, object]] = []
sought: dict[tuple[str, str], None] = {}
turns = measured = 0


def reset() -> None:
    global turns, measured
    turns = measured = 0
    ran.clear()
    approaches.clear()
    compared.clear()
    sought.clear()


def unrecorded(action: Callable[..., T], *args: object) -> T:
    """For heal's own looks at an object, which run the project's code too."""
    before = set(ran), dict(approaches), len(compared)
    try:
        return action(*args)
    finally:
        ran.intersection_update(before[0])
        approaches.clear()
        approaches.update(before[1])
        del compared[before[2] :]


def turn() -> None:
    global turns
    turns += 1
    if turns > MAX_TURNS and Guard.in_case:
        stop("lost")


def near(branch: int, distance: float) -> None:
    if distance < approaches.get(branch, 1e18):
        approaches[branch] = distance


def truth(branch: int, value: object, distance: float = 1) -> bool:
    """A condition has three branches in a row: true, false, and its boundary."""
    is_true = bool(value)
    approaches[branch + (not is_true)] = 0
    near(branch + is_true, distance)
    return is_true


def note_unequal(seen: object, wanted: object) -> None:
    if len(compared) < MAX_COMPARED and type(wanted) in SCALARS and seen != wanted and (seen, wanted) not in compared:
        compared.append((seen, wanted))


def compare(branch: int, name: str, left: object, right: object) -> object:
    global measured
    result = OPERATORS[name](left, right)
    if type(result) is not bool:
        return result
    if measured >= MAX_MEASURED and branch in approaches:
        approaches[branch + (not result)] = 0
        return result
    measured += 1
    truth(branch, result, distance_of(branch, name, left, right))
    return result


def distance_of(branch: int, name: str, left: Any, right: Any) -> float:
    """How far a comparison was from going the other way. It also notes the values that are worth a try."""
    if all(type(side) in NUMBERS and abs(side) < 1e15 for side in (left, right)):
        gap = abs(left - right)
        if name[0] in "LG":
            near(branch + 2, gap)
        note_unequal(left, right)
        return gap or 1
    if type(left) is type(right) is str and name.endswith("Eq"):
        note_unequal(left, right)
        return abs(len(left) - len(right)) + sum(map(operator.ne, left[:40], right)) or 1
    if type(left) is type(right) is str and name.endswith("In"):
        note_sought(right, re.escape(left) + ".*")
    if name.endswith("In") and type(left) in SCALARS and type(right) in (list, tuple, dict, set, frozenset):
        for item in itertools.islice(right, 6):
            note_unequal(left, item)
    return 1


def note_sought(text: object, pattern: object) -> None:
    source = pattern.pattern if isinstance(pattern, re.Pattern) else pattern
    if type(text) is str and type(source) is str and len(sought) < MAX_SOUGHT and len(text + source) < MAX_PATTERN:
        sought[text, source] = None


def seeking(method: Callable[..., Any]) -> Callable[..., Any]:
    """The probe around the `text.split` of `text.split(":")`. It also sees patterns built at run time."""
    owner = getattr(method, "__self__", None)
    is_of_re = getattr(method, "__module__", None) == "re"
    if not (type(owner) in (str, re.Pattern) or is_of_re):
        return method

    def seek(*args: Any, **named: Any) -> Any:
        first, second = (*args, None, None)[:2]
        if type(owner) is not str:
            note_sought(*((second, first) if is_of_re else (first, owner)))
        else:
            for part in first if type(first) is tuple else [first]:
                note_sought(owner, type(part) is str and SEARCHES[method.__name__].format(re.escape(part)))
        return method(*args, **named)

    return seek


def of_this_machine(value: T) -> T:
    return stop("unsteady") if Guard.in_case else value


def in_some_order(items: Any) -> object:
    """A set has no order that a test may rely on, so a second run gets it backwards."""
    if type(items) in (set, frozenset) and len(items) > 1:
        Guard.in_doubt = True
        if Guard.other_world:
            return list(items)[::-1]
    return items


def install() -> None:
    setattr(builtins, "_heal_ran", ran.add)
    for probe in (turn, near, truth, compare, in_some_order, calendar, seeking, of_this_machine):
        setattr(builtins, f"_heal_{probe.__name__}", probe)
