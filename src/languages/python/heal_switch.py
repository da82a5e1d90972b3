"""The switch that a file with all its mutants reads. mutations/schemata.ts describes the two files that it uses."""

from __future__ import annotations

import builtins
import sys
from os import O_APPEND, O_CREAT, O_RDONLY, O_WRONLY, close, environ, read, write
from os import open as open_file
from time import process_time
from types import FrameType, ModuleType
from typing import Any

terms: dict[str, Any] = globals()["TERMS"]


def note(line: str) -> None:
    file = open_file(terms["log"], O_WRONLY | O_APPEND | O_CREAT)
    write(file, f"{line}\n".encode("utf-8", "replace"))
    close(file)


def loading_file() -> str | None:
    """The innermost file that is being imported."""
    frame: FrameType | None = sys._getframe()
    while frame:
        code = frame.f_code
        if code.co_name == "<module>" and code.co_filename[0] != "<" and frame.f_globals.get("__name__") != "__main__":
            return code.co_filename
        frame = frame.f_back
    return None


class Recorder:
    """Stands for the chosen mutant's number, and so hears of each site that asks for it."""

    def __init__(self) -> None:
        self.seen: set[tuple[int, str | None]] = set()
        # A program that a test starts has only the variable, and loads all anew.
        self.test = environ.get("HEAL_TEST", "")
        self.is_child = bool(self.test.strip()) and "_heal_test" not in vars(sys)

    def __eq__(self, number: Any) -> bool:
        test = vars(sys).get("_heal_test", self.test)
        if test is not self.test:
            self.test, self.seen = test, set()
        site = number // terms["perSite"]
        if len(test) > 1 and (site, None) in self.seen:
            return False
        loading = None if self.is_child else loading_file()
        if (site, loading) not in self.seen:
            self.seen.add((site, loading))
            note(f"{site}\t{loading}\t{terms['atLoad']}" if loading else f"{site}\t{test}")
        return False


class Endless(BaseException):
    """It gets past `except Exception`."""


class Turns:
    def __init__(self, number: int, limit_ms: int) -> None:
        self.number, self.limit = number, limit_ms / 1000
        self.count, self.started, self.is_noted = 0, 0.0, False

    def take(self) -> bool:
        if not self.is_noted:
            self.is_noted = True
            note(str(self.number))
        return self.loop()

    def loop(self) -> bool:
        self.count += 1
        if self.count % terms["turnsPerLook"] == 0 and self.is_noted:
            self.started = self.started or process_time()
            if process_time() - self.started > self.limit:
                note("endless")
                raise Endless
        return True


def read_choice() -> tuple[Turns, str]:
    file = open_file(terms["choice"], O_RDONLY)
    number, limit_ms, replay = read(file, 1 << 24).decode().split(" ", 2)
    close(file)
    turns = Turns(int(number), int(limit_ms))
    vars(builtins).update(
        _heal_mutant=Recorder() if turns.number < 0 else turns.number, _heal_turn=turns.take, _heal_loop=turns.loop
    )
    return turns, replay


def choose_anew() -> None:
    turns, replay = read_choice()
    path, _, code = replay.partition("\n")
    run_again(path, code, turns)


def run_again(path: str, code: str, turns: Turns) -> None:
    """If that fails, the mutant is not seen to run, and heal tries it in another way."""
    for module in list(sys.modules.values()) if path else []:
        if type(module) is ModuleType and vars(module).get("__file__") == path:
            exec(compile(code, path, "exec"), vars(module))
            turns.take()


def announce(path: str) -> None:
    if isinstance(vars(builtins)["_heal_mutant"], Recorder):
        note(f"0\t{path}")


read_choice()
vars(builtins)["_heal_loaded"] = announce
# For a host that has the code loaded, and forks for each mutant.
vars(builtins)["_heal_choose_anew"] = choose_anew
