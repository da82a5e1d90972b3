import os
import random
from datetime import date

_names = []


def first_line(path: str) -> str:
    with open(path) as file:
        return file.readline()


def age(year: int) -> int:
    return date.today().year - year


def coin(sides: list[str]) -> str:
    return random.choice(sides)


def editor(fallback: str) -> str:
    return os.environ.get("EDITOR", fallback)


def register(name: str) -> int:
    _names.append(name)
    return len(_names)
