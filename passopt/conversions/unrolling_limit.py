"""Refuses vectors that would unroll to more code than memory holds."""

from math import prod

from passopt.ir.core import Operation
from passopt.ir.shaped import VectorType

MAX_ROWS = 1 << 18


def require_unrollable(op: Operation) -> None:
    for value in (*op.operands, *op.results):
        if isinstance(value.type, VectorType) and prod(value.type.shape[:-1]) > MAX_ROWS:
            raise op.error(f"has a vector of more than the limit of {MAX_ROWS:,} rows to unroll")
