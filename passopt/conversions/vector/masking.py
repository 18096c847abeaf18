"""Lowers masks to constants and comparisons, and flat transfers to loads and stores."""

from passopt.conversions.vector.control import size_of
from passopt.conversions.vector.permutations import runs_along_minor
from passopt.conversions.vector.unrolling import has_rows, zeros
from passopt.dialects import arith, vector
from passopt.dialects.arith.attributes import IntegerPredicate
from passopt.dialects.vector.building import broadcast, fill_rows, insert
from passopt.dialects.vector.memory import has_unit_minor_stride
from passopt.dialects.vector.rewrites.queries import uniform_mask
from passopt.dialects.vector.shapes import (
    UNIT_DIM,
    inner_type,
    is_scalable,
    mask_type_of,
    vector_of,
    vector_type,
)
from passopt.ir.core import Value
from passopt.ir.elements import DenseNumbersAttr
from passopt.ir.shaped import MemRefType, ShapedType, VectorType
from passopt.ir.types import IntegerType, i1, index
from passopt.rewrite.patterns import pattern
from passopt.rewrite.rewriter import Rewriter


def counting(rw: Rewriter, type_: ShapedType) -> Value:
    """The constant 0, 1, 2 and so on."""
    return rw.constant(DenseNumbersAttr.of(type_, list(range(type_.element_count))), type_)


@pattern(vector.Step)
def step_to_constant(op: vector.Step, rw: Rewriter) -> None:
    if not is_scalable(op.result.type):
        rw.replace(op, counting(rw, vector_type(op.result)))


@pattern(vector.ConstantMask)
def lower_constant_mask(op: vector.ConstantMask, rw: Rewriter) -> None:
    """One that is all alike has been folded."""
    type_, count = vector_type(op.result), op.sizes[0]
    if type_.rank == 1 and not is_scalable(type_):
        lanes = [int(lane < count) for lane in range(type_.shape[0])]
        rw.replace(op, arith.Constant(DenseNumbersAttr.of(type_, lanes)))
    elif has_rows(op.result):
        row, mask = rw.value(vector.ConstantMask(op.sizes[1:], inner_type(type_))), zeros(rw, type_)
        for number in range(count):
            mask = insert(rw, row, mask, number)
        rw.replace(op, mask)


@pattern(vector.CreateMask)
def unroll_create_mask(op: vector.CreateMask, rw: Rewriter) -> None:
    if not has_rows(op.result):
        return
    type_ = vector_type(op.result)
    inner = rw.value(vector.CreateMask(op.sizes[1:], inner_type(type_)))
    empty = rw.constant(0, inner.type)

    def row(number: int) -> Value:
        is_set = arith.CmpI(IntegerPredicate.slt, rw.constant(number, index), op.sizes[0])
        return rw.value(arith.Select(is_set.result, inner, empty))

    rw.replace(op, fill_rows(rw, zeros(rw, type_), row))


def compare_lanes(lane: IntegerType, op: vector.CreateMask, rw: Rewriter) -> None:
    """A flat mask, as a comparison of each lane's number, of type `lane`, with the size."""
    type_ = vector_type(op.result)
    if type_.rank <= 1 and not is_scalable(type_):
        numbers = counting(rw, type_.with_element_type(lane))
        bound = broadcast(rw, rw.value(arith.IndexCast(op.sizes[0], lane)), numbers.type)
        rw.replace(op, arith.CmpI(IntegerPredicate.sgt, bound, numbers))


@pattern(arith.Select)
def select_of_one_lane(op: arith.Select, rw: Rewriter) -> None:
    if op.condition.type is i1 and op.result.type is VectorType((1,), i1):
        if uniform_mask(op.true_value) and uniform_mask(op.false_value) is False:
            rw.replace(op, vector.Broadcast(op.condition, op.result.type))


def _is_flat(op: vector.Transfer) -> bool:
    return vector_type(op.vector).rank <= 1 and op.masking_op is None


@pattern(vector.Transfer)
def transfer_to_access(op: vector.Transfer, rw: Rewriter) -> None:
    base, type_, axes = op.base.type, vector_type(op.vector), op.axes
    if not isinstance(base, MemRefType) or not has_unit_minor_stride(base) or not _is_flat(op):
        return
    if not all(op.in_bounds) or not runs_along_minor(axes, base.rank):
        return
    moved = vector_of([UNIT_DIM], type_.element_type) if None in axes else type_
    if base.element_type not in (moved, moved.element_type) or base.rank < moved.rank:
        return
    if isinstance(op, vector.TransferWrite):
        if op.mask is None:
            rw.replace(op, vector.Store(op.value, op.base, op.indices))
        elif moved.rank:
            rw.replace(op, vector.MaskedStore(op.base, op.indices, op.mask, op.value))
    elif isinstance(op, vector.TransferRead) and (op.mask is None or moved.rank):
        if op.mask is None:
            value = rw.value(vector.Load(op.base, op.indices, moved))
        else:
            padding = broadcast(rw, op.padding, moved)
            value = rw.value(vector.MaskedLoad(op.base, op.indices, op.mask, padding, moved))
        rw.replace(op, value if moved is type_ else broadcast(rw, value, type_))


@pattern(vector.Transfer)
def mask_out_of_bounds(op: vector.Transfer, rw: Rewriter) -> None:
    axis = op.axes[0] if _is_flat(op) and not all(op.in_bounds) else None
    if axis is None:
        return
    room = rw.value(arith.SubI(size_of(rw, op.base, axis), op.indices[axis]))
    mask = rw.value(vector.CreateMask([room], mask_type_of(vector_type(op.vector))))
    with rw.modifying(op):
        op.mask = mask if op.mask is None else rw.value(arith.AndI(mask, op.mask))
        op.in_bounds = (True,)
