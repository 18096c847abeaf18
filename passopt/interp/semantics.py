"""Saying what an op does when it is run, and finding what was said."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

from passopt.ir.core import Operation

Registers = list[Any]
# What an op is translated to. That of a branch returns the number of the successor to go to.
Step = Callable[[Registers], Any]
Translate = Callable[[Any, Any], Step | None]

_BUILT_IN = {
    "affine": "affine",
    "arith": "numbers",
    "bufferization": "bufferization",
    "builtin": "control",
    "cf": "control",
    "complex": "complex",
    "func": "control",
    "index": "numbers",
    "linalg": "linalg packing",
    "math": "numbers",
    "memref": "memref memref_views shaped",
    "scf": "scf",
    "tensor": "tensor shaped",
    "ub": "control",
    "vector": "vector vector_memory vector_reductions",
}

_installed: list[Semantics] = []


class Semantics:
    """How to run ops of the `roots`: classes of ops, families or interfaces."""

    def __init__(self, roots: tuple[type, ...], translate: Translate) -> None:
        self.roots = roots
        self.translate = translate

    def install(self) -> Callable[[], None]:
        """Register these, as a member of a plugin. Returns what takes them back."""
        _installed.append(self)
        return lambda: _installed.remove(self)


def semantics(*roots: type) -> Callable[[Translate], Semantics]:
    """Tell the interpreter how to run ops that have no kernel.

    `function(op, translator)` is called once for each op. It returns the op's step, which is
    usually `translator.apply(...)`, or None if there is nothing to do.
    """
    return lambda function: Semantics(roots, function)


@cache
def _built_in(dialect: str) -> dict[type, Semantics]:
    files = ["interfaces", *_BUILT_IN.get(dialect, "").split()]
    members = [vars(import_module(f"passopt.interp.ops.{name}")).values() for name in files]
    found = [each for part in members for each in part if isinstance(each, Semantics)]
    return {root: each for each in found for root in each.roots}


def semantics_of(op: Operation) -> Semantics | None:
    """Those of the op's closest class that has any. A plugin's come before the built-in ones."""
    table = _built_in(op.definition.dialect)
    if _installed:
        table = table | {root: each for each in _installed for root in each.roots}
    for base in type(op).__mro__:
        if base in table:
            return table[base]
    return None
