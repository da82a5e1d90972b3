"""Reports unittest's results as events. It listens on the suite, so the project's own runner class works too."""

from __future__ import annotations

import inspect
import os
import random
import re
import sys
import traceback
import unittest.util
from collections.abc import Iterator
from typing import Any, Callable

from heal_report import ORDERS, announce, describe, emit

MEASUREMENT = __import__("heal_coverage").Measurement() if ORDERS.get("coverage") else None
HOOKS = {"_callSetUp", "_callTearDown", "_callCleanup", "doCleanups", "_pre_setup", "_post_teardown"}
HEARD = "startTest stopTest addSuccess addError addFailure addSkip addExpectedFailure addUnexpectedSuccess addSubTest"
Test = unittest.TestCase


def tests_in(suite: Any) -> Iterator[Test]:
    for each in suite:
        yield from tests_in(each) if isinstance(each, unittest.BaseTestSuite) else [each]


def identity_of(test: Test) -> dict[str, Any]:
    if hasattr(test, "heal_file"):
        return {"file": test.heal_file, "name": test._testMethodName, "suite": []}
    if hasattr(test, "_dt_test"):
        return {"file": test._dt_test.filename or "", "name": test.id(), "suite": []}
    if isinstance(test, unittest.FunctionTestCase):
        return {"file": inspect.getfile(getattr(test, "_testFunc")), "name": test.id(), "suite": []}
    file = getattr(sys.modules.get(type(test).__module__), "__file__", None) or ""
    return {"file": file, "name": test._testMethodName, "suite": [type(test).__name__]}


def report(test: Test, outcome: dict[str, Any]) -> None:
    identity = identity_of(test)
    method = getattr(test, test._testMethodName, None)
    code = getattr(inspect.unwrap(method), "__code__", None) if method else None
    emit(
        "test", line=code.co_firstlineno if code and code.co_filename == identity["file"] else 0, **identity, **outcome
    )


def failure_of(test: Any, error: BaseException) -> dict[str, Any]:
    names = {frame.f_code.co_name for frame, _ in traceback.walk_tb(error.__traceback__)}
    is_check = isinstance(error, (AssertionError, test.failureException or AssertionError))
    in_hook = not isinstance(test, Test) or bool(names & HOOKS)
    return {"status": "failed", "error": {**describe(error, is_check), "inHook": in_hook}}


