"""Loads the requested files, and keeps the file and the true error of each module that does not load."""

from __future__ import annotations

import importlib
import os
import sys
import unittest
from typing import Any, Callable
from unittest import loader

from heal_report import ORDERS


def label_of(file: str, folder: str) -> str:
    return os.path.splitext(os.path.relpath(file, folder))[0].replace(os.sep, ".")


# By the label that asks for each.
FILES = {label_of(file, ORDERS["folder"]): file for file in ORDERS.get("files") or []}


def file_of(module: str) -> str:
    stems = (os.path.join(base, *module.split(".")) for base in sys.path)
    files = (file for stem in stems for file in (os.path.join(stem, "__init__.py"), stem + ".py"))
    return next((os.path.abspath(file) for file in files if os.path.isfile(file)), "")


def package_root_of(file: str) -> str:
    folder = os.path.dirname(file)
    is_package = folder != file and os.path.isfile(os.path.join(folder, "__init__.py"))
    return package_root_of(folder) if is_package else folder


def forget_namesake(module: str, file: str) -> None:
    """Test folders that are no packages may each have a file of one name."""
    loaded = getattr(sys.modules.get(module), "__file__", None)
    if loaded and loaded != file and loaded.startswith(ORDERS["folder"] + os.sep):
        # Its tests still need their module, for its file and its fixtures.
        earlier = sys.modules[f"{module}_{len(sys.modules)}"] = sys.modules.pop(module)
        for thing in vars(earlier).values():
            if isinstance(thing, type) and thing.__module__ == module:
                thing.__module__ = next(name for name, each in sys.modules.items() if each is earlier)


def marked(suite: unittest.TestSuite, file: str, error: BaseException | None = None) -> unittest.TestSuite:
    for test in suite:
        setattr(test, "heal_file", file)
        if error:
            setattr(test, "heal_error", error)
    return suite


def load_file(tests: unittest.TestLoader, file: str, top: str) -> unittest.TestSuite:
    module = label_of(file, top)
    if top not in sys.path[:1]:
        sys.path.insert(0, top)
    forget_namesake(module, file)
    try:
        return tests.loadTestsFromModule(importlib.import_module(module))
    except unittest.SkipTest as reason:
        return getattr(loader, "_make_skipped_test")(module, reason, tests.suiteClass)
    except (Exception, SystemExit):
        return getattr(loader, "_make_failed_import_test")(module, tests.suiteClass)[0]


def install(top_of: Callable[[str], str]) -> None:
    """`top_of` gives the folder from which discovery would import a file."""
    failed, skipped = getattr(loader, "_make_failed_test"), getattr(loader, "_make_skipped_test")
    by_name = loader.TestLoader.loadTestsFromName

    def make_failed(name: str, error: BaseException, *rest: Any) -> tuple[unittest.TestSuite, str]:
        suite, message = failed(name, error, *rest)
        return marked(suite, file_of(name), sys.exc_info()[1] or error), message

    def load_by_name(tests: unittest.TestLoader, name: str, module: Any = None) -> unittest.TestSuite:
        is_asked = name in FILES and module is None
        return load_file(tests, FILES[name], top_of(FILES[name])) if is_asked else by_name(tests, name, module)

    setattr(loader, "_make_failed_test", make_failed)
    setattr(loader, "_make_skipped_test", lambda name, *rest: marked(skipped(name, *rest), file_of(name)))
    setattr(loader.TestLoader, "loadTestsFromName", load_by_name)
