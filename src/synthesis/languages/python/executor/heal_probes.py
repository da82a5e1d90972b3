"""What instrumented code calls. The probes are builtins, so that the module's own names stay as they are."""

import builtins
import itertools
import operator

from heal_calendar import calendar
from heal_confine import Guard, stop

# Counted and not timed, so that a search repeats on any machine.
MAX_TURNS = 5000
MAX_COMPARED = 12
# In a long loop, distances cost far more than the code itself and say nothing new.
MAX_MEASURED = 60
OPERATORS = {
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

ran = set()
approaches = {}
compared = []
turns = measured = 0


def reset():
    global turns, measured
    turns = measured = 0
    ran.clear()
    approaches.clear()
    compared.clear()


def unrecorded(action, *args):
    """For heal's own looks at an object, which run the project's code too."""
    before = set(ran), dict(approaches), len(compared)
    try:
        return action(*args)
    finally:
        ran.intersection_update(before[0])
        approaches.clear()
        approaches.update(before[1])
        del compared[before[2] :]


def turn():
    global turns
    turns += 1
    if turns > MAX_TURNS and Guard.in_case:
        stop("lost")


def near(branch, distance):
    if distance < approaches.get(branch, 1e18):
        approaches[branch] = distance


def truth(branch, value, distance=1):
    """A condition has three branches in a row: true, false, and its boundary."""
    is_true = bool(value)
    approaches[branch + (not is_true)] = 0
    near(branch + is_true, distance)
    return is_true


def note_unequal(seen, wanted):
    if len(compared) < MAX_COMPARED and type(wanted) in SCALARS and seen != wanted and (seen, wanted) not in compared:
        compared.append((seen, wanted))


def compare(branch, name, left, right):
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


def distance_of(branch, name, left, right):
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
    if name.endswith("In") and type(left) in SCALARS and type(right) in (list, tuple, dict, set, frozenset):
        for item in itertools.islice(right, 4):
            note_unequal(left, item)
    return 1


def of_this_machine(value):
    return stop("unsteady") if Guard.in_case else value


def in_some_order(items):
    """A set has no order that a test may rely on, so a second run gets it backwards."""
    if type(items) in (set, frozenset) and len(items) > 1:
        Guard.in_doubt = True
        if Guard.other_world:
            return list(items)[::-1]
    return items


def install():
    builtins._heal_ran = ran.add
    for probe in (turn, near, truth, compare, in_some_order, calendar, of_this_machine):
        setattr(builtins, f"_heal_{probe.__name__}", probe)
