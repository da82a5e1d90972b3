"""Measures a run, and writes coverage.py's JSON report of the files within the project's scope."""

from __future__ import annotations

import os
import sys
import warnings
from typing import Any, Callable

import coverage.files
from coverage.python import PythonFileReporter

import coverage
from heal_report import ORDERS, emit
from heal_trace import CONTEXT, SCOPE, WORK, Tracer, at_home, open_coverage


class Measurement:
    def __init__(self) -> None:
        self.scope = dict(SCOPE)
        self.tests: list[dict[str, Any]] = []
        # Opened now, because a test may leave the file system patched.
        self.context = open(CONTEXT, "w", encoding="utf-8")
        self.measurer = Tracer().measurer

    def enter(self, test: dict[str, Any] | None) -> None:
        """What runs from now on belongs to this test, or to none."""
        if not ORDERS.get("perTest"):
            return
        if test:
            self.tests.append(test)
        key = str(len(self.tests)) if test else ""
        self.measurer.switch_context(key)
        self.context.seek(0)
        self.context.truncate()
        self.context.write(key)
        self.context.flush()

    def finish(self) -> None:
        # With `filterwarnings = error`, any remark of coverage.py's would cost the report.
        with warnings.catch_warnings(), at_home(self.scope["home"]):
            warnings.simplefilter("ignore")
            self.measurer.stop()
            self.measurer.save()
            flags = {name: self.scope.get(name) for name in ("source", "include", "omit")}
            reporter = open_coverage(self.scope.get("rcfile"), **flags)
            reporter.combine([WORK])
            data = reporter.get_data()
            is_in_scope = scope_of(reporter.config)
            self.emit_lines_of_each_test(data, [file for file in data.measured_files() if is_in_scope(file)])
            # Data that is still empty cannot be touched.
            data.add_arcs({})
            data.touch_files(ORDERS["sources"])
            write_report(reporter, [file for file in data.measured_files() if is_in_scope(file)])

    def emit_lines_of_each_test(self, data: coverage.CoverageData, files: list[str]) -> None:
        lines: list[dict[str, list[int]]] = [{} for _ in self.tests]
        for file in files if self.tests else []:
            for line, keys in data.contexts_by_lineno(file).items():
                for key in filter(str.isdigit, keys if line > 0 else []):
                    lines[int(key) - 1].setdefault(file, []).append(line)
        for test, own in zip(self.tests, lines):
            emit("lines", lines=own, **test)


def write_report(reporter: coverage.Coverage, files: list[str]) -> None:
    # The report would analyse each file again for every function and class, and heal reads only whole files.
    setattr(PythonFileReporter, "code_regions", lambda _: [])
    setattr(PythonFileReporter, "code_region_kinds", lambda _: [])
    # Its paths are relative to this folder.
    with at_home(ORDERS["folder"]):
        coverage.files.set_relative_directory()
        reporter.config.report_include = reporter.config.report_omit = None
        if files:
            reporter.json_report(files, outfile=os.path.join(WORK, "coverage.json"), ignore_errors=True)


def matcher(patterns: list[str] | None, otherwise: bool) -> Callable[[str], bool]:
    kind = getattr(coverage.files, "GlobMatcher", None) or getattr(coverage.files, "FnmatchMatcher")
    return kind(coverage.files.prep_patterns(patterns)).match if patterns else lambda _: otherwise


def scope_of(config: Any) -> Callable[[str], bool]:
    names = [name for key in ("source", "source_pkgs", "source_dirs") for name in getattr(config, key, None) or []]
    places = tuple(os.path.join(os.path.realpath(place), "") for name in names for place in places_of(name))
    # coverage.py ignores `include` where there is a `source`.
    is_run = (lambda file: (file + os.sep).startswith(places)) if places else matcher(config.run_include, True)
    is_reported = matcher(config.report_include, True)
    is_omitted = matcher([*(config.run_omit or []), *(config.report_omit or [])], False)
    return lambda file: is_run(file) and is_reported(file) and not is_omitted(file)


def places_of(source: str) -> list[str]:
    """A `source` is a folder, or else the name of a package or module."""
    if os.path.isdir(source):
        return [source]
    bases = [*sys.path, ORDERS["folder"], os.path.join(ORDERS["folder"], "src")]
    stems = [os.path.join(base, *source.split(".")) for base in bases]
    places = [*getattr(sys.modules.get(source), "__path__", []), *stems, *(stem + ".py" for stem in stems)]
    return [place for place in places if os.path.exists(place)]
