"""Records the lines that run, in the runner's process and all below it. The project's scope is applied later."""

from __future__ import annotations

import atexit
import contextlib
import functools
import inspect
import json
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from typing import Any, NoReturn

import coverage

WORK = os.path.dirname(os.path.abspath(__file__))
DATA = os.path.join(WORK, "data")
# Holds the key of the running test, for the processes that it starts.
CONTEXT = os.path.join(WORK, "context")

with open(os.path.join(WORK, "scope.json"), encoding="utf-8") as source:
    SCOPE = json.load(source)


@contextlib.contextmanager
def at_home(folder: str) -> Iterator[None]:
    """coverage.py takes its settings, their patterns and its plug-ins from the current folder."""
    before = os.getcwd()
    os.chdir(folder)
    sys.path.append(folder)
    try:
        yield
    finally:
        sys.path.remove(folder)
        os.chdir(before)


def open_coverage(config_file: str | None, **settings: Any) -> coverage.Coverage:
    measurer = coverage.Coverage(data_file=DATA, branch=True, config_file=config_file or True, **settings)
    # A test may read a child's stderr, or turn warnings into errors.
    setattr(measurer, "_warn", lambda *_, **__: None)
    config = measurer.config
    config.dynamic_context, config.context, config.relative_files = None, settings.get("context"), False
    # These are the project's ways to follow children, which would write into its tree.
    config.concurrency = [name for name in config.concurrency or [] if name != "multiprocessing"]
    config.patch, config.sigterm, config.parallel = [], False, False
    return measurer


class Tracer:
    def __init__(self, context: str | None = None) -> None:
        self.is_saving = self.is_terminated = False
        with at_home(SCOPE["home"]):
            self.measurer = open_coverage(SCOPE.get("rcfile"), data_suffix=True, context=context)
            config = self.measurer.config
            config.parallel = True
            # With [paths], the sources may run from where they are installed.
            if not (config.paths and (config.source or config.source_pkgs)):
                config.source, config.source_pkgs, config.source_dirs = None, [], []
                config.run_include, config.run_omit = [os.path.join(SCOPE["root"], "*")], ["*/site-packages/*"]
            self.measurer.start()
        self.save_before_exit()
        follow_own_environments()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self.save_at_end)

    def save(self) -> None:
        if self.is_saving:
            return
        self.is_saving = True
        with contextlib.suppress(Exception):
            self.measurer.save()
        self.is_saving = False
        if self.is_terminated:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
            os.kill(os.getpid(), signal.SIGTERM)

    def save_before_exit(self) -> None:
        """A worker of multiprocessing leaves by `os._exit`, which runs no exit handler."""
        leave = os._exit

        def save_and_leave(status: int) -> NoReturn:
            self.save()
            leave(status)

        os._exit = save_and_leave

    def save_at_end(self) -> None:
        """A pool's workers, and servers that a test starts, are ended by SIGTERM."""

        def terminate(*_: object) -> None:
            self.is_terminated = True
            self.save()

        atexit.register(self.save)
        if threading.current_thread() is threading.main_thread() and signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
            signal.signal(signal.SIGTERM, terminate)


def follow_own_environments() -> None:
    """A test that gives a Python child an environment of its own would take `sitecustomize` off its path."""
    execute = getattr(subprocess.Popen, "_execute_child")
    at = list(inspect.signature(execute).parameters).index("env") - 2

    @functools.wraps(execute)
    def execute_measured(self: subprocess.Popen, command: Any, *rest: Any) -> Any:
        env = rest[at]
        program = command[0] if isinstance(command, (list, tuple)) and command else command
        if env is not None and ("PYTHONPATH" in env or "python" in os.path.basename(str(program))):
            places = [place for place in os.fspath(env.get("PYTHONPATH", "")).split(os.pathsep) if place]
            env = env if WORK in places else {**env, "PYTHONPATH": os.pathsep.join([WORK, *places])}
        return execute(self, command, *rest[:at], env, *rest[at + 1 :])

    setattr(subprocess.Popen, "_execute_child", execute_measured)


def trace_child() -> None:
    context = None
    with contextlib.suppress(FileNotFoundError), open(CONTEXT, encoding="utf-8") as file:
        context = file.read() or None
    Tracer(context).save_at_end()
