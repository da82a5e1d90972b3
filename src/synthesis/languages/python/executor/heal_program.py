"""The target's module, loaded once with probes. A mutant replaces the code of one function in place."""

from __future__ import annotations
import __future__

import ast
import gc
import importlib
import importlib.machinery
import importlib.util
import os
import sys
import types
from collections.abc import Callable, Iterator

from heal_instrument import Tracer, with_limits
from heal_model import FunctionNode, Message
from heal_project import FUNCTIONS, first_line, last_line


def codes_in(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from codes_in(constant)


def outermost_functions(node: ast.AST, owner: str | None = None) -> Iterator[tuple[FunctionNode, str | None]]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, FUNCTIONS):
            yield child, owner
        else:
            yield from outermost_functions(child, child.name if isinstance(child, ast.ClassDef) else owner)


class Build:
    """A file's code with probes, and its mutants."""

    def __init__(self, path: str, text: str, mutants: Message) -> None:
        self.path, self.text, self.mutants = path, text, mutants
        self.tracer = Tracer()
        self.variants: dict[str | None, dict[tuple[str, int], types.CodeType]] = {}
        self.functions: list[tuple[types.FunctionType, types.CodeType]] = []
        self.outermost = list(outermost_functions(ast.parse(text.lstrip("\ufeff"), path)))
        tree = with_limits(self.tracer.visit(ast.parse(text.lstrip("\ufeff"), path)))
        self.code = compile(ast.fix_missing_locations(tree), path, "exec", dont_inherit=True)

    def find_functions(self) -> None:
        self.functions = [
            (found, found.__code__)
            for found in gc.get_objects()
            if type(found) is types.FunctionType and found.__code__.co_filename == self.path
        ]

    def choose(self, mutant: str | None, afresh: bool = False) -> None:
        """By its id. With none, puts the original back. `afresh` is for functions made since the last look."""
        if afresh:
            self.find_functions()
        if mutant and mutant not in self.variants:
            self.variants[mutant] = self.compile_variant(**self.mutants[mutant])
        codes = self.variants.get(mutant, {})
        for function, original in self.functions:
            code = codes.get((original.co_name, original.co_firstlineno), original)
            function.__code__ = code if code.co_freevars == original.co_freevars else original

    def compile_variant(self, start: int, end: int, replacement: str) -> dict[tuple[str, int], types.CodeType]:
        """Compiles only the function around the edit, on its own lines and in a class of the same name."""
        units = self.text.encode("utf-16-le", "surrogatepass")
        parts = (units[: start * 2], units[start * 2 : end * 2], units[end * 2 :])
        before, old, after = (part.decode("utf-16-le", "surrogatepass") for part in parts)
        line = before.count("\n") + 1
        around = [pair for pair in self.outermost if first_line(pair[0]) <= line <= last_line(pair[0])]
        if not around:
            return {}
        node, owner = around[0]
        last = last_line(node) + replacement.count("\n") - old.count("\n")
        lines = (before + replacement + after).lstrip("\ufeff").split("\n")[first_line(node) - 1 : last]
        head = [f"class {owner}:" if owner else "if True:"] if lines[0][:1].isspace() else []
        padding = [""] * (first_line(node) - 1 - len(head))
        try:
            tree = ast.parse("\n".join(padding + head + lines) + "\n")
            if owner and "super()" in old:
                # The function must go on taking its class from its closure.
                method = getattr(tree.body[0], "body")[0]
                method.body.append(ast.parse("if False: __class__").body[0])
            code = compile(with_limits(tree), self.path, "exec", __future__.annotations.compiler_flag, True)
        except (SyntaxError, AttributeError):
            return {}
        return {(inner.co_name, inner.co_firstlineno): inner for inner in codes_in(code)}


# The loader's own bases disagree in typeshed, which shows in any class with a second base.
class Program(Build, importlib.machinery.SourceFileLoader):  # type: ignore[misc]
    def __init__(self, name: str, path: str, text: str, mutants: Message, prepare: Callable[[], object]) -> None:
        Build.__init__(self, path, text, mutants)
        importlib.machinery.SourceFileLoader.__init__(self, name, path)
        sys.meta_path.insert(0, self)
        # Only now, as a framework may import the module itself.
        prepare()
        self.module = importlib.import_module(name)
        if getattr(self.module, "__file__", None) != path:
            raise ImportError(f"the name {name} belongs to another module")
        self.find_functions()

    def find_spec(self, name: str, path: object = None, target: object = None) -> importlib.machinery.ModuleSpec | None:
        if name != self.name:
            return None
        is_package = os.path.basename(self.path) == "__init__.py"
        folders = [os.path.dirname(self.path)] if is_package else None
        return importlib.util.spec_from_file_location(name, self.path, loader=self, submodule_search_locations=folders)

    def get_code(self, _: str) -> types.CodeType:
        return self.code
