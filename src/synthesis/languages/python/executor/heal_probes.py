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
# As in harness/protocol.ts.
MAX_EVALUATIONS = 4
MAX_OPERAND = 240
MAX_SOUGHT = 16
MAX_PATTERN = 2000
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
# The methods that look for something in a text. Those of `str` come with the pattern for their argument.
SEARCHES = {
    **dict.fromkeys(["match", "search", "fullmatch", "finditer", "findall"], "{}"),
    **dict.fromkeys(["split", "rsplit", "partition", "rpartition", "find", "index"], "{}.+"),
    **{"startswith": "^{}", "endswith": "{}$"},
}

ran: set[int] = set()
# By the condition's site and its result.
evaluations: dict[tuple[int, bool | None], list[list[object]]] = {}
sought: dict[tuple[str, str], None] = {}
turns = 0


def reset() -> None:
    global turns
    turns = 0
    ran.clear()
    evaluations.clear()
    sought.clear()


def unrecorded(action: Callable[..., T], *args: object) -> T:
    """For heal's own looks at an object, which run the project's code too."""
    before = set(ran), dict(evaluations)
    try:
        return action(*args)
    finally:
        ran.intersection_update(before[0])
        evaluations.clear()
        evaluations.update(before[1])


def turn() -> None:
    global turns
    turns += 1
    if turns > MAX_TURNS and Guard.in_case:
        stop("lost")


def near(site: int, result: bool | None = None, *comparison: object) -> None:
    """With no result, the code only came by an `except` or a `case`."""
    kept = evaluations.get((site, result), [])[: MAX_EVALUATIONS - 1] if comparison else []
    evaluations[site, result] = [*kept, [site, result, *comparison]]


def truth(site: int, value: object) -> bool:
    is_true = bool(value)
    near(site, is_true)
    return is_true


def is_operand(value: Any) -> bool:
    return len(value) < MAX_OPERAND if type(value) is str else type(value) in (int, float) and abs(value) < 1e15


def compare(site: int, name: str, left: Any, right: Any) -> object:
    result = OPERATORS[name](left, right)
    if type(result) is not bool:
        return result
    operands = [left, right]
    if name.endswith("In"):
        if type(left) is str:
            note_sought(right, re.escape(left) + ".*")
        is_collection = type(right) in (list, tuple, dict, set, frozenset)
        operands[1:] = itertools.islice(right, 6) if is_collection else [None]
    sort = "order" if name[0] in "LG" else "equality"
    near(site, result, *([sort, *operands] if all(map(is_operand, operands)) else []))
    return result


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
