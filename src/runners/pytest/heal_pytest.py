"""heal's pytest plug-in. It writes the events of run-event.ts, and measures coverage when the orders ask for it."""

from __future__ import annotations

import builtins
import contextlib
import gc
import os
import random
import sys
from collections.abc import Callable, Generator
from typing import Any

import pytest

from heal_report import IS_RECORDING, ORDERS, announce, describe, emit, safe_repr, take_orders

# At import, because other plug-ins and conftest files import the code under test.
MEASUREMENT = __import__("heal_coverage").Measurement() if ORDERS.get("coverage") else None

# From a host that keeps the collected tests. It returns in a new process for each run.
FORK = vars(sys).pop("_heal_fork", None)

outcomes: dict[str, dict[str, Any]] = {}
compared: list[tuple[str, str]] = []


def describe_failure(error: BaseException) -> dict[str, Any]:
    timed_out = isinstance(error, pytest.fail.Exception) and str(error).startswith("Timeout")
    assertion = isinstance(error, (AssertionError, pytest.fail.Exception)) and not timed_out
    described = {**describe(error, assertion, compared[-1] if compared else None), "timedOut": timed_out}
    if isinstance(error, pytest.FixtureLookupError):
        described["message"] = f"fixture '{error.argname}' not found"
    return described


@pytest.hookimpl(hookwrapper=True)
def pytest_load_initial_conftests(early_config: Any, args: list[str]) -> Generator[None, Any, None]:
    """pytest-cov, where it is loaded, hands over its scope and stays off."""
    options = early_config.known_args_namespace
    if hasattr(options, "no_cov"):
        options.no_cov = True
        args.append("--no-cov")
        if MEASUREMENT and options.cov_source:
            adopt_scope(MEASUREMENT.scope, options.cov_source, options.cov_config)
    yield


def adopt_scope(scope: dict[str, Any], sources: list[str | bool], config_file: str) -> None:
    # A bare --cov leaves the choice to coverage.py's settings.
    if True not in sources:
        scope["source"] = [os.path.abspath(name) if os.path.isdir(name) else name for name in map(str, sources)]
    if config_file != ".coveragerc" and os.path.isfile(config_file):
        scope.update(rcfile=os.path.abspath(config_file), home=os.getcwd())


@pytest.hookimpl(hookwrapper=True)
def pytest_cmdline_main(config: Any) -> Generator[None, Any, None]:
    # The workers of pytest-xdist would run without this plug-in, so their tests run here.
    if hasattr(config.option, "numprocesses"):
        vars(config.option).update(numprocesses=0, dist="no", distload=False, looponfail=False)
    # Like -x, these would end the run at a failure, or leave tests out.
    vars(config.option).update(maxfail=1 if ORDERS.get("bail") and not FORK else 0, stepwise=False, stepwise_skip=False)
    yield


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    if "names" in ORDERS and not FORK:
        items[:] = [item for item in items if not names_of(item).isdisjoint(ORDERS["names"])]
    if "shuffleSeed" in ORDERS:
        random.Random(ORDERS["shuffleSeed"]).shuffle(items)


def entries_of(session: pytest.Session) -> list[tuple[pytest.Item, str, set[str]]]:
    return [(item, file_of(item), names_of(item)) for item in session.items]


def choose_in_fork(session: pytest.Session, fork: Callable[[], dict[str, Any]]) -> None:
    collected = entries_of(session)
    gc.freeze()
    take_orders(fork()["env"]["HEAL_ORDERS"])
    with contextlib.suppress(Exception):
        vars(builtins)["_heal_choose_anew"]()
    files, names = ORDERS.get("files", []), set(ORDERS.get("names", []))
    session.testsfailed = 0
    if ORDERS.get("reloads"):
        for module in {getattr(item, "module", None) for item, file, _ in collected if file in files}:
            sys.modules.pop(getattr(module, "__name__", ""), None)
        session.perform_collect(files)
        collected = entries_of(session)
    session.items[:] = [
        item for item, file, own in collected if (not files or file in files) and (not names or own & names)
    ]
    session.config.option.maxfail = 1 if ORDERS.get("bail") else 0


