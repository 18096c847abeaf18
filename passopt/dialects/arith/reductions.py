"""The op and the neutral element of each kind of reduction."""

import math
from typing import Any

from passopt.dialects import arith
from passopt.dialects.arith import AtomicKind
from passopt.ir.attribute import Attribute, Type
from passopt.ir.constants import splat
from passopt.ir.types import ScalarType

# The neutral element, or a function from the width to it.
_REDUCTIONS: dict[AtomicKind, tuple[Any, Any]] = {
    AtomicKind.addf: (arith.AddF, 0.0),
    AtomicKind.mulf: (arith.MulF, 1.0),
    AtomicKind.maximumf: (arith.MaximumF, -math.inf),
    AtomicKind.minimumf: (arith.MinimumF, math.inf),
    AtomicKind.maxnumf: (arith.MaxNumF, math.nan),
    AtomicKind.minnumf: (arith.MinNumF, math.nan),
    AtomicKind.addi: (arith.AddI, 0),
    AtomicKind.muli: (arith.MulI, 1),
    AtomicKind.andi: (arith.AndI, -1),
    AtomicKind.ori: (arith.OrI, 0),
    AtomicKind.xori: (arith.XOrI, 0),
    AtomicKind.maxu: (arith.MaxUI, 0),
    AtomicKind.minu: (arith.MinUI, -1),
    AtomicKind.maxs: (arith.MaxSI, lambda width: -(1 << (width - 1))),
    AtomicKind.mins: (arith.MinSI, lambda width: (1 << (width - 1)) - 1),
}


def combining_op(kind: AtomicKind) -> type[arith.IntegerBinary | arith.FloatBinary] | None:
    """None for `assign`, which has no op and no neutral element."""
    return _REDUCTIONS[kind][0] if kind in _REDUCTIONS else None


def neutral_element(kind: AtomicKind, type_: Type) -> Attribute | None:
    if kind not in _REDUCTIONS or not isinstance(type_, ScalarType):
        return None
    neutral = _REDUCTIONS[kind][1]
    return splat(neutral(type_.width) if callable(neutral) else neutral, type_)
