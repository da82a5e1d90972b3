import sys
from datetime import datetime
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    Amount = int | float


def shout(word):
    return "".join(letter.upper() for letter in word)


def repeat(thing, times):
    """
    Args:
        thing (str): What to say.
        times (int): How often.
    """
    return thing * times


def configure(**options):
    if options:
        raise TypeError("no options are known")
    return 1


def unready():
    return [][0]


def show(value: int, format: str = "{}") -> str:
    return (format + "{1}" * (format == "wide")).format(value)


def tip(bill: "Amount"):
    return bill + 6


def factor(unit: str) -> int:
    return {"kilo": 1000}[unit]


def complain(count: int) -> None:
    print(count, "problems", file=sys.stderr)


class Ticket:
    def __init__(self, hours: int):
        assert hours != 7
        self.opened = datetime.now()
        self.minutes = hours * 60

    def __lt__(self, other):
        if not isinstance(other, Ticket):
            return NotImplemented
        return self.minutes < other.minutes

    def is_stale(self) -> bool:
        return self.opened.weekday() == 3


Slip = Ticket
