"""Loading plugins: those that the user names, and those that installed packages declare."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

from passopt.ir.diagnostics import DiagnosticError, error
from passopt.pm.failures import describe_exception, note_source_line
from passopt.pm.plugins import Plugin, on_restore, register, restore, snapshot

ENTRY_POINT_GROUP = "passopt.plugins"

_loaded: set[str] = set()


def load_plugin(name: str | os.PathLike[str]) -> None:
    """Register the `PLUGIN` of a .py file or a module, or `module:attribute`, once."""
    name = os.fspath(name)
    is_file = name.endswith(".py") or os.sep in name
    key = os.path.realpath(name) if is_file else name
    if key in _loaded:
        return
    _loaded.add(key)  # already, since loading it may well look for an unknown name
    mark = snapshot()
    on_restore(lambda: _loaded.remove(key))
    module_name, _, attribute = (name, "", "") if is_file else name.partition(":")
    try:
        if name.endswith((".so", ".dylib", ".dll")):
            raise ValueError("it is a shared library, and passopt's plugins are Python")
        module = _run_file(name) if is_file else import_module(module_name)
        plugin = getattr(module, attribute or "PLUGIN", None)
        if not isinstance(plugin, Plugin):
            raise ValueError(f"it has no `{attribute or 'PLUGIN'} = api.Plugin(...)`")
        register(plugin, source=name)
    except (Exception, SystemExit) as problem:
        restore(mark)
        raise _load_error(name, problem) from problem


def load_installed() -> None:
    for name in _installed():
        load_plugin(name)


@cache
def _installed() -> list[str]:
    """The current folder is left out, though Python may have put it on the path."""
    path = [entry for entry in sys.path if os.path.abspath(entry) != os.getcwd()]
    if not any(map(_may_declare_plugins, path)):
        return []
    from importlib.metadata import distributions

    points: list[Any] = [point for each in distributions(path=path) for point in each.entry_points]
    return sorted({point.value for point in points if point.group == ENTRY_POINT_GROUP})


def _may_declare_plugins(folder: str) -> bool:
    """Each file with a foreign op asks, and `importlib.metadata` costs more than a small run."""
    for name in os.listdir(folder) if os.access(os.path.join(folder, "."), os.R_OK) else ():
        if name.endswith("-info"):
            with (
                suppress(OSError),
                open(os.path.join(folder, name, "entry_points.txt"), "rb") as file,
            ):
                if ENTRY_POINT_GROUP.encode() in file.read():
                    return True
    return False


def _run_file(path: str) -> ModuleType:
    """Each load runs the file afresh, under a name that hides no module, and writes no cache."""
    stem = os.path.basename(path).removesuffix(".py")
    module = ModuleType(f"passopt_plugin_{len(_loaded)}_{stem}")
    module.__file__ = path
    with open(path, "rb") as stream:
        code = compile(stream.read(), path, "exec", dont_inherit=True)
    sys.modules[module.__name__] = module
    on_restore(lambda: sys.modules.pop(module.__name__, None))
    exec(code, vars(module))
    return module


def _load_error(name: str, problem: BaseException) -> DiagnosticError:
    is_ours = isinstance(problem, ValueError) or getattr(problem, "filename", "") == name
    reason = getattr(problem, "strerror", None) or str(problem)
    failure = error(
        f"cannot load plugin '{name}': {reason if is_ours else describe_exception(problem)}"
    )
    note_source_line(failure, problem)
    if isinstance(problem, ModuleNotFoundError):
        failure.hint("modules are found as Python finds them; add their folder to PYTHONPATH")
    return failure
