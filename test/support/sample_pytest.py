"""For samples.ts: runs each `version/test_file` in one session, though the versions' modules have the same names."""

from __future__ import annotations

import json
import os
import sys
from pathlib import Path
from types import ModuleType

import pytest

ROOT = Path.cwd()
FLAGS = ["-c", os.devnull, "--rootdir=.", "--assert=plain", "--tb=no", "--continue-on-collection-errors"]


class Versions:
    def __init__(self) -> None:
        self.current = ""
        self.modules: dict[str, dict[str, ModuleType]] = {}
        self.tests: list[dict[str, object]] = []

    def enter(self, file: Path) -> None:
        """Puts the last version's modules aside, and brings back this one's."""
        folder = str(ROOT / file.relative_to(ROOT).parts[0])
        if folder == self.current:
            return
        places = {name: str(getattr(module, "__file__", "")) for name, module in list(sys.modules.items())}
        own = [name for name, place in places.items() if place.startswith(str(ROOT) + os.sep)]
        self.modules[self.current] = {name: sys.modules.pop(name) for name in own}
        sys.modules.update(self.modules.get(folder, {}))
        sys.path[:] = [folder, *(place for place in sys.path if not place.startswith(str(ROOT)))]
        self.current = folder

    def pytest_collectstart(self, collector: pytest.Collector) -> None:
        if isinstance(collector, pytest.Module):
            self.enter(collector.path)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        self.enter(item.path)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.when == "call" or report.failed:
            file, *_, name = report.nodeid.split("::")
            self.tests.append({"file": str(ROOT / file), "name": name, "passed": report.passed})


versions = Versions()
pytest.main([*FLAGS, "-p", "no:cacheprovider", *sys.argv[1:]], plugins=[versions])
Path("report.json").write_text(json.dumps(versions.tests))
