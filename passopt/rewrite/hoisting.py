"""Keeps one op for each constant, at the start of the closest isolated region."""

from __future__ import annotations

from typing import final

from passopt.ir.attribute import Attribute, Type
from passopt.ir.constants import value_of_constant
from passopt.ir.core import Block, Operation, Value
from passopt.ir.definition import ISOLATED, UNREGISTERED
from passopt.ir.locations import UNKNOWN_LOCATION
from passopt.rewrite.folding import make_constant
from passopt.rewrite.rewriter import Rewriter


@final
class ConstantPool:
    """A constant that is shared or leaves its block loses its location, which would mislead."""

    def __init__(self, rewriter: Rewriter) -> None:
        self._rewriter = rewriter
        self._constants: dict[object, Operation] = {}
        self._members: set[Operation] = set()
        self.has_moved = False

    def adopt(self, op: Operation) -> bool:
        """Hoist a constant-like op. If there is an equal one, replace it and return False."""
        if op.parent is None or op.operands or len(op.results) != 1 or op in self._members:
            return True
        home = _home(op.parent)
        key: object = (home, op.definition.dialect, value_of_constant(op), op.results[0].type)
        existing = self._constants.get(key)
        if existing is not None:
            self._rewriter.replace(op, existing)
            existing.origin = UNKNOWN_LOCATION
            return False
        if op.parent is not home or (op.prev is not None and op.prev not in self._members):
            if op.parent is not home:
                op.origin = UNKNOWN_LOCATION
            home.insert(op, home.first)
            self.has_moved = True
        self._constants[key] = op
        self._members.add(op)
        return True

    def get(self, block: Block, dialect: str, value: Attribute, type_: Type) -> Value | None:
        """The constant to use in this block, made if need be; None if the dialect has none."""
        home = _home(block)
        key: object = (home, dialect, value, type_)
        op = self._constants.get(key)
        if op is None:
            made = make_constant(dialect, value, type_)
            if made is None:
                return None
            op = self._constants.setdefault((home, made.definition.dialect, value, type_), made)
            self._constants[key] = op
            if op is made:
                self._members.add(self._rewriter.at_start(home).insert(op))
        op.origin = UNKNOWN_LOCATION
        return op.results[0]


def _home(block: Block) -> Block:
    while block.parent is not None:
        owner = block.parent.parent
        if (
            owner is None
            or owner.parent is None
            or owner.definition.flags & (ISOLATED | UNREGISTERED)
        ):
            return block.parent.blocks[0]
        block = owner.parent
    return block
