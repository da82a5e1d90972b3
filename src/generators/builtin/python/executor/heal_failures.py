"""Tells an error that the code raises on purpose from a crash."""

import dis
import re

import heal_project as project
from heal_values import MAX_TEXT, is_steady

RAISE = dis.opmap["RAISE_VARARGS"]
# A container says "no such item" with the error of whatever it is built on.
LOOKUPS = {
    LookupError: re.compile(r"__(get|del)item__|pop\w*|remove|index"),
    AttributeError: re.compile(r"__getattr\w+"),
}


def failure_of(error, name, signature, path):
    """`name` and `signature` are those of what was called, and `path` is the target's file."""
    entries, entry = [], error.__traceback__
    while entry:
        entries.append(entry)
        entry = entry.tb_next
    code = entries[-1].tb_frame.f_code
    is_raised = project.holds_file(code.co_filename) and code.co_code[entries[-1].tb_lasti] == RAISE
    own = [entry.tb_lineno for entry in entries if entry.tb_frame.f_code.co_filename == path]
    is_lookup = any(isinstance(error, kind) and names.fullmatch(name) for kind, names in LOOKUPS.items())
    is_foreseen = is_lookup or type(error).__name__ in signature.get("raises", ())
    place = next(filter(None, map(project.place_of, type(error).__mro__)))
    try:
        message = str(error).split("\n")[0]
    except Exception:
        message = None
    is_meant = is_raised or (own and is_foreseen)
    has_text = message is not None
    if not has_text or (is_meant and not (is_raised and is_steady(message))):
        message = ""
    thrown = {
        "name": place[1],
        "message": message[:MAX_TEXT],
        "reference": project.reference(*place),
        "hasText": has_text,
    }
    # ValueError is how Python's own functions turn down a value, so passing one on is no sign of a bug.
    if own and (is_meant or not isinstance(error, (ValueError, OverflowError))):
        thrown["line"] = own[-1]
    return {"ending": "threw" if is_meant else "crashed", "thrown": thrown}
