"""Says a condition in words, for the name of a test."""

from __future__ import annotations

import ast
import re

from heal_model import Wording
from heal_project import constant_in, last_name

SIGNS = {ast.Eq: "==", ast.Is: "==", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
MIRRORED = {"==": "==", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
DENIALS = {ast.NotEq: ast.Eq, ast.IsNot: ast.Is, ast.NotIn: ast.In}
VERBS = {"startswith": ("starts with", "does not start with"), "endswith": ("ends with", "does not end with")}
SHORT_NAMES = {"n", "age", "end", "id", "key", "max", "min", "qty", "sep", "sku", "tag", "url", "day"}
FLAG = re.compile(r"(is|has|use|with|no|allow|include|ignore|keep|preserve|show|skip|strip)_")
SENTINEL = re.compile(r"_*(missing|unset|sentinel|undefined|no_?default|not_?set)", re.I)


def subject_of(node: ast.AST | None) -> str | None:
    """A parameter, field or local with a real name. A length is spelled as phrases.ts expects it."""
    if isinstance(node, ast.Call) and last_name(node.func) == "len" and node.args:
        owner = subject_of(node.args[0])
        return owner and f"{owner}.length"
    if isinstance(node, ast.Subscript) and isinstance(key := getattr(node.slice, "value", None), str):
        return key
    return word_for(last_name(node).strip("_"))


def word_for(name: str) -> str | None:
    is_telling = (len(name) > 3 or name in SHORT_NAMES) and "cache" not in name
    return "it" if name == "self" else name if is_telling else None


def operand_of(node: ast.expr) -> str | None:
    is_literal = isinstance(node.operand if isinstance(node, ast.UnaryOp) else node, ast.Constant)
    return ast.unparse(node) if is_literal else subject_of(node)


def both(subject: object, yes: str, no: str) -> Wording:
    return {"phrases": [f"{subject} {yes}", f"{subject} {no}"]} if subject else {}


def wording_of(node: ast.expr) -> Wording:
    """`phrases` for true and false, or a `comparison`. With `denied` the two change places."""
    if isinstance(node, ast.Compare):
        return wording_of_comparison(node) if len(node.ops) == 1 else {}
    if isinstance(node, ast.Call) and last_name(node.func) != "len":
        return wording_of_call(node)
    subject = subject_of(node)
    if subject and (subject == "it" or subject.endswith((".length", "s"))) and not FLAG.match(subject):
        return both(subject.replace(".length", ""), "is not empty", "is empty")
    return both(subject, "is set", "is not set")


def wording_of_comparison(node: ast.Compare) -> Wording:
    left, kind, right = node.left, type(node.ops[0]), node.comparators[0]
    denied = kind in DENIALS
    kind = DENIALS.get(kind, kind)
    if kind is ast.In:
        words = wording_of_membership(operand_of(left), right)
    elif SENTINEL.match(last_name(right)):
        words = both(subject_of(left), "is not given", "is given")
    elif isinstance(left, ast.Constant):
        words = {"comparison": [subject_of(right), MIRRORED[SIGNS[kind]], operand_of(left)]}
    elif last_name(left) and last_name(left) == last_name(right):
        words = {"comparison": [subject_of(left), SIGNS[kind], "the other"]}
    else:
        words = {"comparison": [subject_of(left), SIGNS[kind], operand_of(right)]}
    return {**words, "denied": denied}


def wording_of_membership(item: str | None, container: ast.expr) -> Wording:
    name = subject_of(container)
    if name and not name.isupper():
        return both(item and name, f"has {item}", f"lacks {item}")
    is_fixed = name or constant_in(getattr(container, "elts", []), 0) is not None
    return both(is_fixed and item, "is a known one", "is unknown")


def wording_of_call(node: ast.Call) -> Wording:
    name, args = last_name(node.func).lstrip("_"), node.args
    owner = subject_of(getattr(node.func, "value", None))
    if name in ("isinstance", "issubclass", "hasattr") and len(args) == 2:
        return wording_of_check(name, *args)
    operand = args and operand_of(args[0])
    if name in VERBS and operand:
        return both(owner, *(f"{verb} {operand}" for verb in VERBS[name]))
    if name == "get" and operand:
        return both(operand, "is set", "is not set")
    return wording_of_quality(name, subject_of(args[0]) if args else owner)


def wording_of_quality(name: str, subject: str | None) -> Wording:
    """`text.isdigit()`, `is_valid(text)`"""
    asked = re.match(r"is_?(\w+)", name)
    quality = name if name == "callable" else asked and asked[1]
    return both(quality and subject, f"is {quality}", f"is not {quality}")


def wording_of_check(check: str, subject: ast.expr, wanted: ast.expr) -> Wording:
    if check == "hasattr":
        name = operand_of(wanted)
        return both(name and subject_of(subject), f"has {name}", f"lacks {name}")
    kind = last_name(next(iter(getattr(wanted, "elts", [])), wanted))
    return both(kind and subject_of(subject), f"is {kind}", f"is not {kind}")
