// Small Python libraries of the kinds that the built-in generator has to cope with.

export const PRICE = `def discount(price, tier):
    if price < 0:
        raise ValueError("negative price (refused)")
    if tier == "gold":
        return price - price / 5
    return price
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
