"""LLVM IR, as a dialect: the end of every lowering."""

from typing import Any

from passopt.dialects.llvm import (
    addresses,
    aggregates,
    arithmetic,
    atomics,
    attributes,
    calls,
    casts,
    constants,
    control,
    functions,
    globals,
    memory,
    parameters,
    transfers,
    types,
)
from passopt.dialects.llvm.addresses import *
from passopt.dialects.llvm.aggregates import *
from passopt.dialects.llvm.arithmetic import *
from passopt.dialects.llvm.atomics import *
from passopt.dialects.llvm.attributes import *
from passopt.dialects.llvm.calls import *
from passopt.dialects.llvm.casts import *
from passopt.dialects.llvm.constants import *
from passopt.dialects.llvm.control import *
from passopt.dialects.llvm.enums import *
from passopt.dialects.llvm.functions import *
from passopt.dialects.llvm.globals import *
from passopt.dialects.llvm.memory import *
from passopt.dialects.llvm.transfers import *
from passopt.dialects.llvm.types import *
from passopt.ir.core import Operation
from passopt.ir.dialect import Dialect


class _LLVM(Dialect):
    allows_unknown_ops = True  # each release of LLVM has more intrinsics
    check_attribute = staticmethod(parameters.check_attribute)
    check_parameter = staticmethod(parameters.check_parameter)


DIALECT = _LLVM(
    "llvm",
    *(types, attributes, arithmetic, casts, aggregates, constants, control),
    *(addresses, memory, atomics, transfers, functions, calls, globals),
    f"{__name__}.intrinsics:OPS",
    f"{__name__}.debug",
    f"{__name__}.linking",
    f"{__name__}.metadata",
    f"{__name__}.metadata:RECORDS",
)


def intrinsic(name: str) -> Any:
    """The class of `llvm.intr.<name>`. Its fields are in its row in `intrinsics.py`."""
    op_class = DIALECT.find(Operation, f"llvm.intr.{name}")
    if op_class is None:
        raise KeyError(f"there is no intrinsic '{name}'")
    return op_class
