"""Tells an error that the code raises on purpose from a crash."""

from __future__ import annotations

import decimal
import dis
import re
from collections.abc import Iterator
from types import TracebackType

import heal_project as project
from heal_model import Outcome, Signature
from heal_protocols import OPERATORS
from heal_values import MAX_TEXT, is_steady

RAISE = dis.opmap["RAISE_VARARGS"]
# A container says "no such item" with the error of whatever it is built on.
LOOKUPS = {
    LookupError: re.compile(r"__(get|del)item__|pop\w*|remove|index"),
    AttributeError: re.compile(r"__getattr\w+"),
}


def entries_of(error: BaseException) -> Iterator[TracebackType]:
    entry = error.__traceback__
    while entry:
        yield entry
        entry = entry.tb_next


def is_raise_statement(entry: TracebackType) -> bool:
    code = entry.tb_frame.f_code
    return project.holds_file(code.co_filename) and code.co_code[entry.tb_lasti] == RAISE


def is_foreseen(error: BaseException, name: str, signature: Signature) -> bool:
    is_lookup = any(isinstance(error, kind) and names.fullmatch(name) for kind, names in LOOKUPS.items())
    return is_lookup or type(error).__name__ in signature.get("raises", ())


def is_refused_operand(error: BaseException, name: str, entries: list[TracebackType]) -> bool:
    in_project = any(project.holds_file(entry.tb_frame.f_code.co_filename) for entry in entries)
    return type(error) is TypeError and name in OPERATORS and not in_project


def turns_down_a_value(error: BaseException) -> bool:
    """This is how Python refuses a malformed text or an unknown name, so passing it on is no sign of a bug."""
    refusals = (ValueError, OverflowError, KeyError, re.error, decimal.InvalidOperation)
    return isinstance(error, refusals) or type(error) is LookupError


def is_broken_assumption(error: BaseException) -> bool:
    """A bare `assert` says what the caller must see to. It is no behaviour to pin, and no bug to report."""
    return type(error) is AssertionError and not error.args


def message_of(error: BaseException) -> str | None:
    try:
        return str(error).split("\n")[0]
    except Exception:
        return None


def described(error: BaseException, is_meant: bool, is_raised: bool) -> dict[str, object]:
    place = next(filter(None, map(project.place_of, type(error).__mro__)))
    message = message_of(error)
    # Python's own messages change between versions, so only a report may quote them.
    is_quotable = message and (not is_meant or (is_raised and is_steady(message)))
    return {
        "name": place[1],
        "message": message[:MAX_TEXT] if message and is_quotable else "",
        "reference": project.reference(*place),
        "hasText": message is not None,
    }


def failure_of(error: BaseException, name: str, signature: Signature, path: str) -> Outcome:
    """`name` and `signature` are those of what was called, and `path` is the target's file."""
    if is_broken_assumption(error):
        return {"ending": "crashed"}
    entries = list(entries_of(error))
    own_lines = [entry.tb_lineno for entry in entries if entry.tb_frame.f_code.co_filename == path]
    is_raised = is_raise_statement(entries[-1])
    is_meant = (
        is_raised or (own_lines and is_foreseen(error, name, signature)) or is_refused_operand(error, name, entries)
    )
    thrown = described(error, is_meant, is_raised)
    if own_lines and (is_meant or not turns_down_a_value(error)):
        thrown["line"] = own_lines[-1]
    if entries[-1].tb_frame.f_code.co_filename == path and not isinstance(error, (NameError, ImportError)):
        thrown["isOwn"] = True
    return {"ending": "threw" if is_meant else "crashed", "thrown": thrown}
