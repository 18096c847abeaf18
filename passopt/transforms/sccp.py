"""Sparse conditional constant propagation.

    cf.cond_br %true, ^next(%c1 : i32), ^next(%x : i32)
    ^next(%y: i32):                                          =>      return %c1 : i32
    return %y : i32

A value is replaced if it is one constant on every path that can run. Dead blocks stay.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, final

from passopt.analyses.dataflow import Domain, Solver
from passopt.ir.attribute import Attribute
from passopt.ir.constants import REAL_CONSTANTS, value_of_constant
from passopt.ir.core import Block, Operation, Value
from passopt.ir.definition import CONSTANT_LIKE
from passopt.ir.effects import is_trivially_dead
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass
from passopt.rewrite.folding import fold, folds_of
from passopt.rewrite.hoisting import ConstantPool
from passopt.rewrite.knots import knotted_within
from passopt.rewrite.rewriter import Rewriter


class SCCP(Pass[Operation], name="sccp"):
    """Propagate constants through branches, regions and calls."""

    def run(self, op: Operation, analyses: Analyses) -> Preserved:
        domain = ConstantDomain(op)
        facts = Solver(op, domain).facts
        rewriter = Rewriter()
        pool = ConstantPool(rewriter)

        def replace(value: Value, block: Block) -> bool:
            fact = facts.get(value, _VARIES)
            if fact.value is None:
                return False
            constant = pool.get(block, fact.dialect, fact.value, value.type)
            if constant is not None:
                rewriter.replace_uses(value, constant)
            return constant is not None

        pending = _blocks_reversed(op)
        while pending:
            block = pending.pop()
            for inner in block.ops():
                replaced = [replace(result, block) for result in inner.results]
                if replaced and all(replaced) and is_trivially_dead(inner):
                    rewriter.discard(inner)
                elif inner.regions:
                    pending += _blocks_reversed(inner)
                elif replaced and inner.results[0] in facts and inner not in domain.knotted:
                    apply_lingering_folds(inner, rewriter)
            for argument in block.arguments:
                replace(argument, block)
        return Preserved.NONE if rewriter.changes else Preserved.ALL


def apply_lingering_folds(op: Operation, rewriter: Rewriter) -> None:
    """mlir-opt makes these changes on its way to a fold's answer, and does not take them back."""
    for each in folds_of(op.definition).in_place:
        if each.lingers and fold(op, REAL_CONSTANTS) is not None and each.function(op):
            rewriter.modified(op)


def _blocks_reversed(op: Operation) -> list[Block]:
    return [block for region in op.regions for block in reversed(region.blocks)]


@final
class _Constant:
    """`dialect` is the one that can make an op for it."""

    def __init__(self, value: Attribute | None, dialect: str) -> None:
        self.value = value
        self.dialect = dialect


_VARIES: Final = _Constant(None, "")


class ConstantDomain(Domain[_Constant]):
    def __init__(self, root: Operation) -> None:
        self.knotted = knotted_within(root.walk())

    def unknown(self, value: Value) -> _Constant:
        return _VARIES

    def join(self, first: _Constant, second: _Constant) -> _Constant:
        return first if first.value is second.value else _VARIES

    def constant(self, fact: _Constant) -> Attribute | None:
        return fact.value

    def transfer(
        self, op: Operation, solver: Solver[_Constant]
    ) -> Sequence[_Constant | Value] | None:
        dialect = op.definition.dialect
        if op.definition.flags & CONSTANT_LIKE:
            value = value_of_constant(op)
            return None if value is None else [_Constant(value, dialect)]
        outcome = None if op in self.knotted else fold(op, solver.known(op))
        if outcome is None:
            return None
        return [part if isinstance(part, Value) else _Constant(part, dialect) for part in outcome]
