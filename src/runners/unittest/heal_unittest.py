"""Runs a project's tests as `python -m unittest` does."""

from __future__ import annotations

import fnmatch
import importlib.util
import os
import sys
import unittest

import heal_loading as loading
from heal_report import ORDERS
from heal_results import identity_of, run_reported, tests_in


class Discovery(unittest.TestLoader):
    """Finds the files that match any of several patterns."""

    def __init__(self, patterns: list[str]) -> None:
        super().__init__()
        self.patterns = patterns

    def _match_path(self, name: str, file: str, _pattern: str) -> bool:
        is_test = any(fnmatch.fnmatch(name, pattern) for pattern in self.patterns)
        if is_test:
            loading.forget_namesake(getattr(self, "_get_name_from_path")(file), file)
        return is_test


def top_of(file: str) -> str:
    around = [each for each in ORDERS["searches"] if file.startswith(os.path.join(each["start"], ""))]
    return max(around, key=lambda each: len(each["start"]))["top"] if around else loading.package_root_of(file)


def load() -> unittest.TestSuite:
    if loading.FILES or ORDERS["labels"]:
        return unittest.defaultTestLoader.loadTestsFromNames(list(loading.FILES) or ORDERS["labels"])
    suite = unittest.TestSuite()
    seen: set[str] = set()
    for search in ORDERS["searches"]:
        sys.path.insert(0, search["top"])
        found = Discovery(search["patterns"]).discover(search["start"], search["patterns"][0], search["top"])
        # One search may lie within another.
        fresh = [test for test in tests_in(found) if identity_of(test)["file"] not in seen]
        suite.addTests(found if len(fresh) == found.countTestCases() else fresh)
        seen.update(identity_of(test)["file"] for test in fresh)
    return suite


loading.install(top_of)
# A worker that multiprocessing spawns would import this module again, but not that one.
__spec__ = importlib.util.find_spec("unittest.__main__") or __spec__
sys.argv[:] = ["python -m unittest"]
run_reported(lambda: unittest.TextTestRunner(warnings=None if sys.warnoptions else "default").run(load()))
