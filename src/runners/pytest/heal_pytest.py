"""heal's pytest plug-in. It writes the events of run-event.ts, and measures coverage when the orders ask for it."""

import json
import os
import random
import re
import traceback
import warnings

import pytest

# Taken out of the environment, so that a pytest which a test starts does not report to the same file.
with open(os.environ.pop("HEAL_ORDERS"), encoding="utf-8") as source:
    ORDERS = json.load(source)
EVENTS = open(ORDERS["events"], "a", encoding="utf-8")
WORK = os.path.dirname(ORDERS["events"])
HOME = os.getcwd()
LITERAL_FIRST = re.compile(
    r"""(assert |assert\w+\()\s*(-?[\d.]+|"[^"]*"|'[^']*'|True|False|None)\s*(==|,)\s*[A-Za-z_]"""
)

results = {}
compared = []


def emit(kind, dumps=json.dumps, **fields):
    EVENTS.write(dumps({"kind": kind, **fields}) + "\n")
    EVENTS.flush()


def start_coverage():
    import coverage

    measurer = coverage.Coverage(data_file=os.path.join(WORK, "data"), data_suffix=True, branch=True)
    measurer.set_option("run:dynamic_context", None)
    measurer.set_option("run:relative_files", False)
    if not has_own_scope(measurer):
        measurer.set_option("run:include", [os.path.join(ORDERS["root"], "*")])
        measurer.set_option("run:omit", list(measurer.get_option("run:omit") or []) + ["*/site-packages/*"])
    measurer.start()
    return measurer


def has_own_scope(measurer):
    return any(getattr(measurer.config, name, None) for name in ("source", "source_pkgs", "source_dirs", "run_include"))


# At import, because other plug-ins and conftest files import the code under test.
MEASURER = start_coverage() if ORDERS.get("coverage") else None


def finish_coverage():
    MEASURER.stop()
    MEASURER.save()
    MEASURER.combine([WORK])
    data = MEASURER.get_data()
    if ORDERS.get("perTest"):
        emit_lines_of_each_test(data)
    option = MEASURER.get_option
    roots = source_roots()
    # Data that is still empty cannot be touched.
    data.add_arcs({})
    data.touch_files([file for file in ORDERS["sources"] if roots is None or file.startswith(roots)])
    omit_regions()
    MEASURER.json_report(
        outfile=os.path.join(WORK, "coverage.json"),
        ignore_errors=True,
        omit=list(option("run:omit") or []) + list(option("report:omit") or []),
        include=option("report:include") or option("run:include"),
    )


def omit_regions():
    """The report would analyse each file again for every function and class, and heal reads only whole files."""
    from coverage.python import PythonFileReporter

    PythonFileReporter.code_regions = lambda _: []
    PythonFileReporter.code_region_kinds = lambda _: []


def emit_lines_of_each_test(data):
    for node_id, result in results.items():
        data.set_query_context(node_id)
        lines = {file: data.lines(file) for file in data.measured_files()}
        emit("lines", lines={file: hit for file, hit in lines.items() if hit}, **result["identity"])
    data.set_query_contexts(None)


def source_roots():
    """The folders that the project's `source` settings name, as paths or as packages. None when it has none."""
    names = [
        name for key in ("source", "source_pkgs", "source_dirs") for name in getattr(MEASURER.config, key, None) or []
    ]
    places = [os.path.join(HOME, base, name) for name in names for base in ("", "src")]
    return tuple(os.path.join(os.path.abspath(place), "") for place in places) if names else None


def safe_repr(value):
    try:
        return repr(value)
    except Exception:
        return object.__repr__(value)


