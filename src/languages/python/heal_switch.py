"""The switch that a file with all its mutants reads. mutations/schemata.ts describes the two files that it uses."""

from __future__ import annotations

import builtins
import os
import sys
from os import O_APPEND, O_CREAT, O_RDONLY, O_WRONLY, close, environ, read, write
from os import open as open_file
from time import process_time
from typing import Any

terms: dict[str, Any] = globals()["TERMS"]


def note(line: str) -> None:
    file = open_file(terms["log"], O_WRONLY | O_APPEND | O_CREAT)
    write(file, f"{line}\n".encode("utf-8", "replace"))
    close(file)


class Recorder:
    """Stands for the chosen mutant's number, and so hears of each site that asks for it."""

    def __init__(self) -> None:
        self.seen: set[int] = set()
        # A program that a test starts has only the variable.
        self.test = environ.get("HEAL_TEST", "")

    def __eq__(self, number: Any) -> bool:
        test = sys.__dict__.get("_heal_test", self.test)
        if test is not self.test:
            self.test, self.seen = test, set()
        site = number // terms["perSite"]
        if site not in self.seen:
            self.seen.add(site)
            note(f"{site}\t{test}")
        return False


class Endless(BaseException):
    """It gets past `except Exception`."""


class Turns:
    def __init__(self, number: int, limit_ms: int) -> None:
        self.number, self.limit = number, limit_ms / 1000
        self.count, self.started = 0, 0.0

    def take(self) -> bool:
        self.count += 1
        if self.count == 1:
            note(str(self.number))
            self.started = process_time()
        elif self.count % terms["turnsPerLook"] == 0 and process_time() - self.started > self.limit:
            note("endless")
            raise Endless
        return True


def read_choice() -> None:
    file = open_file(terms["choice"], O_RDONLY)
    number, limit_ms = map(int, read(file, 64).split())
    close(file)
    vars(builtins).update(_heal_mutant=Recorder() if number < 0 else number, _heal_turn=Turns(number, limit_ms).take)


read_choice()
# A host that has the code loaded forks for each mutant.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=read_choice)
