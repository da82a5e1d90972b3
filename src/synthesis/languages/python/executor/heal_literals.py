"""The constants and regular expressions of a file, from which inputs are drawn."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from heal_model import Message
from heal_project import last_name
from heal_values import value_of

if TYPE_CHECKING:
    from typing import TypeGuard


MAX_CONSTANT = 40


def prose_in(tree: ast.Module) -> set[ast.AST]:
    """Messages and docstrings are no input."""
    messages = (node for node in ast.walk(tree) if isinstance(node, (ast.Raise, ast.JoinedStr)))
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    return docstrings | {part for node in messages for part in ast.walk(node)}


def is_input(node: ast.AST) -> TypeGuard[ast.Constant]:
    if not isinstance(node, ast.Constant):
        return False
    return type(node.value) in (int, float, str) and len(str(node.value)) <= MAX_CONSTANT


def pattern_of(node: ast.Call) -> str | None:
    """In JavaScript's spelling, if the node is a call such as `re.compile("…")`."""
    is_call = last_name(getattr(node.func, "value", None)) == "re" and node.args
    source = is_call and getattr(node.args[0], "value", None)
    return source.replace("(?P<", "(?<") if isinstance(source, str) else None


def literals_in(tree: ast.Module) -> Message:
    prose = prose_in(tree)
    constants = [node for node in ast.walk(tree) if is_input(node) and node not in prose]
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    return {
        "constants": [{"value": value_of(node.value), "line": node.lineno} for node in constants],
        "patterns": [{"source": pattern_of(node), "line": node.lineno} for node in calls if pattern_of(node)],
    }
