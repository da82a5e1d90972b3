"""Loads pytest once, and forks for each run. It speaks the protocol of protocol.ts."""

import gc
import importlib
import json
import os
import runpy
import sys

del sys.path[0]


def preload():
    import pytest  # noqa: F401
    from _pytest.config import default_plugins

    for name in default_plugins:
        importlib.import_module("_pytest." + name)
    # Each fork would walk these objects in every collection, and so copy their pages.
    gc.freeze()


def holds_any(files):
    return any(getattr(module, "__file__", None) in files for module in list(sys.modules.values()))


def serve():
    """Returns only in a child, with its request."""
    descriptor = int(os.environ.pop("NODE_CHANNEL_FD"))
    os.environ.pop("NODE_CHANNEL_SERIALIZATION_MODE", None)
    os.set_blocking(descriptor, True)
    with open(descriptor, encoding="utf-8") as channel:
        for line in channel:
            request = json.loads(line)
            # pytest itself may have imported the code under test.
            able = hasattr(os, "fork") and not holds_any(request["changed"])
            if able and os.fork() == 0:
                return request
            if able:
                os.wait()
            os.write(descriptor, b'"done"\n' if able else b'"declined"\n')
    sys.exit()


def run(request):
    before = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    os.environ.update(request["env"])
    now = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    sys.path[:] = [os.getcwd(), *filter(None, now), *(place for place in sys.path if place not in before)]
    importlib.invalidate_caches()
    sys.argv[1:] = request["args"]
    runpy.run_module("pytest", run_name="__main__", alter_sys=True)


preload()
run(serve())
