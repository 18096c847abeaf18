"""The patterns of `tensor.pad`."""

from passopt.define.shaped_ops import refines, uncast, with_shape
from passopt.define.slices import Mixed, Slice, all_equal, dynamic_part, static_part
from passopt.dialects import tensor
from passopt.dialects.shaped.sizes import ANY_NUMBER, replace_through_cast, with_constants
from passopt.dialects.tensor.common import tensor_type
from passopt.dialects.tensor.creation import padded_shape
from passopt.dialects.tensor.rewriting import cast_to, take_body
from passopt.ir.affine import dimension
from passopt.ir.attribute import Type
from passopt.ir.attributes import DYNAMIC
from passopt.ir.constants import constant_int, constant_value
from passopt.ir.core import Value
from passopt.ir.shaped import RankedTensorType, sizes_compatible
from passopt.rewrite.patterns import pattern
from passopt.rewrite.rewriter import Rewriter


def _successor(op: tensor.Pad, source: Value, type_: Type, low: Mixed, high: Mixed) -> tensor.Pad:
    """A pad to replace `op`, whose body and attributes it takes."""
    lists = static_part(low), static_part(high), dynamic_part(low), dynamic_part(high)
    new = tensor.Pad(source, type_, *lists, op.nofold)
    new.attributes = op.attributes
    take_body(new, op)
    return new


def _refined_type(
    op: tensor.Pad, source: Value, low: Mixed, high: Mixed
) -> RankedTensorType | None:
    """The result's type with each size that these operands settle, if they can be right."""
    result = tensor_type(op.result)
    shape = padded_shape(tensor_type(source).shape, static_part(low), static_part(high))
    pairs = list(zip(shape, result.shape, strict=True))
    if any(DYNAMIC < size < 0 or not sizes_compatible(size, given) for size, given in pairs):
        return None
    return with_shape(result, map(max, pairs))


@pattern(tensor.Pad)
def fold_static_zero_padding(op: tensor.Pad, rw: Rewriter) -> None:
    if not op.nofold and all_equal(op.mixed_low() + op.mixed_high(), 0):
        if tensor.Cast.can_cast(op.source.type, op.result.type):
            rw.replace(op, tensor.Cast(op.source, op.result.type))


@pattern(tensor.Pad)
def fold_source_tensor_cast(op: tensor.Pad, rw: Rewriter) -> None:
    source, low, high = uncast(op.source), op.mixed_low(), op.mixed_high()
    type_ = None if source is op.source else _refined_type(op, source, low, high)
    if type_ is op.result.type:
        rw.set_operand(op, 0, source)
    elif type_ is not None:
        replace_through_cast(rw, op, _successor(op, source, type_, low, high), tensor.Cast)


@pattern(tensor.Pad)
def fold_target_tensor_cast(op: tensor.Pad, rw: Rewriter) -> None:
    cast = op.result.users()[0] if op.result.has_one_use else None
    if isinstance(cast, tensor.Cast) and refines(cast.result.type, op.result.type):
        rw.replace(
            cast, _successor(op, op.source, cast.result.type, op.mixed_low(), op.mixed_high())
        )
        rw.erase(op)


@pattern(tensor.Pad)
def fold_orthogonal_paddings(op: tensor.Pad, rw: Rewriter) -> None:
    """Slice and pad once, where two rounds of it pad the high ends of different dimensions."""
    second = op.source.defined_by(tensor.ExtractSlice)
    pad = second.source.defined_by(tensor.Pad) if second else None
    first = pad.source.defined_by(tensor.ExtractSlice) if pad and not pad.nofold else None
    if first is None or pad is None or second is None or not _pad_alike(pad, op):
        return
    rank, cuts = tensor_type(op.source).rank, (first.slice(), second.slice())
    if tensor_type(first.source).rank != rank or not all_equal([*cuts[0][2], *cuts[1][2]], 1):
        return
    merged = [_merge_rounds(i, cuts[0], pad, cuts[1], op) for i in range(rank)]
    if None in merged or not rank:
        return
    offsets, sizes, high = zip(*filter(None, merged), strict=True)
    slice_ = Slice(offsets, sizes, cuts[1].strides)
    if not slice_.overrun(tensor_type(first.source).shape):
        type_ = with_shape(tensor_type(first.source), static_part(sizes))
        source = rw.value(tensor.ExtractSlice(first.source, type_, *slice_.fields()))
        _replace_pad(rw, op, source, op.mixed_low(), high)


def _pad_alike(first: tensor.Pad, second: tensor.Pad) -> bool:
    """Whether both add one constant, at the high ends only."""
    constant = constant_value(first.yielded())
    if constant is None or constant is not constant_value(second.yielded()):
        return False
    return all_equal(first.mixed_low() + second.mixed_low(), 0)


def _merge_rounds(
    position: int, first_cut: Slice, first: tensor.Pad, second_cut: Slice, second: tensor.Pad
) -> tuple[int | Value, int | Value, int | Value] | None:
    """The offset, the size and the padding of one dimension, if only one round affects it."""
    early, late = first.mixed_high()[position], second.mixed_high()[position]
    pads_early, pads_late = constant_int(early) != 0, constant_int(late) != 0
    if not pads_late and constant_int(second_cut.offsets[position]) == 0:
        offset = first_cut.offsets[position]
    elif not pads_early and constant_int(first_cut.offsets[position]) == 0:
        offset = second_cut.offsets[position]
    else:
        return None
    if not pads_early:
        return offset, second_cut.sizes[position], late if pads_late else 0
    takes_all = (
        constant_int(second_cut.sizes[position]) == tensor_type(first.result).shape[position]
    )
    return (offset, first_cut.sizes[position], early) if takes_all else None


def _replace_pad(rw: Rewriter, op: tensor.Pad, source: Value, low: Mixed, high: Mixed) -> None:
    """The verifier insists that the result's type has each size that the operands settle."""
    type_ = _refined_type(op, source, low, high) or op.result.type
    new = rw.value(_successor(op, source, type_, low, high))
    rw.replace(op, cast_to(rw, new, op.result.type))


@pattern(tensor.Pad)
def fold_static_padding(op: tensor.Pad, rw: Rewriter) -> None:
    low, high = (with_constants(side, ANY_NUMBER) for side in (op.mixed_low(), op.mixed_high()))
    if _refined_type(op, op.source, low, high) not in (None, op.result.type):
        _replace_pad(rw, op, op.source, low, high)


@pattern(tensor.Pad)
def fold_consecutive_constant_padding(op: tensor.Pad, rw: Rewriter) -> None:
    first = op.source.defined_by(tensor.Pad)
    if first is None or first.nofold or op.nofold or first.crops():
        return
    value = op.uniform_padding()
    if value is not None and value is first.uniform_padding():
        high = _sums(rw, op.mixed_high(), first.mixed_high())
        _replace_pad(rw, op, first.source, _sums(rw, op.mixed_low(), first.mixed_low()), high)


def _sums(rw: Rewriter, first: Mixed, second: Mixed) -> Mixed:
    from passopt.dialects.affine.builders import folded_apply  # few runs need affine

    total = dimension(0) + dimension(1)
    return [folded_apply(rw, total, pair) for pair in zip(first, second, strict=True)]
