"""Arranges a case's fixtures, and says what the calls did to them. See model/setting.ts, and writing/setting.ts."""

from __future__ import annotations

import contextlib
import datetime
import os
import pathlib
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import heal_project as project
from heal_confine import Guard, unconfined
from heal_model import Fixture, Subject, Value
from heal_values import OPAQUE, value_of

MAX_FILES = 4


def files_in(folder: str | None) -> dict[str, str]:
    paths = filter(pathlib.Path.is_file, sorted(pathlib.Path(folder).rglob("*")) if folder else [])
    return {os.path.relpath(path, folder): path.read_text(errors="replace") for path in paths}


def stop_clock(module: str, name: str, moment: str) -> contextlib.AbstractContextManager[Any]:
    from unittest import mock

    now = datetime.datetime.fromisoformat(moment.replace("Z", "+00:00"))
    head, _, rest = name.partition(".")
    if name.endswith("time"):
        return mock.patch(f"{module}.{name}", return_value=now.timestamp())
    answer: Any = now.date() if name.endswith("date.today") else now.replace(tzinfo=None)
    return mock.patch(f"{module}.{head}", wraps=vars(sys.modules[module])[head], **{f"{rest}.return_value": answer})


def stub(module: str, name: str, answer: Any) -> contextlib.AbstractContextManager[Any]:
    from unittest import mock

    if answer is None:
        return mock.patch(f"{module}.{name}", side_effect=OSError("unavailable"))
    return mock.patch(f"{module}.{name}", **{f"return_value.{path}": value for path, value in answer.items()})


@contextlib.contextmanager
def arranged(
    setting: Sequence[Fixture], module: str, build: Callable[[Value], Any]
) -> Iterator[Callable[[], dict[Subject, Value]]]:
    """Gives the function that observes."""
    stand_in: Any = None
    with contextlib.ExitStack() as undo:
        undo.callback(setattr, Guard, "folder", None)
        undo.callback(Guard.variables.clear)
        for fixture in setting:
            kind, name, value = fixture["kind"], fixture["name"], build(fixture["value"])
            if kind == "clock":
                undo.enter_context(stop_clock(module, name, value))
            elif kind == "stub":
                stand_in = undo.enter_context(stub(module, name, value))
            elif kind == "variable":
                Guard.variables[name] = value
            elif kind == "folder":
                Guard.folder = project.folder
                shutil.rmtree(project.folder, ignore_errors=True)
                os.mkdir(project.folder)
            else:
                pathlib.Path(project.folder, name).write_text(str(value))
        before = files_in(Guard.folder)

        def observe() -> dict[Subject, Value]:
            seen: dict[Subject, Value] = {}
            files = unconfined(files_in, Guard.folder)
            if files != before:
                seen["files"] = value_of(files) if len(files) <= MAX_FILES else OPAQUE
            if stand_in is not None:
                seen["stub"] = value_of([[list(call.args), call.kwargs] for call in stand_in.call_args_list])
            return seen

        yield observe
