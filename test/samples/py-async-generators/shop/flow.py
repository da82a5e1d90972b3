import asyncio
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