def describe(error):
    frames = list(traceback.walk_tb(error.__traceback__))[::-1]
    places = [{"file": frame.f_code.co_filename, "line": line} for frame, line in frames]
    if isinstance(error, SyntaxError) and error.filename:
        places.insert(0, {"file": error.filename, "line": error.lineno or 1})
    message = "".join(traceback.format_exception_only(type(error), error))
    if isinstance(error, pytest.FixtureLookupError):
        message = f"fixture '{error.argname}' not found"
    timed_out = isinstance(error, pytest.fail.Exception) and str(error).startswith("Timeout")
    assertion = isinstance(error, (AssertionError, pytest.fail.Exception)) and not timed_out
    described = {
        "type": type(error).__name__,
        "message": message,
        "frames": places,
        "assertion": assertion,
        "timedOut": timed_out,
    }
    return {**described, **(values_of(error, frames) if assertion else {})}


def compared_by_unittest(frames):
    return [
        (safe_repr(frame.f_locals["first"]), safe_repr(frame.f_locals["second"]))
        for frame, _ in frames
        if frame.f_globals.get("__unittest") and frame.f_code.co_name in ("assertEqual", "assertAlmostEqual")
    ]


def values_of(error, frames):
    lines = [entry.line or "" for entry in traceback.extract_tb(error.__traceback__)]
    pairs = compared_by_unittest(frames) or (compared[-1:] if lines and lines[-1].startswith("assert") else [])
    if not pairs:
        return {}
    actual, expected = pairs[0][::-1] if any(map(LITERAL_FIRST.search, lines)) else pairs[0]
    return {"actual": actual, "expected": expected}


@pytest.hookimpl(hookwrapper=True)
def pytest_cmdline_main(config):
    # The workers of pytest-xdist would run without this plug-in's coverage.
    if hasattr(config.option, "numprocesses"):
        config.option.numprocesses = 0
        config.option.dist = "no"
    yield


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    if "names" in ORDERS:
        names = set(ORDERS["names"])
        items[:] = [item for item in items if names & {item.name, item.name.split("[")[0], *classes_of(item)}]
    if "shuffleSeed" in ORDERS:
        random.Random(ORDERS["shuffleSeed"]).shuffle(items)


def classes_of(item):
    return [node.name for node in item.listchain() if isinstance(node, pytest.Class)]


def file_of(node):
    return str(getattr(node, "path", None) or node.fspath)


def pytest_assertrepr_compare(op, left, right):
    compared[:] = [(safe_repr(left), safe_repr(right))] if op in ("==", "is") else []


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_protocol(item):
    identity = {"file": file_of(item), "name": item.name, "suite": classes_of(item)}
    result = results[item.nodeid] = {"identity": identity, "outcome": {"status": "skipped"}}
    compared.clear()
    if ORDERS.get("perTest"):
        MEASURER.switch_context(item.nodeid)
    yield
    line = item.location[1]
    emit("test", line=0 if line is None else line + 1, **identity, **result["outcome"])


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_runtest_makereport(item, call):
    report = (yield).get_result()
    outcome = results[item.nodeid]["outcome"]
    # A second set-up is a retry.
    if call.when == "setup" and "error" in outcome:
        outcome.update(status="skipped", retried=True)
    # pytest-retry makes no reports of its own, and turns the failed one into a pass.
    overruled = report.passed and call.excinfo is not None
    if (report.failed or overruled) and "error" not in outcome:
        error = describe(call.excinfo.value) if call.excinfo else {"message": str(report.longrepr)}
        outcome.update(error={**error, "inHook": call.when != "call"}, retried=overruled)
    # A failure stands, whatever later subtests and the teardown do.
    if report.failed or outcome["status"] == "failed":
        outcome["status"] = "failed"
    elif call.when == "call" and (report.passed or hasattr(report, "wasxfail")):
        outcome["status"] = "passed"


def pytest_exception_interact(node, call):
    if call.when == "collect":
        error = call.excinfo.value
        cause = error.__cause__ if isinstance(error, pytest.Collector.CollectError) else None
        emit("load_error", file=file_of(node), error=describe(cause or error))


@pytest.hookimpl(trylast=True)
def pytest_sessionfinish(exitstatus):
    os.chdir(HOME)
    # Not after an interruption, an internal error or a wrong flag.
    if exitstatus in (0, 1, 5):
        emit("end")
        if MEASURER:
            # With `filterwarnings = error`, any remark of coverage.py's would cost the report.
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                finish_coverage()
