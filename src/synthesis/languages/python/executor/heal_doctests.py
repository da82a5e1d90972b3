"""Runs each doctest as written, so that only a true disagreement is reported."""

from __future__ import annotations

import ast
import doctest
from collections.abc import Iterator
from typing import Any

import heal_project as project
from heal_confine import Guard, confined
from heal_model import Message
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


def judged(example: doctest.Example, result: object, shown: str) -> Message | None:
    """What it gave or raised, and the documented value."""
    try:
        written = ast.literal_eval(example.want.strip())
    except (SyntaxError, ValueError, TypeError):
        return None
    if isinstance(result, Exception):
        return {"raised": type(result).__name__, "expected": value_of(written)}
    gave = value_of(result)
    if gave is OPAQUE or gave.get("partial"):
        return None
    holds = result == written or doctest.OutputChecker().check_output(example.want, shown + "\n", LENIENT)
    return {"gave": gave, "expected": gave if holds else value_of(written)}


def statements_in(docstring: str) -> list[tuple[doctest.Example, ast.stmt]]:
    """Each with its example. A docstring that does not parse has none."""
    try:
        examples = doctest.DocTestParser().get_examples(docstring)
        parsed = [(example, statement) for example in examples for statement in ast.parse(example.source).body]
    except (SyntaxError, ValueError):
        return []
    return [(example, statement) for example, statement in parsed if not example.options.get(doctest.SKIP)]


def doctests_in(filename: str, names: dict[str, Any]) -> Iterator[Message]:
    """The code of each docstring, on the lines that it has there."""
    for text, first in docstrings_in(filename):
        scope, code, is_sound = dict(names), "", True
        results: dict[int, Message] = {}
        for example, statement in statements_in(text):
            result, shown = run_as_written(statement, scope)
            is_sound = is_sound and result is not NOTHING
            code += "\n" * (example.lineno - code.count("\n"))
            verdict = is_sound and judged(example, result, shown)
            if verdict:
                results[code.count("\n") + 1] = verdict
            code += f"{ast.get_source_segment(example.source, statement)}\n"
        yield {"code": code, "line": first, "results": results}
