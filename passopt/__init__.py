"""MLIR's `mlir-opt`, in Python.

    module = passopt.parse(text)
    passopt.run_pipeline(module, "module(func(cse))")
    print(module)

`passopt.api` has the rest: the IR, and the means to define passes and dialects.
"""

from typing import TYPE_CHECKING, Any

from passopt import registry

if TYPE_CHECKING:
    from passopt.asm.reader import parse as parse, parse_file as parse_file
    from passopt.asm.writer import to_text as to_text
    from passopt.ir.diagnostics import DiagnosticError as DiagnosticError
    from passopt.pm.execution import run_pipeline as run_pipeline

__version__ = "0.1.0"

# Imported on first use, so that importing one module of the package stays cheap.
_HOMES = {
    "parse": "passopt.asm.reader",
    "parse_file": "passopt.asm.reader",
    "to_text": "passopt.asm.writer",
    "DiagnosticError": "passopt.ir.diagnostics",
    "run_pipeline": "passopt.pm.execution",
}


def is_compiled() -> bool:
    """Whether the hot core runs as machine code."""
    return not registry.load("passopt.ir.core:__file__").endswith(".py")


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'passopt' has no attribute '{name}'")
        return registry.load(f"{_HOMES[name]}:{name}")
