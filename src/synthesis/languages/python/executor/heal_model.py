"""Names for the JSON that passes between heal and the executor. Its fields are declared in model/ and messages.ts."""

import ast
from typing import Any, TypeVar, Union

Message = dict[str, Any]
Value = dict[str, Any]
# A name and a value.
Field = list[Any]
Shape = dict[str, Any]
Clue = dict[str, Any]
Slot = dict[str, Any]
Signature = dict[str, Any]
Callee = dict[str, Any]
Call = dict[str, Any]
Case = list[Call]
Fixture = dict[str, Any]
Step = dict[str, Any]
Outcome = dict[str, Any]
# What is observed: "result", "receiver", "output", "files", "stub", or the index of an argument.
Subject = Union[str, int]

FunctionNode = Union[ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda]
T = TypeVar("T")
