"""Keeps the project's code from files, processes and the network, and notices what would make a test unsteady.

This guards against accidents. It is no security boundary.
"""

from __future__ import annotations

import io
import locale
import os
import platform
import random
import re
import signal
import sys
import sysconfig
import time
from collections.abc import Callable, Iterable
from types import FrameType
from typing import Any, NoReturn

from heal_model import T

if sys.platform != "win32":
    import resource

CPU_SECONDS = 0.3
WAIT_SECONDS = 2.5
LOAD_SECONDS = 90
LOAD_BYTES = 4 << 30
CASE_BYTES = 256 << 20
WRITING = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC
NEVER = tuple(
    """os.chflags os.chmod os.chown os.exec os.fork os.kill os.link os.mkdir os.posix_spawn os.remove os.rename os.rmdir
    os.setxattr os.spawn os.startfile os.symlink os.system os.truncate os.utime pty. shutil. signal.pthread_kill
    socket.bind socket.connect socket.getaddrinfo socket.gethostby socket.getnameinfo socket.send socket.sethostname
    subprocess. syslog. tempfile. webbrowser. winreg.Create winreg.Delete winreg.Set _winapi.Create""".split()
)
NOT_IN_A_CASE = tuple(
    """open _thread.start builtins.breakpoint builtins.input ctypes.
    fcntl. glob. mmap. os. pdb. resource. socket.""".split()
)
ON_FILES = ("open", "os.mkdir", "os.remove", "os.rename", "os.rmdir", "os.listdir", "os.scandir", "os.walk", "shutil.")
# These raise no audit event.
UNAUDITED = "access close closerange dup dup2 fstat ftruncate getcwd lstat pipe read readlink stat umask write".split()
UNAUDITED_AND_NEVER = "mkfifo mknod setuid setgid".split()
# They read files and variables on their own account.
READERS = ("importlib._bootstrap", "_frozen_importlib", "zipimport", "linecache", "gettext", "zoneinfo", "_strptime")
SURROUNDINGS = "getpid getppid getuid getlogin cpu_count urandom uname get_terminal_size".split()
MACHINE = re.compile(r"python_\w+|\w+_ver|architecture|machine|node|platform|processor|release|system|uname|version")
CLOCKS = "time monotonic perf_counter process_time".split()
YEARS_LATER = 123_456_789
true_time = time.monotonic


class Stop(BaseException):
    """Ends a case. The code may swallow it, so the verdict is kept apart."""


class Guard:
    in_case = False
    verdict: str | None = None
    # Whether the case met something that may differ in another run, and whether this run makes it differ.
    in_doubt = False
    other_world = False
    waited = False
    # What the case's setting gives it.
    folder: str | None = None
    variables: dict[str, str | None] = {}


def stop(verdict: str) -> NoReturn:
    Guard.verdict = Guard.verdict or verdict
    raise Stop


def is_excused() -> bool:
    frame: FrameType | None = sys._getframe(2)
    while frame:
        if str(frame.f_globals.get("__name__")).startswith(READERS):
            return True
        frame = frame.f_back
    return False


def refuse(what: str) -> NoReturn:
    if Guard.in_case:
        stop("blocked")
    raise PermissionError(f"{what} is not allowed")


def stays_in_folder(args: tuple[Any, ...]) -> bool:
    """Whether the paths among a call's arguments all lie in the setting's folder."""
    paths = [os.fsdecode(arg) for arg in args if isinstance(arg, (str, bytes, os.PathLike))]
    is_inside = (os.path.normpath(path + "/x").startswith(f"{Guard.folder}/") for path in paths)
    return Guard.folder is not None and bool(paths) and all(is_inside)


def audit(event: str, args: tuple[Any, ...]) -> None:
    # heal itself empties the folder between cases, through descriptors.
    if Guard.folder and event.startswith(ON_FILES):
        if not Guard.in_case or stays_in_folder(args[:1] if event == "open" else args):
            return
    if event == "open":
        is_harmful = args[2] & WRITING and args[0] != os.devnull
    else:
        is_harmful = event.startswith(NEVER) or (event == "sqlite3.connect" and args[0] != ":memory:")
    if is_harmful:
        refuse("writing a file" if event == "open" else event)
    if Guard.in_case and event.startswith(NOT_IN_A_CASE) and not is_excused():
        stop("blocked")


def forbid(owner: object, names: Iterable[str], verdict: str) -> None:
    def guarded(original: Callable[..., T]) -> Callable[..., T]:
        def call(*args: object, **named: object) -> T:
            if Guard.in_case and not stays_in_folder(args[:1]) and not is_excused():
                stop(verdict)
            return original(*args, **named)

        return call

    for name in names:
        if hasattr(owner, name):
            original = getattr(owner, name)
            setattr(owner, name, guarded(original))
            for abilities in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
                if original in abilities:
                    abilities.add(getattr(owner, name))


