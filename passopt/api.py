"""The names that a program or a plugin may rely on. `docs/reference/api.md` describes them.

They are listed in `api.pyi`. Each is imported on first use, so a plugin pays only for its own.
"""

import ast
from importlib import import_module

with open(__file__ + "i", "rb") as _stub:
    _HOMES = {
        alias.name: statement.module
        for statement in ast.parse(_stub.read()).body
        for alias in statement.names
    }

__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        from passopt.support.suggest import did_you_mean

        hint = "" if name.startswith("_") else did_you_mean(name, _HOMES)
        raise AttributeError(f"passopt.api has no '{name}'; {hint}".removesuffix("; "))
    value = globals()[name] = getattr(import_module(_HOMES[name]), name)
    return value


def __dir__() -> list[str]:
    return __all__
