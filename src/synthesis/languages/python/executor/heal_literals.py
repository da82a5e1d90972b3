"""The constants and regular expressions of a file, from which inputs are drawn."""

import ast

from heal_project import last_name
from heal_values import value_of

MAX_CONSTANT = 40


def prose_in(tree):
    """Messages and docstrings are no input."""
    messages = (node for node in ast.walk(tree) if isinstance(node, (ast.Raise, ast.JoinedStr)))
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    return docstrings | {part for node in messages for part in ast.walk(node)}


def is_input(node):
    is_scalar = isinstance(node, ast.Constant) and type(node.value) in (int, float, str)
    return is_scalar and len(str(node.value)) <= MAX_CONSTANT


def pattern_of(node):
    """In JavaScript's spelling, if the node is a call such as `re.compile("…")`."""
    is_call = isinstance(node, ast.Call) and last_name(getattr(node.func, "value", None)) == "re" and node.args
    source = is_call and getattr(node.args[0], "value", None)
    return source.replace("(?P<", "(?<") if isinstance(source, str) else None


def literals_in(tree):
    prose = prose_in(tree)
    constants = [node for node in ast.walk(tree) if is_input(node) and node not in prose]
    return {
        "constants": [{"value": value_of(node.value), "line": node.lineno} for node in constants],
        "patterns": [{"source": pattern_of(node), "line": node.lineno} for node in ast.walk(tree) if pattern_of(node)],
    }
