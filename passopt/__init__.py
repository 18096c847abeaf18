"""MLIR's `mlir-opt`, in Python.

    module = passopt.parse(text)
    passopt.run_pipeline(module, "module(func(cse))")
    print(module)

`passopt.api` has the rest: the IR, and the means to define passes and dialects.
"""

from typing import TYPE_CHECKING, Any

from passopt import registry

if TYPE_CHECKING:
    from passopt.api import DiagnosticError, parse, parse_file, run_pipeline, to_text

__version__ = "0.1.0"
__all__ = ["DiagnosticError", "is_compiled", "parse", "parse_file", "run_pipeline", "to_text"]


def is_compiled() -> bool:
    """Whether the hot core runs as machine code."""
    return not registry.load("passopt.ir.core:__file__").endswith(".py")


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in __all__:
            raise AttributeError(f"module 'passopt' has no attribute '{name}'")
        return registry.load(f"passopt.api:{name}")