@pytest.hookimpl(hookwrapper=True)
def pytest_runtestloop(session: pytest.Session) -> Generator[None, Any, None]:
    if FORK:
        choose_in_fork(session, FORK)
    yield
    if FORK:
        # The rest of a session is reports that nobody reads. A run that stopped early still has fixtures.
        with contextlib.suppress(Exception):
            session._setupstate.teardown_exact(None)
        emit("end")
        os._exit(0)


@pytest.hookimpl(hookwrapper=True)
def pytest_fixture_setup(fixturedef: Any, request: Any) -> Generator[None, Any, None]:
    """What a shared fixture does may show in any test that shares it."""
    running = vars(sys).get("_heal_test", "\t").split("\t")
    if IS_RECORDING and fixturedef.scope != "function":
        users = {
            file_of(item) for item in request.session.items if fixturedef.argname in getattr(item, "fixturenames", ())
        }
        announce(running[0] if fixturedef.scope in ("class", "module") or len(users) < 2 else "", "<fixture>")
    yield
    announce(*running)


def names_of(item: pytest.Item) -> set[str]:
    return {item.name, item.name.split("[")[0], *classes_of(item)}


def classes_of(item: pytest.Item) -> list[str]:
    return [node.name for node in item.listchain() if isinstance(node, pytest.Class)]


def file_of(node: pytest.Item | pytest.Collector) -> str:
    return str(getattr(node, "path", None) or node.fspath)


def pytest_assertrepr_compare(op: str, left: object, right: object) -> None:
    compared[:] = [(safe_repr(left), safe_repr(right))] if op in ("==", "is") else []


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_protocol(item: pytest.Item) -> Generator[None, Any, None]:
    identity: dict[str, Any] = {"file": file_of(item), "name": item.name, "suite": classes_of(item)}
    outcome = outcomes[item.nodeid] = {"status": "skipped"}
    compared.clear()
    if MEASUREMENT:
        MEASUREMENT.enter(identity)
    announce(**identity)
    yield
    announce()
    line = item.location[1]
    emit("test", line=0 if line is None else line + 1, **identity, **outcome)


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_runtest_makereport(item: pytest.Item, call: Any) -> Generator[None, Any, None]:
    report = (yield).get_result()
    outcome = outcomes[item.nodeid]
    # A second set-up is a retry.
    if call.when == "setup" and "error" in outcome:
        outcome.update(status="skipped", retried=True)
    # pytest-retry makes no reports of its own, and turns the failed one into a pass.
    overruled = report.passed and call.excinfo is not None
    if (report.failed or overruled) and "error" not in outcome:
        error = describe_failure(call.excinfo.value) if call.excinfo else {"message": str(report.longrepr)}
        outcome.update(error={**error, "inHook": call.when != "call"}, retried=overruled)
    # A failure stands, whatever later subtests and the teardown do.
    if report.failed or outcome["status"] == "failed":
        outcome["status"] = "failed"
    elif call.when == "call" and (report.passed or hasattr(report, "wasxfail")):
        outcome["status"] = "passed"


def pytest_exception_interact(node: pytest.Item | pytest.Collector, call: Any) -> None:
    if call.when == "collect":
        error = call.excinfo.value
        cause = error.__cause__ if isinstance(error, pytest.Collector.CollectError) else None
        emit("load_error", file=file_of(node), error=describe_failure(cause or error))


@pytest.hookimpl(trylast=True)
def pytest_sessionfinish(exitstatus: int) -> None:
    os.chdir(ORDERS["folder"])
    # Not after an interruption, an internal error or a wrong flag.
    if exitstatus in (0, 1, 5):
        emit("end")
        if MEASUREMENT:
            MEASUREMENT.finish()
