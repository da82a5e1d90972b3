"""Loads a Python runner once, and forks for each run. It speaks the protocol of protocol.ts."""

from __future__ import annotations

import gc
import importlib
import itertools
import json
import os
import runpy
import sys
import tempfile
from collections.abc import Iterator
from typing import Any

del sys.path[0]
RUNNER = sys.argv[1]
CHANNEL = int(os.environ.pop("NODE_CHANNEL_FD"))
os.environ.pop("NODE_CHANNEL_SERIALIZATION_MODE", None)
# Those that read no setting as they load.
DJANGO = "test.runner db.models db.migrations.executor core.management forms template.defaulttags views.generic"


def libraries() -> list[str]:
    if RUNNER == "pytest":
        from _pytest.config import default_plugins

        return ["pytest", *("_pytest." + name for name in default_plugins)]
    return ["unittest.mock", *("django." + name for name in DJANGO.split() if RUNNER == "heal_django")]


def preload() -> None:
    for name in libraries():
        importlib.import_module(name)
    # Each fork would walk these objects in every collection, and so copy their pages.
    gc.freeze()


def holds_any(files: list[str]) -> bool:
    return any(getattr(module, "__file__", None) in files for module in list(sys.modules.values()))


def requests() -> Iterator[dict[str, Any]]:
    os.set_blocking(CHANNEL, True)
    with open(CHANNEL, encoding="utf-8", closefd=False) as channel:
        yield from map(json.loads, channel)


def serve(waiting: Iterator[dict[str, Any]]) -> dict[str, Any]:
    """Returns only in a child, with its request."""
    for request in waiting:
        # The runner itself may have imported the code under test.
        able = hasattr(os, "fork") and (request["loaded"] or not holds_any(request["changed"]))
        child = os.fork() if able else -1
        if child == 0:
            return request
        if able:
            os.waitpid(child, 0)
        os.write(CHANNEL, b'"done"\n' if able else b'"declined"\n')
    os._exit(0)


def run(request: dict[str, Any]) -> None:
    before = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    os.environ.update(request["env"])
    now = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    sys.path[:] = [os.getcwd(), *filter(None, now), *(place for place in sys.path if place not in before)]
    importlib.invalidate_caches()
    sys.argv[1:] = request["args"]
    if RUNNER == "heal_django" and not any("migrations" in file.split(os.sep) for file in request["changed"]):
        os.environ["HEAL_DATABASES"] = str(databases.fileno())
    runpy.run_module(RUNNER, run_name="__main__", alter_sys=True)


databases = tempfile.TemporaryFile()
preload()
incoming = requests()
first = next(incoming)
waiting = itertools.chain([first], incoming)
if first["loaded"]:
    # The runner's plug-in calls this once it has collected every test.
    vars(sys)["_heal_fork"] = lambda: serve(waiting)
    with open(first["env"]["HEAL_ORDERS"], encoding="utf-8") as orders:
        files = json.load(orders).get("files", [])
    run({**first, "args": [arg for arg in first["args"] if arg not in files]})
else:
    run(serve(waiting))
