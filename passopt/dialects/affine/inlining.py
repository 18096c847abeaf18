"""What may be inlined into affine loops and conditions, where fewer values are valid inputs."""

from collections.abc import Mapping, Sequence

from passopt.define.op import Op
from passopt.dialects.affine.validity import DIMENSION, NEITHER, SYMBOL, role_of
from passopt.ir.constants import constant_value
from passopt.ir.core import Operation, Region, Value
from passopt.ir.definition import AFFINE_SCOPE, RECURSIVE_EFFECTS
from passopt.ir.effects import own_effects


class AffineOp(Op):
    """An op that can be inlined into an affine scope or an affine region, and nowhere else."""

    def can_inline(self, into: Region, values: Mapping[Value, Value]) -> bool:
        owner = into.parent
        if owner is not None and owner.definition.flags & AFFINE_SCOPE:
            return True
        return isinstance(owner, AffineRegions) and self.stays_valid(values)

    def stays_valid(self, values: Mapping[Value, Value]) -> bool:
        """Whether the op is valid in an affine region, with these for its function's arguments."""
        return True


class AffineRegions(AffineOp):
    """An affine loop or condition. It takes in only ops whose effects affine analyses can see."""

    def accepts_inlined(self, body: Region) -> bool:
        return len(body.blocks) == 1 and all(map(_is_analyzable, body.entry))


def _is_analyzable(op: Operation) -> bool:
    """An op with regions counts if it declares effects of its own, as linalg's do, and has none."""
    if op.definition.flags & RECURSIVE_EFFECTS and op.definition.memory_effects is None:
        return False
    return not own_effects(op) or isinstance(op, AffineEffects)


class AffineEffects(AffineOp):
    """An op that touches only the elements that a map names."""


def role_when_inlined(value: Value, values: Mapping[Value, Value]) -> int:
    """What a value at the top of a function is sure to be, once that is inside an affine region."""
    if value in values:
        return role_of(values[value])
    op = value.defining_op
    if op is not None and op.name.endswith(".dim") and constant_value(op.operands[1]) is not None:
        block = values[op.operands[0]].block if op.operands[0] in values else None
        owner = None if block is None else block.parent_op
        return SYMBOL if owner is not None and owner.definition.flags & AFFINE_SCOPE else NEITHER
    return NEITHER if constant_value(value) is None else SYMBOL


def inputs_stay_valid(
    inputs: Sequence[Value], dimensions: int, values: Mapping[Value, Value]
) -> bool:
    return all(
        role_when_inlined(value, values) >= (DIMENSION if position < dimensions else SYMBOL)
        for position, value in enumerate(inputs)
    )
