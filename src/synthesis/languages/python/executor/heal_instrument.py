"""Puts the probes into a syntax tree."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from heal_calendar import READINGS
from heal_probes import SEARCHES
from heal_project import last_line, last_name

if TYPE_CHECKING:
    from typing import TypeGuard


# They keep the order of what they are given.
ORDERED = {"list", "tuple", "iter", "enumerate", "zip", "map", "filter", "join", "extend", "chain", "fromkeys", "deque"}
# They differ from one machine to the next.
MACHINE = {
    "os": {"name"},
    "sys": {
        "argv",
        "byteorder",
        "executable",
        "implementation",
        "path",
        "platform",
        "prefix",
        "version",
        "version_info",
    },
}


def probe(name: str, at: ast.AST, *args: ast.expr | str | int) -> ast.Call:
    nodes = [arg if isinstance(arg, ast.AST) else ast.copy_location(ast.Constant(arg), at) for arg in args]
    callee = ast.copy_location(ast.Name(f"_heal_{name}", ast.Load()), at)
    return ast.copy_location(ast.Call(callee, nodes, []), at)


def statement(name: str, at: ast.AST, *args: ast.expr | str | int) -> ast.Expr:
    return ast.copy_location(ast.Expr(probe(name, at, *args)), at)


def with_limits(tree: ast.Module) -> ast.Module:
    """The probes that a mutant needs too."""
    for node in ast.walk(tree):
        if isinstance(node, (ast.For, ast.AsyncFor, ast.While)):
            node.body.insert(0, statement("turn", node))
        elif isinstance(node, ast.Call) and last_name(node.func) in READINGS:
            node.func = probe("calendar", node.func, node.func)
    return tree


def is_docstring(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def lines_of(node: ast.stmt | ast.ExceptHandler) -> range:
    """Those of a simple statement, or of the head of a compound one."""
    inner = getattr(node, "body", None)
    if hasattr(node, "subject"):
        return range(node.lineno, node.subject.end_lineno + 1)
    return range(node.lineno, max(node.lineno + 1, inner[0].lineno) if inner else last_line(node) + 1)


def is_comparison(node: ast.AST, operators: int) -> TypeGuard[ast.Compare]:
    return isinstance(node, ast.Compare) and len(node.ops) == operators


def unchained(node: ast.Compare) -> ast.BoolOp:
    """`0 < n and n < 9` for `0 < n < 9`."""
    pairs = zip([node.left, *node.comparators], node.ops, node.comparators)
    halves: list[ast.expr] = [ast.copy_location(ast.Compare(left, [op], [right]), node) for left, op, right in pairs]
    return ast.copy_location(ast.BoolOp(ast.And(), halves), node)


def span_of(node: ast.expr | ast.pattern) -> list[list[int | None]]:
    """That of a comparison is from operand to operand, which tells the links of a chain apart."""
    first, last = (node.left, node.comparators[-1]) if isinstance(node, ast.Compare) else (node, node)
    return [[first.lineno, first.col_offset], [last.end_lineno, last.end_col_offset]]


class Tracer(ast.NodeTransformer):
    """`lines` and `conditions` say what the numbers in the probes stand for."""

    def __init__(self) -> None:
        self.lines: list[list[int]] = []
        self.conditions: list[dict[str, object]] = []
        # The branch of each `except` and `case`.
        self.arms: dict[ast.AST, int] = {}
        self.depth = 0
        # Code asks for the version of Python in a condition so as to behave the same on all.
        self.version_checks: set[ast.AST] = set()

    def mark(self, at: ast.AST, lines: Iterable[int]) -> ast.Expr:
        self.lines.append(list(lines))
        return statement("ran", at, len(self.lines) - 1)

    def branch(self, node: ast.expr | ast.ExceptHandler | ast.pattern, **facts: object) -> int:
        self.conditions.append({"line": node.lineno, **facts})
        return len(self.conditions) - 1

    def visit(self, node: ast.AST) -> Any:
        if not self.depth or not isinstance(node, ast.stmt) or is_docstring(node):
            return super().visit(node)
        before = [self.mark(node, lines_of(node))]
        for handler in getattr(node, "handlers", []):
            self.arms[handler] = self.branch(handler, decides=False)
            before.append(statement("near", node, self.arms[handler]))
        for case in getattr(node, "cases", []):
            self.arms[case] = self.branch(case.pattern, decides=True, span=span_of(case.pattern))
            before.append(statement("near", node, self.arms[case]))
        return [*before, super().visit(node)]

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        module = ast.Module(statements, [])
        self.generic_visit(module)
        return module.body

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> ast.AST:
        head = lines_of(node)
        start = 1 if is_docstring(node.body[0]) else 0
        self.depth += 1
        node.body[start:] = [self.mark(node, head), *self.block(node.body[start:])]
        self.depth -= 1
        return node

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        entry = self.mark(node, range(node.lineno, last_line(node) + 1)).value
        node.body = ast.copy_location(ast.BoolOp(ast.Or(), [entry, self.visit(node.body)]), node)
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        node.value = node.value and self.visit(node.value)
        return node

    def arm(self, node: ast.ExceptHandler | ast.match_case, head: ast.AST, lines: Iterable[int]) -> ast.AST:
        node.body = [self.mark(head, lines), statement("near", head, self.arms[node], True), *self.block(node.body)]
        return node

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.AST:
        return self.arm(node, node, lines_of(node)) if self.depth else self.generic_visit(node)

    def visit_match_case(self, node: ast.match_case) -> ast.AST:
        if not self.depth:
            return self.generic_visit(node)
        node.guard = node.guard and self.condition(node.guard, True)
        return self.arm(node, node.pattern, [node.pattern.lineno])

    def visit_If(self, node: ast.If | ast.IfExp | ast.While | ast.Assert) -> ast.AST:
        if not self.depth:
            return self.generic_visit(node)
        test, node.test = self.condition(node.test, isinstance(node, (ast.If, ast.IfExp))), ast.Constant(None)
        self.generic_visit(node)
        node.test = test
        return node

    visit_IfExp = visit_While = visit_Assert = visit_If

    def visit_For(self, node: ast.For) -> ast.AST:
        items = probe("in_some_order", node.iter, node.iter)
        self.generic_visit(node)
        node.iter = items
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        node.ifs = [self.condition(test, False) for test in node.ifs]
        node.iter = probe("in_some_order", node.iter, self.visit(node.iter))
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if last_name(node.func) in ORDERED:
            node.args = [arg if isinstance(arg, ast.Starred) else probe("in_some_order", arg, arg) for arg in node.args]
        elif self.depth and isinstance(node.func, ast.Attribute) and node.func.attr in SEARCHES:
            node.func = probe("seeking", node.func, node.func)
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        is_fact = isinstance(node.ctx, ast.Load) and node.attr in MACHINE.get(getattr(node.value, "id", ""), ())
        if not is_fact or not self.depth or node in self.version_checks:
            return self.generic_visit(node)
        return probe("of_this_machine", node, node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        return self.condition(node, False) if self.depth and is_comparison(node, 1) else self.generic_visit(node)

    def condition(self, node: ast.expr, decides: bool, negated: bool = False) -> ast.expr:
        if isinstance(node, ast.Constant):
            return node
        if isinstance(node, ast.BoolOp):
            node.values = [self.condition(value, decides, negated) for value in node.values]
            return node
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            node.operand = self.condition(node.operand, decides, not negated)
            return node
        if is_comparison(node, 2) and isinstance(node.comparators[0], ast.Name):
            return self.condition(unchained(node), decides, negated)
        return self.measured(node, decides, negated)

    def measured(self, node: ast.expr, decides: bool, negated: bool) -> ast.expr:
        branch = self.branch(node, decides=decides, negated=negated, span=span_of(node))
        self.version_checks.update(part for part in ast.walk(node) if last_name(part) == "version_info")
        self.generic_visit(node)
        if is_comparison(node, 1):
            return probe("compare", node, branch, type(node.ops[0]).__name__, node.left, node.comparators[0])
        return probe("truth", node, branch, node)
