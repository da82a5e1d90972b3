"""Loading may read the repository and its dependencies. Any other file spoils the module that asks for it."""

import _socket
import ast
import contextlib
import importlib.util
import os
import platform
import re
import sys
from collections.abc import Callable, Iterator
from types import FrameType, ModuleType
from typing import Any, Optional

import heal_confine as confinement
import heal_project as project

READS = ("open", "os.listdir", "os.scandir")
CACHED = re.compile(r"__pycache__[/\\]([^./\\]+)\.[^/\\]*pyc$")
PUBLIC = re.compile(r"/(usr|lib\w*|dev|System)/|/etc/(mime\.types|localtime|ssl/)|/proc/self/statm$")
SYSTEM = re.compile(r"/(proc|sys|etc|opt)/")

# For the name of each of the project's modules that was refused a file, that file.
refused: dict[str, str] = {}


def is_within(path: str, folder: str) -> bool:
    return (path + os.sep).startswith(folder.rstrip(os.sep) + os.sep)


def library_folders() -> list[str]:
    """Before the project adds to the path. Editable installs count."""
    finders = [module for name, module in sys.modules.items() if name.startswith("__editable__")]
    mapped = [folder for finder in finders for folder in getattr(finder, "MAPPING", {}).values()]
    linked = [os.path.realpath(folder) for folder in [*sys.path, *mapped] if folder]
    prefixes = [os.path.realpath(folder) for folder in (sys.prefix, sys.base_prefix, os.path.dirname(__file__))]
    folders = prefixes + [folder for folder in linked if not is_within(folder, project.root)]
    return [folder for folder in folders if not is_within(project.root, folder)]


def loading_module() -> dict[str, Any]:
    """The globals of the innermost module that is being imported."""
    frame: Optional[FrameType] = sys._getframe()
    while frame and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    return frame.f_globals if frame else {}


class Border:
    def __init__(self, outside: dict[str, Any]) -> None:
        self.home: str = outside["home"]
        self.fake_home: str = outside["variables"]["HOME"]
        self.ignored = {entry.rstrip("/") for entry in outside["ignored"]}
        self.built = re.compile(outside["built"])
        self.libraries = library_folders()

    def is_own(self, path: str) -> bool:
        if "-packages" + os.sep in path or any(is_within(path, each) for each in [project.folder, *self.libraries]):
            return True
        if not is_within(path, project.root):
            is_for_library = not project.holds_file(loading_module().get("__file__"))
            return bool(PUBLIC.match(path) or (is_for_library and SYSTEM.match(path)))
        parts = os.path.relpath(path, project.root).split(os.sep)
        is_ignored = any("/".join(parts[: count + 1]) in self.ignored for count in range(len(parts)))
        return not is_ignored or bool(self.built.search("/".join(parts)))

    def spoil(self, path: str) -> None:
        module = loading_module()
        if project.holds_file(module.get("__file__")):
            refused.setdefault(module["__name__"], path.replace(project.root + os.sep, ""))

    def look(self, file: object) -> None:
        path = os.fsdecode(file) if isinstance(file, (str, bytes, os.PathLike)) else ""
        if is_within(path, self.fake_home) and os.path.isfile(path.replace(self.fake_home, self.home, 1)):
            self.spoil(path)

    def audit(self, event: str, args: tuple[Any, ...]) -> None:
        if event not in READS or not isinstance(args[0], (str, bytes, os.PathLike)):
            return
        # The import system lists every folder on its path.
        if event != "open" and confinement.is_excused():
            return
        was_in_case, confinement.Guard.in_case = confinement.Guard.in_case, False
        try:
            self.look(args[0])
            path = os.path.realpath(CACHED.sub(r"\1.py", os.fsdecode(args[0])))
            if self.is_own(path) or not os.path.exists(path):
                return
        finally:
            confinement.Guard.in_case = was_in_case
        if was_in_case:
            confinement.stop("blocked")
        self.spoil(path)
        raise FileNotFoundError(2, "No such file or directory", path)

    def watching(self, stat: Callable[..., Any]) -> Callable[..., Any]:
        def watched(path: object, *args: Any, **named: Any) -> Any:
            self.look(path)
            return stat(path, *args, **named)

        for abilities in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
            if stat in abilities:
                abilities.add(watched)
        return watched


def stand_in_for_names(name: str, home: str) -> None:
    os.getlogin = _socket.gethostname = lambda: name
    if "socket" in sys.modules:
        setattr(sys.modules["socket"], "gethostname", _socket.gethostname)
    if os.name == "posix":
        import pwd

        machine = os.uname()
        os.uname = lambda: os.uname_result((machine.sysname, name, machine.release, name, machine.machine))
        setattr(platform, "_uname_cache", None)
        user = pwd.struct_passwd((name, "x", -1, -1, name, home, name))
        pwd.getpwuid, pwd.getpwnam = lambda _: user, lambda _: user


def hide(outside: dict[str, Any]) -> None:
    border = Border(outside)
    os.environ.update(outside["variables"])
    stand_in_for_names(outside["standIn"], border.fake_home)
    os.stat = border.watching(os.stat)
    sys.addaudithook(border.audit)


def imports_of(module: ModuleType) -> Iterator[str]:
    for node in ast.walk(project.tree_of(module.__file__)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            with contextlib.suppress(ImportError):
                base = importlib.util.resolve_name("." * node.level + (node.module or ""), module.__package__)
                names = [f"{base}.{alias.name}" for alias in node.names]
                yield from (name if name in sys.modules else base for name in names)


def refused_to(name: str) -> Optional[str]:
    """A file that this module was refused, or one of those that it imports. If it did not load, any that was."""
    if name not in sys.modules:
        return next(iter(refused.values()), None)
    names = [name] if refused else []
    for each in names:
        if each in refused:
            return refused[each]
        if project.holds_module(sys.modules.get(each)):
            names.extend(set(imports_of(sys.modules[each])) - set(names))
    return None
