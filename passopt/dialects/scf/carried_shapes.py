"""What is known about the shapes of the tensors that loops carry."""

from collections.abc import Sequence

from passopt.define.destinations import DestinationStyle
from passopt.define.interfaces import RegionBranchLike
from passopt.define.shaped_ops import ShapedCast
from passopt.define.traits import Elementwise
from passopt.dialects import scf
from passopt.ir.attribute import Type
from passopt.ir.attributes import DYNAMIC
from passopt.ir.core import OpResult, Value
from passopt.ir.shaped import RankedTensorType, TensorType
from passopt.rewrite.region_branches import forwarded_operands


def forgetful_cast(value: Value) -> ShapedCast | None:
    """The tensor cast that gives this value, if all it does is to forget some sizes."""
    cast = value.defined_by(ShapedCast)
    if cast is None or cast.source.type is value.type:
        return None
    return cast if _implies(cast.source.type, value.type) else None


def _implies(exact: Type, loose: Type) -> bool:
    return (
        isinstance(exact, RankedTensorType)
        and isinstance(loose, RankedTensorType)
        and (exact.element_type, exact.encoding) == (loose.element_type, loose.encoding)
        and _has_sizes(exact, loose.shape)
    )


def _has_sizes(type_: Type, shape: Sequence[int]) -> bool:
    return (
        isinstance(type_, RankedTensorType)
        and type_.rank == len(shape)
        and all(size in (DYNAMIC, own) for own, size in zip(type_.shape, shape, strict=True))
    )


def keeps_shape(loop: scf.For, position: int, first: Value) -> bool:
    """Whether each iteration provably yields a tensor with the sizes that `first`'s type has."""
    assert isinstance(first.type, RankedTensorType)
    pending = [loop.body.entry.terminator.operands[position]]
    seen = {loop.carried_arguments()[position]}
    while pending:
        value = pending.pop()
        if value not in seen and not _has_sizes(value.type, first.type.shape):
            seen.add(value)
            sources = _shape_sources(value)
            if not sources:
                return False
            pending += sources
    return True


def _shape_sources(value: Value) -> Sequence[Value]:
    """Values of which one is sure to have this tensor's shape, or none if we cannot tell."""
    block = value.block
    op = value.defining_op or (None if block is None else block.parent_op)
    if isinstance(op, scf.Forall) and value in (shared := op.carried_arguments()):
        return [op.shared[shared.index(value)]]
    if isinstance(value, OpResult):
        if isinstance(op, DestinationStyle):
            return [op.tied_destination(value)]
        if isinstance(op, ShapedCast) or value.op.has_trait(Elementwise):
            return [each for each in value.op.operands if isinstance(each.type, TensorType)]
    if isinstance(op, RegionBranchLike):
        return [use.op.operands[use.index] for use in forwarded_operands(op).get(value, ())]
    return ()
