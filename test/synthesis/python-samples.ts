// Small Python libraries of the kinds that the built-in generator has to cope with.

export const PRICE = `def discount(price, tier):
    if price < 0:
        raise ValueError("negative price (refused)")
    if tier == "gold":
        return price - price / 5
    return price
`;

export const CART = `from __future__ import annotations

import enum
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable


class Speed(enum.Enum):
    POST = 1
    COURIER = 2


class Full(Exception):
    def __init__(self, limit: int):
        super().__init__("the cart is full")
        self.spare = limit - 1


@dataclass
class Item:
    sku: str
    price: int


class Cart:
    def __init__(self, limit: int = 3):
        self._items = {}
        self.__limit = limit

    def add(self, item: Item) -> None:
        if len(self._items) >= self.__limit:
            raise Full(self.__limit)
        self._items[item.sku] = item

    def each(self, visit: Callable[[str], None]) -> None:
        for sku in self._items:
            visit(sku)

    def shipping(self, speed: Speed, *, insured: bool = False, gift: bool = False) -> int:
        fee = 15 if speed is Speed.COURIER else 4
        return fee + 2 if gift else fee

    @property
    def total(self) -> int:
        return self._rounded(sum(item.price for item in self._items.values()))

    def _rounded(self, amount):
        return amount - 7 if amount > 100 else amount

    def __contains__(self, sku: str):
        return sku in self._items
`;

export const FLOW = `import asyncio
import warnings
from contextlib import contextmanager


def naturals(start: int):
    while True:
        yield start
        start += 1


async def total(prices: list[int]) -> int:
    await asyncio.sleep(0)
    return sum(prices)


async def countdown(count: int):
    for number in range(count, 0, -1):
        yield number


@contextmanager
def shouting(text: str):
    yield text.upper()


def scaled(factor: int):
    def scale(value: int):
        return value * factor

    return scale


def greet(name: str) -> str:
    warnings.warn("use hello", DeprecationWarning)
    return "hi " + name


def announce(name: str) -> None:
    print("now serving", name)


def unlock(code: int) -> str:
    if code * 3 + 1 == 2170:
        return "open"
    return "shut"


def third(amount: float) -> float:
    return amount / 7
`;

export const DOCUMENTED = `def mean(values: list[float]) -> float:
    """
    >>> mean([1, 2, 6])
    3.0
    """
    return sum(values) / len(values)


def double(n):
    """
    >>> double(2)
    5
    """
    return n * 2


def pairs(items):
    """
    >>> sorted(pairs([2, 1]))
    [(1, 1), (2, 2)]
    >>> list(pairs((2, 1)))
    [(2, 2), (1, 1)]
    >>> pairs(unknown)
    []
    >>> pairs([1])  # doctest: +SKIP
    []
    """
    return tuple((item, item) for item in items)


def parse(text: str) -> int:
    return int(text) + 1
`;

export const LOOSE = `import sys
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
`;

export const UNRULY = `import os
import platform
import random
import sys
import time
from datetime import date

_ids = []


def spin(n: int) -> int:
    while n == 7:
        try:
            n += 0
        except BaseException:
            pass
    return n + 1


def hoard(n: int) -> int:
    if n == 7:
        return len(bytearray(1 << 33))
    return n + 1


def leave(n: int) -> int:
    if n == 7:
        sys.exit(1)
    if n == 8:
        os._exit(1)
    return n + 1


def age(year: int) -> int:
    return date.today().year - year


def epoch(n: int) -> int:
    return int(time.time()) // 10**7 + n


def coin(n: int) -> int:
    return random.choice([n, n + 1])


def editor(name: str) -> str:
    return os.environ.get("EDITOR", name)


def register(name: str) -> int:
    _ids.append(name)
    return len(_ids)


def letters(n: int) -> str:
    return "".join({"a", "b", "c"}) + str(n)


def system(n: int) -> str:
    return platform.system() + str(n)


def separator(n: int) -> str:
    return ("/" if sys.platform != "win32" else ":") + str(n)


def minor(n: int) -> int:
    return sys.version_info[1] + n


def caller(n: int) -> str:
    return sys._getframe(1).f_code.co_name + str(n)


def digest(n: int) -> int:
    return hash("salt") % 10**6 + n
`;