class Listener:
    """Its methods have the names of those in `unittest.TestResult`."""

    def __init__(self, tests: list[Test], result: unittest.TestResult) -> None:
        self.result = result
        self.running: Test | None = None
        self.outcome: dict[str, Any] = {}
        self.members: dict[str, list[Test]] = {}
        for test in tests:
            for owner in (type(test).__module__, unittest.util.strclass(type(test))):
                self.members.setdefault(owner, []).append(test)
        result.failfast = False
        for name in HEARD.split():
            setattr(result, name, self.ahead_of(getattr(self, name), getattr(result, name)))

    @staticmethod
    def ahead_of(own: Callable[..., None], original: Callable[..., Any]) -> Callable[..., Any]:
        """The original cuts frames off the traceback."""

        def both(*args: Any) -> Any:
            own(*args)
            return original(*args)

        return both

    def startTest(self, test: Test) -> None:
        self.running, self.outcome = test, {"status": "skipped"}
        os.environ["HEAL_IN_TEST"] = "1"
        announce(**identity_of(test))
        if MEASUREMENT and not hasattr(test, "heal_error"):
            MEASUREMENT.enter(identity_of(test))

    def stopTest(self, test: Test) -> None:
        if test is self.running and not hasattr(test, "heal_error"):
            report(test, self.outcome)
        self.running = None
        os.environ.pop("HEAL_IN_TEST", None)
        announce()
        if MEASUREMENT:
            MEASUREMENT.enter(None)

    def record(self, test: Any, outcome: dict[str, Any]) -> None:
        if outcome["status"] == "failed" and ORDERS.get("bail"):
            self.result.stop()
        if hasattr(test, "heal_error"):
            emit("load_error", file=test.heal_file, error=describe(test.heal_error))
        elif not isinstance(test, Test):
            self.record_fixture(test.description, outcome)
        elif self.running is None:
            # Django prepares a test's database before the test starts.
            report(test, outcome)
        elif self.outcome["status"] != "failed" and outcome["status"] != "skipped":
            self.outcome = outcome

    def record_fixture(self, description: str, outcome: dict[str, Any]) -> None:
        """Such as `setUpClass (shop.tests.PriceTest)`. What ends a set-up is the result of all the tests behind it."""
        hook, owner = re.findall(r"(\w*)\W*([^)]*)", description)[0]
        tests = self.members.get(owner, [])
        if hook.startswith("setUp") and tests:
            for test in self.members.pop(owner):
                report(test, outcome)
        else:
            emit(
                "test", **{"file": "", "suite": [], **(identity_of(tests[0]) if tests else {}), "name": hook}, **outcome
            )

    def addSuccess(self, test: Test, *_: object) -> None:
        self.record(test, {"status": "passed"})

    def addError(self, test: Test, raised: Any) -> None:
        self.record(test, failure_of(test, raised[1]))

    addExpectedFailure = addSuccess
    addFailure = addError

    def addSkip(self, test: Test, _reason: str) -> None:
        self.record(test, {"status": "skipped"})

    def addUnexpectedSuccess(self, test: Test) -> None:
        self.record(
            test, {"status": "failed", "error": {"message": "It passed, but is marked as an expected failure."}}
        )

    def addSubTest(self, test: Test, row: Any, raised: Any) -> None:
        """Rows are one test, as unittest counts them. The message names each that failed."""
        if raised is None:
            self.addSuccess(test)
            return
        outcome = failure_of(test, raised[1])
        outcome["error"]["message"] = f"{row._subDescription()} {outcome['error']['message']}"
        if "error" in self.outcome:
            self.outcome["error"]["message"] += outcome["error"]["message"]
        self.record(test, outcome)


def is_requested(test: Test) -> bool:
    identity = identity_of(test)
    return hasattr(test, "heal_error") or bool({identity["name"], *identity["suite"]} & set(ORDERS["names"]))


def shuffled(tests: list[Test], seed: int) -> list[Test]:
    """A module's and a class's tests stay together, so that their fixtures run once."""

    def lot(name: str) -> float:
        return random.Random(f"{seed} {name}").random()

    return sorted(tests, key=lambda test: (lot(type(test).__module__), lot(type(test).__name__), lot(test.id())))


def run_reported(start: Callable[[], object], rank: Callable[[Test], int] = lambda _: 0) -> None:
    """`start` runs the suites. A shuffle keeps the tests in the order of their `rank`."""
    run = unittest.TestSuite.run
    results: list[unittest.TestResult] = []

    def run_outermost(suite: unittest.TestSuite, result: unittest.TestResult, debug: bool = False) -> Any:
        if "names" in ORDERS:
            suite._tests = list(filter(is_requested, tests_in(suite)))
        if "shuffleSeed" in ORDERS:
            suite._tests = sorted(shuffled(list(tests_in(suite)), ORDERS["shuffleSeed"]), key=rank)
        if not any(result is each for each in results):
            Listener(list(tests_in(suite)), result)
            results.append(result)
        # The suites inside this one, and those that a test runs, are not listened to again.
        setattr(unittest.TestSuite, "run", run)
        run(suite, result, debug)
        setattr(unittest.TestSuite, "run", run_outermost)
        return result

    setattr(unittest.TestSuite, "run", run_outermost)
    try:
        start()
    except SystemExit as leaving:
        # Django prints a failed system check or database connection, and exits.
        if not results and leaving.__context__:
            emit("load_error", file="", error=describe(leaving.__context__))
    except Exception as error:
        traceback.print_exc()
        emit("load_error", file="", error=describe(error))
    is_cut_short = unittest.TestSuite.run is run or any(each.shouldStop and not ORDERS.get("bail") for each in results)
    if results and not is_cut_short:
        os.chdir(ORDERS["folder"])
        emit("end")
        if MEASUREMENT:
            MEASUREMENT.finish()