def arranged_variable(read: Callable[[Any, str], str]) -> Callable[[Any, str], str]:
    def get(environ: object, name: str) -> str:
        value = Guard.variables[name] if name in Guard.variables else read(environ, name)
        if value is None:
            raise KeyError(name)
        return value

    return get


def shifting(clock: Callable[[], float], unit: int) -> Callable[[], float]:
    def read() -> float:
        Guard.in_doubt = True
        # In the other world time also passes faster.
        return clock() * 1000 + YEARS_LATER * unit if Guard.other_world else clock()

    return read


class EmptyInput(io.RawIOBase):
    """A module may look at it as it loads. A case may not, because each runner gives a test another."""

    def readable(self) -> bool:
        return True

    def readinto(self, _: object) -> int:
        return stop("blocked") if Guard.in_case else 0

    def fileno(self) -> int:
        return stop("blocked") if Guard.in_case else 0

    def isatty(self) -> bool:
        return stop("unsteady") if Guard.in_case else False


def limit_memory(size: int) -> None:
    try:
        resource.setrlimit(resource.RLIMIT_AS, (size, resource.getrlimit(resource.RLIMIT_AS)[1]))
    except (NameError, AttributeError, OSError, ValueError):
        pass  # macOS and Windows have no such limit. The limit on time still holds.


def confine() -> None:
    """Before the project loads, so that `from time import time` finds the replacement."""
    limit_memory(LOAD_BYTES)
    # With no handler yet, these end a module that never finishes loading, even if heal itself was killed.
    set_timers(LOAD_SECONDS, LOAD_SECONDS)
    sys.stdin = io.TextIOWrapper(io.BufferedReader(EmptyInput()), encoding="utf-8")
    forbid(os, UNAUDITED, "blocked")
    forbid(os, SURROUNDINGS, "unsteady")
    forbid(platform, [name for name in dir(platform) if MACHINE.fullmatch(name)], "unsteady")
    forbid(sysconfig, [name for name in sysconfig.__all__ if name.startswith("get_")], "unsteady")
    forbid(locale, ["getlocale", "getpreferredencoding", "localeconv", "setlocale"], "unsteady")
    forbid(os, ["_exit", "abort"], "lost")
    forbid(type(os.environ), ["__getitem__", "__iter__"], "unsteady")
    setattr(type(os.environ), "__getitem__", arranged_variable(type(os.environ).__getitem__))
    forbid(random, [name for name in random.__all__ if name.islower()] + ["_urandom"], "unsteady")
    forbid(time, ["sleep", "localtime", "mktime", "ctime", "tzset"], "unsteady")
    forbid(signal, ["signal", "alarm", "raise_signal"], "blocked")
    for name in UNAUDITED_AND_NEVER:
        setattr(os, name, lambda *_, name=name, **__: refuse(f"os.{name}"))
    if os.name == "posix":
        setattr(__import__("_posixsubprocess"), "fork_exec", lambda *_: refuse("starting a process"))
    for name in CLOCKS:
        setattr(time, name, shifting(getattr(time, name), 1))
        setattr(time, f"{name}_ns", shifting(getattr(time, f"{name}_ns"), 10**9))
    sys.addaudithook(audit)


def tighten() -> None:
    """Once the project has loaded."""
    set_timers(0, 0)
    # It connects from C, where no audit event tells of it.
    forbid(sys.modules.get("pycurl"), ["Curl"], "blocked")
    if os.path.exists("/proc/self/statm"):
        with open("/proc/self/statm", encoding="ascii") as sizes:
            limit_memory(int(sizes.read().split()[0]) * resource.getpagesize() + CASE_BYTES)
    if hasattr(signal, "setitimer"):
        signal.signal(signal.SIGPROF, on_alarm)
        signal.signal(signal.SIGALRM, on_alarm)


def on_alarm(*_: object) -> None:
    if Guard.in_case:
        Guard.waited = True
        stop("lost")


def set_timers(cpu: float, wait: float) -> None:
    if hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_PROF, cpu, 0.05 if cpu else 0)
        signal.setitimer(signal.ITIMER_REAL, wait, 0.05 if wait else 0)


def confined(action: Callable[[], T], other_world: bool = False) -> T | None:
    """Gives the action's result, or None with the reason in `Guard.verdict`."""
    Guard.verdict, Guard.in_doubt, Guard.waited, Guard.other_world = None, False, False, other_world
    set_timers(CPU_SECONDS, WAIT_SECONDS)
    try:
        try:
            Guard.in_case = True
            return action()
        finally:
            Guard.in_case = False
    except BaseException:
        Guard.in_case = False
        Guard.verdict = Guard.verdict or "lost"
        return None
    finally:
        Guard.other_world = False
        set_timers(0, 0)


def unconfined(action: Callable[..., T], *args: object) -> T:
    """For heal's own work in the middle of a case: its reading of files and its time are not the case's doing."""
    was_in_case, Guard.in_case = Guard.in_case, False
    try:
        return action(*args)
    finally:
        if was_in_case:
            set_timers(CPU_SECONDS, WAIT_SECONDS)
        Guard.in_case = was_in_case
