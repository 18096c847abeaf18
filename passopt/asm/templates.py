"""The text of an op with holes for its operands and successors.

Ops of one signature share it.
"""

from __future__ import annotations

from typing import Final, final

from passopt.ir.core import Operation

# Nothing else that is printed holds this: a NUL marks an alias, and is followed by a number.
HOLE: Final = "\0%\0"


@final
class Template:
    """`texts` stand before, between and after the operands at `positions`; -1 is successor 0."""

    def __init__(self, text: str, default_dialect: str) -> None:
        parts = text.split(HOLE)
        self.texts = parts[::2]
        self.positions = [int(part) for part in parts[1::2]]
        self.default_dialect = default_dialect


def uses_nothing_twice(op: Operation) -> bool:
    return len({*op.operands, *op.successors}) == len(op.operands) + len(op.successors)
