"""Plugins: adding to the registry, and taking back what was added."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from passopt import registry
from passopt.ir.dialect import Dialect
from passopt.pm.passes import Pass, Pipeline

API_VERSION = 1

Undo = Callable[[], object]

_undo_log: list[Undo] = []
_sources: dict[tuple[str, str], str] = {}  # of what was added, by kind and name
_self_installed: list[object] = []
# Instrumentation classes, which the command adds to every run.
INSTRUMENTATIONS: list[Any] = []


class Plugin:
    """What a file or a module offers, as its `PLUGIN`. Making one registers nothing.

    Members are passes, pipelines, dialects, classes of ops, types and attributes (each joins the
    dialect that its name says), and subclasses of `Instrumentation`. Anything else must have a
    method `install()`, which puts it to work and returns a function that takes it back.
    """

    def __init__(self, *members: object, api_version: int) -> None:
        self.members = members
        self.api_version = api_version


def register(*members: object, source: str = "") -> None:
    """Add a plugin, or members of one, so that text can name them. It adds all or none."""
    source = source or sys._getframe(1).f_code.co_filename
    mark = snapshot()
    try:
        for member in members:
            _install(member, source)
    except BaseException:
        restore(mark)
        raise


def snapshot() -> int:
    """A mark to give to `restore`."""
    return len(_undo_log)


def restore(mark: int) -> None:
    """Take back all that was registered or loaded since the snapshot."""
    while len(_undo_log) > mark:
        _undo_log.pop()()


@contextmanager
def registry_scope() -> Iterator[None]:
    """What is registered or loaded within this block is gone after it."""
    mark = snapshot()
    try:
        yield
    finally:
        restore(mark)


def on_restore(undo: Undo) -> None:
    _undo_log.append(undo)


def add_only_passes() -> bool:
    """Whether the built-in dialects and passes do just what they would with no plugin."""
    return not (INSTRUMENTATIONS or _self_installed or any(kind != "pass" for kind, _ in _sources))


def find_pass(name: str) -> Any:
    """A pass's class or a pipeline, or None. Installed plugins are looked at only if need be."""
    if name not in registry.PASSES and name not in registry.PIPELINES:
        registry.load("passopt.pm.loading:load_installed")()
    return registry.PASSES.get(name) or registry.PIPELINES.get(name)


def _install(member: Any, source: str) -> None:
    if isinstance(member, Plugin):
        if member.api_version != API_VERSION:
            raise ValueError(f"it is for api_version={member.api_version}, not {API_VERSION}")
        register(*member.members, source=source)
    elif isinstance(member, Dialect):
        _add_dialect(member, source)
    elif isinstance(member, Pipeline):
        _add_pass(registry.PIPELINES, member, source)
    elif isinstance(member, type):
        _install_class(member, source)
    elif hasattr(member, "install"):
        on_restore(member.install())
        _self_installed.append(member)
        on_restore(_self_installed.pop)
    else:
        raise _refusal(member)


def _install_class(member: Any, source: str) -> None:
    if issubclass(member, Pass):
        _add_pass(registry.PASSES, member, source)
    elif name := vars(member).get("full_name"):
        _extend_dialect(Dialect(name.partition(".")[0], member), source)
    elif issubclass(member, registry.load("passopt.pm.instrumentation:Instrumentation")):
        INSTRUMENTATIONS.append(member)
        on_restore(INSTRUMENTATIONS.pop)
    else:
        raise _refusal(member)


def _refusal(member: object) -> TypeError:
    if isinstance(member, Pass):
        advice = "list the class, not an instance"
    elif isinstance(member, type):
        advice = "an op, a type or an attribute needs a `name=`"
    else:
        advice = "patterns and rules go in `rewrite_pass`, or in `Rewrites` for canonicalize"
    title = getattr(member, "__name__", None) or getattr(member, "name", None) or repr(member)
    return TypeError(f"{title} cannot be a member of a plugin; {advice}")


def _claim(kind: str, name: str, member: object, holder: object, source: str) -> bool:
    """Whether the member is new. It is an error if its name has another holder."""
    if holder is None:
        _sources[kind, name] = source
        on_restore(lambda: _sources.pop((kind, name)))
    elif holder is not member:
        dialect = _sources.get(("dialect", name.partition(".")[0]), "passopt itself")
        first = _sources.get((kind, name), dialect)
        raise registry.DuplicateName(f"{kind} '{name}' is defined by both {first} and {source}")
    return holder is None


def _add_row(table: registry.Table, name: str, member: object) -> None:
    table.add(name, member)
    on_restore(lambda: table.remove(name))


def _add_pass(table: registry.Table, member: Any, source: str) -> None:
    """Passes and pipelines share their names, since text does not tell them apart."""
    holder = registry.PASSES.get(member.name) or registry.PIPELINES.get(member.name)
    if _claim("pass", member.name, member, holder, source):
        _add_row(table, member.name, member)


def _add_dialect(dialect: Dialect, source: str) -> None:
    if _claim("dialect", dialect.name, dialect, registry.DIALECTS.get(dialect.name), source):
        _add_row(registry.DIALECTS, dialect.name, dialect)


def _extend_dialect(part: Dialect, source: str) -> None:
    if part.name not in registry.DIALECTS:
        _add_dialect(Dialect(part.name), source)
    whole = registry.DIALECTS.get(part.name)
    for kind in ("op", "type", "attribute"):
        table = getattr(whole, kind + "s")
        for name, member in getattr(part, kind + "s").items():
            if _claim(kind, name, member, table.get(name), source):
                table[name] = member
                on_restore(partial(table.pop, name))
