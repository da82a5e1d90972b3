"""The project's global state as it was after loading. Putting it back is far cheaper than loading again."""

from __future__ import annotations

import collections
import functools
import re
import sys
import types
from collections.abc import Iterable
from typing import Any

import heal_project as project

CONTAINERS = (dict, list, set, collections.OrderedDict, collections.defaultdict, collections.deque)
CACHE = re.compile(r"cache|memo|^__\w+__$", re.I)
MAX_DEPTH = 4
MAX_ITEMS = 5000
CACHED_FUNCTION = type(functools.lru_cache(len))
ABSENT = object()

Changes = dict[tuple[int, object], tuple[object, object]]


class State:
    def __init__(self) -> None:
        self.namespaces: list[tuple[object, dict[str, object], dict[str, object]]] = []
        self.containers: list[tuple[str, Any, Iterable[Any]]] = []
        self.caches: list[functools._lru_cache_wrapper[object]] = []
        self.seen: set[int] = set()
        self.modules = {module.__name__: module for module in project.modules()}
        self.loaded = dict(sys.modules)
        self.streams = sys.stdin, sys.stdout, sys.stderr
        for module in self.modules.values():
            self.watch_namespace(module, 0)

    def watch_namespace(self, owner: object, depth: int) -> None:
        self.namespaces.append((owner, vars(owner), dict(vars(owner))))
        for name, value in list(vars(owner).items()):
            if not str(name).startswith("__"):
                self.watch(str(name), value, depth + 1)

    def watch(self, name: str, value: Any, depth: int) -> None:
        if depth > MAX_DEPTH or id(value) in self.seen:
            return
        self.seen.add(id(value))
        kind = type(value)
        if kind in CONTAINERS and len(value) <= MAX_ITEMS:
            self.containers.append((name, value, value.copy()))
            for item in list(value.values() if isinstance(value, dict) else value)[:20]:
                self.watch(name, item, depth + 1)
        elif kind is CACHED_FUNCTION:
            self.caches.append(value)
        elif kind is types.FunctionType:
            for default in value.__defaults__ or ():
                self.watch("default", default, depth + 1)
        elif project.holds_class(value if issubclass(kind, type) else kind) and kind.__dictoffset__:
            self.watch_namespace(value, depth)

    def changes(self) -> Changes:
        """The entries that were overwritten or taken out, with their old and new values. Caches do not count."""
        tables: list[tuple[object, object]] = [(current, saved) for _, current, saved in self.namespaces]
        tables += [(container, saved) for name, container, saved in self.containers if not CACHE.search(name)]
        found: Changes = {}
        for at, (current, saved) in enumerate(tables):
            if differs(current, saved):
                old, new = entries_of(saved), entries_of(current)
                # A container may grow, but a name that a module or class gains is a setting.
                names = {**new, **old} if at < len(self.namespaces) else old
                pairs = {name: (old.get(name, ABSENT), new.get(name, ABSENT)) for name in names}
                found.update({(at, name): pair for name, pair in pairs.items() if is_change(name, *pair)})
        return found

    def is_touched(self) -> bool:
        return any(differs(current, saved) for _, current, saved in [*self.namespaces, *self.containers])

    def restore(self) -> bool:
        """Gives whether a module or a stream had been replaced."""
        for cache in self.caches:
            cache.cache_clear()
        for _, container, saved in self.containers:
            if differs(container, saved):
                container.clear()
                (container.update if isinstance(container, (dict, set)) else container.extend)(saved)
        for owner, current, saved in self.namespaces:
            if differs(current, saved):
                restore_namespace(owner, current, saved)
        is_replaced = (sys.stdin, sys.stdout, sys.stderr) != self.streams
        sys.stdin, sys.stdout, sys.stderr = self.streams
        if differs(sys.modules, self.loaded):
            is_replaced |= any(sys.modules.get(name) is not module for name, module in self.loaded.items())
            sys.modules.update(self.loaded)
            self.loaded = dict(sys.modules)
        return is_replaced


def entries_of(container: Any) -> dict[object, object]:
    if isinstance(container, set):
        return dict.fromkeys(container)
    return dict(container) if hasattr(container, "keys") else dict(enumerate(container))


def is_change(name: object, old: object, new: object) -> bool:
    is_import = old is ABSENT and isinstance(new, types.ModuleType)
    return old is not new and not is_import and not CACHE.search(str(name)) and differs(old, new)


def only_counts(first: Changes, second: Changes) -> bool:
    """From the changes after one run and after two. A counter moves on each time, and a setting does not."""
    return first.keys() == second.keys() and all(
        type(new) in (int, float) and new != second[place][1] for place, (_, new) in first.items()
    )


def differs(current: object, saved: object) -> bool:
    try:
        return current != saved
    except Exception:
        return True


def restore_namespace(owner: object, current: dict[str, object], saved: dict[str, object]) -> None:
    for name in [*current, *(name for name in saved if name not in current)]:
        old, new = saved.get(name, ABSENT), current.get(name, ABSENT)
        if old is new:
            continue
        if old is ABSENT and (isinstance(new, types.ModuleType) or name.startswith("__")):
            saved[name] = new
            continue
        if isinstance(owner, type):
            type.__delattr__(owner, name) if old is ABSENT else type.__setattr__(owner, name, old)
        else:
            current.pop(name) if old is ABSENT else current.update({name: old})
