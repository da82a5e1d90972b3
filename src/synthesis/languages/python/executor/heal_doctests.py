"""Doctests as examples. Each is also run as written, so that only a true disagreement is reported."""

from __future__ import annotations

import ast
import doctest
from collections.abc import Callable, Iterator
from typing import Any

import heal_project as project
from heal_confine import Guard, confined
from heal_examples import Script
from heal_model import Case, Outcome, Value
from heal_surface import Surface
from heal_values import OPAQUE, value_of

LENIENT = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
NOTHING = object()


def docstrings_in(filename: str) -> Iterator[tuple[str, int]]:
    for node in ast.walk(project.tree_of(filename)):
        if isinstance(node, (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)):
            text = ast.get_docstring(node, clean=False)
            if text and ">>>" in text:
                yield text, node.body[0].lineno


def run_as_written(statement: ast.stmt, scope: dict[str, Any]) -> tuple[object, str]:
    """What an expression gives or raises. An example that needs more than its docstring provides has no result."""

    def run() -> tuple[object, str]:
        try:
            if isinstance(statement, ast.Expr):
                result = eval(compile(ast.Expression(statement.value), "<input>", "eval", dont_inherit=True), scope)
                return result, repr(result)
            exec(compile(ast.Module([statement], []), "<input>", "exec", dont_inherit=True), scope)
            return None, ""
        except (NameError, ImportError):
            return NOTHING, ""
        except Exception as error:
            return error, ""

    result = confined(run)
    return result if result and not Guard.verdict else (NOTHING, "")


def expectation_of(example: doctest.Example, result: object, shown: str, outcome: Outcome) -> Value | None:
    """The documented value, if the case means the same as the example."""
    try:
        written = ast.literal_eval(example.want.strip())
    except (SyntaxError, ValueError, TypeError):
        return None
    if isinstance(result, Exception):
        return value_of(written) if outcome.get("thrown", {}).get("name") == type(result).__name__ else None
    actual = next((seen["value"] for seen in outcome["observed"] if seen["subject"] == "result"), OPAQUE)
    if actual is OPAQUE or actual.get("partial") or actual != value_of(result):
        return None
    holds = result == written or doctest.OutputChecker().check_output(example.want, shown + "\n", LENIENT)
    return actual if holds else value_of(written)


def statements_in(docstring: str) -> list[tuple[doctest.Example, ast.stmt]]:
    """Each with its example. A docstring that does not parse has none."""
    try:
        examples = doctest.DocTestParser().get_examples(docstring)
        parsed = [(example, statement) for example in examples for statement in ast.parse(example.source).body]
    except (SyntaxError, ValueError):
        return []
    return [(example, statement) for example, statement in parsed if not example.options.get(doctest.SKIP)]


def shown_by(statement: ast.stmt) -> ast.expr | None:
    """The expression whose value an example shows, without the `list(…)` that drains it."""
    node = statement.value if isinstance(statement, ast.Expr) else None
    if isinstance(node, ast.Call) and project.last_name(node.func) == "list" and len(node.args) == 1:
        return node.args[0]
    return node


def doctests_in(
    filename: str, surface: Surface, type_of: Callable[[Case], str | None], run: Callable[[Case], Outcome]
) -> Iterator[tuple[Case, int, Value | None]]:
    """Gives each case with its line, and with its documented value or None."""
    for text, first in docstrings_in(filename):
        script, scope, is_sound = Script(surface, type_of), dict(vars(surface.module)), True
        for example, statement in statements_in(text):
            line = first + example.lineno
            result, shown = run_as_written(statement, scope)
            is_sound = is_sound and result is not NOTHING
            calls = script.attempt(script.case, shown_by(statement))
            if calls:
                yield calls, line, expectation_of(example, result, shown, run(calls)) if is_sound else None
            script.found.clear()
            script.follow(statement)
            yield from ((other, line, None) for other in script.found if other != calls)
