"""LLVM IR, as a dialect: the end of every lowering.

Many files have an attribute such as `llvm.emit_c_interface` and no llvm op, so ops load on demand.
"""

import sys
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from passopt.dialects.llvm import parameters
from passopt.ir.core import Operation
from passopt.ir.dialect import Dialect

if TYPE_CHECKING:
    from passopt.dialects.llvm.exports import *
else:

    def __getattr__(name: str) -> Any:
        if name.startswith("_") or find_spec(f"{__name__}.{name}"):
            raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
        value = getattr(import_module(f"{__name__}.exports"), name)
        setattr(sys.modules[__name__], name, value)
        return value


class _LLVM(Dialect):
    allows_unknown_ops = True  # each release of LLVM has more intrinsics
    check_attribute = staticmethod(parameters.check_attribute)
    check_parameter = staticmethod(parameters.check_parameter)


_MEMBERS = """
    types attributes arithmetic casts aggregates constants control addresses memory functions calls
    globals atomics transfers intrinsics:OPS debug linking metadata metadata:RECORDS
"""

DIALECT = _LLVM("llvm", *(f"{__name__}.{path}" for path in _MEMBERS.split()))


def intrinsic(name: str) -> Any:
    """The class of `llvm.intr.<name>`. Its fields are in its row in `intrinsics.py`."""
    op_class = DIALECT.find(Operation, f"llvm.intr.{name}")
    if op_class is None:
        raise KeyError(f"there is no intrinsic '{name}'")
    return op_class
