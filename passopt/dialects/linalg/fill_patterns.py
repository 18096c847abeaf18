"""Patterns that move `linalg.fill` past the ops that only rearrange its result."""

from passopt.define.shaped_ops import shaped_type
from passopt.define.slices import Slice, dynamic_part, static_part
from passopt.dialects import linalg, tensor
from passopt.dialects.affine.builders import folded_apply
from passopt.dialects.linalg.indexing import scalar_type
from passopt.dialects.linalg.refinement import AFTER_TENSOR_PATTERNS, replace_refined
from passopt.ir.affine import dimension, symbol
from passopt.ir.attribute import Type
from passopt.ir.attributes import DYNAMIC
from passopt.ir.constants import constant_int, constant_value
from passopt.ir.core import Operation, Value
from passopt.ir.shaped import RankedTensorType
from passopt.ir.types import index
from passopt.rewrite.patterns import pattern
from passopt.rewrite.rewriter import Rewriter


def size_of(rw: Rewriter, value: Value, axis: int) -> int | Value:
    size = shaped_type(value).shape[axis]
    return rw.value(tensor.Dim(value, rw.constant(axis, index))) if size == DYNAMIC else size


def sizes_of(rw: Rewriter, value: Value) -> list[int | Value]:
    return [size_of(rw, value, axis) for axis in range(shaped_type(value).rank)]


def empty_tensor(rw: Rewriter, sizes: list[int | Value], element: Type) -> Value:
    type_ = RankedTensorType(static_part(sizes), element)
    return rw.value(tensor.Empty(type_, dynamic_part(sizes)))


def _filler(value: Value) -> Value | None:
    """The scalar that every element of a tensor is, if a fill made it."""
    fill = value.defined_by(linalg.Fill)
    return None if fill is None else fill.value


def _before_fill(value: Value) -> Value:
    fill = value.defined_by(linalg.Fill)
    return value if fill is None else fill.operands[1]


def _fill_instead(rw: Rewriter, op: Operation, destination: Value) -> None:
    """Replace an op that copies its first operand's elements, if those come from a fill."""
    scalar = _filler(op.operands[0])
    if scalar is not None and scalar.type is scalar_type(destination.type):
        rw.replace(op, linalg.Fill([scalar], [destination]))


def _fill_afterwards(rw: Rewriter, op: Operation, tensors: list[Value]) -> None:
    """Apply the op to the tensors before they were filled, and fill its result."""
    unfilled = rw.clone(op, {value: _before_fill(value) for value in tensors})
    _fill_instead(rw, op, unfilled.results[0])


@pattern(tensor.Concat)
def fold_concats_of_fill(op: tensor.Concat, rw: Rewriter) -> None:
    scalars = {scalar and (constant_value(scalar) or scalar) for scalar in map(_filler, op.inputs)}
    if len(scalars) == 1 and None not in scalars:
        _fill_afterwards(rw, op, op.operands)


@pattern(linalg.Copy, benefit=AFTER_TENSOR_PATTERNS)
def fold_fill_with_copy(op: linalg.Copy, rw: Rewriter) -> None:
    source, destination = op.operands
    if (scalar := _filler(source)) is not None and scalar.type is scalar_type(destination.type):
        _fill_instead(rw, op, destination)
    elif _filler(destination) is not None:
        rw.replace(op, linalg.Copy([source], [_before_fill(destination)], op.cast))


@pattern(tensor.Extract)
def fold_fill_with_tensor_extract(op: tensor.Extract, rw: Rewriter) -> None:
    if (scalar := _filler(op.tensor)) is not None:
        rw.replace(op, scalar)


def are_equal(first: int | Value, second: int | Value) -> bool:
    """Whether both are one value, or the same integer."""
    number = constant_int(first)
    return first is second or (number is not None and number == constant_int(second))


@pattern(linalg.Pack, benefit=AFTER_TENSOR_PATTERNS)
def fold_fill_with_pack(op: linalg.Pack, rw: Rewriter) -> None:
    scalar = _filler(op.source)
    if scalar is not None and are_equal(scalar, op.padding_value or scalar):
        if op.dest.has_one_use:
            _fill_instead(rw, op, op.dest)


def _pads_with(pad: tensor.Pad, filled: Value) -> bool:
    scalar = _filler(filled)
    return scalar is not None and scalar is pad.uniform_padding()


@pattern(tensor.Pad)
def fold_fill_with_pad(op: tensor.Pad, rw: Rewriter) -> None:
    if not _pads_with(op, op.source):
        return
    type_, total = shaped_type(op.result), dimension(0) + dimension(1) + dimension(2)
    sizes = [
        folded_apply(rw, total, [size_of(rw, op.source, axis), low, high])
        if type_.shape[axis] == DYNAMIC
        else type_.shape[axis]
        for axis, (low, high) in enumerate(zip(op.mixed_low(), op.mixed_high(), strict=True))
    ]
    replace_refined(
        rw, op, linalg.Fill([op.yielded()], [empty_tensor(rw, sizes, type_.element_type)])
    )


@pattern(tensor.CollapseShape, tensor.ExpandShape)
def fold_fill_with_tensor_reshape(op: Operation, rw: Rewriter) -> None:
    if _filler(op.operands[0]) is not None:
        _fill_afterwards(rw, op, op.operands[:1])


@pattern(tensor.InsertSlice)
def fold_insert_pad_into_fill(op: tensor.InsertSlice, rw: Rewriter) -> None:
    """A border need not be inserted where the destination already holds its value."""
    pad = op.source.defined_by(tensor.Pad)
    if pad is None or not _keeps_rank(op):
        return
    below = op.dest
    while (earlier := below.defined_by(tensor.InsertSlice)) and earlier is not op:
        if not _keeps_rank(earlier) or not _are_disjoint(op, earlier):
            return
        below = earlier.dest
    if _pads_with(pad, below):
        offsets, _, strides = op.slice()
        # The border takes as many strides as it has elements; mlir-opt assumes strides of one.
        offsets = [
            folded_apply(rw, symbol(0) * symbol(2) + symbol(1), row)
            for row in zip(pad.mixed_low(), offsets, strides, strict=True)
        ]
        inner = Slice(offsets, sizes_of(rw, pad.source), strides)
        rw.replace(op, tensor.InsertSlice(pad.source, op.dest, *inner.fields()))


def _keeps_rank(op: tensor.InsertSlice) -> bool:
    return shaped_type(op.source).rank == shaped_type(op.dest).rank


def _are_disjoint(*insertions: tensor.InsertSlice) -> bool:
    """Whether the two slices are known to lie apart along some axis."""
    rows = [zip(*map(static_part, op.slice()), strict=True) for op in insertions]
    for pair in zip(*rows, strict=True):
        if DYNAMIC not in pair[0] + pair[1]:
            lower, upper = sorted(sorted([at, at + (size - 1) * step]) for at, size, step in pair)
            if lower[1] < upper[0]:
                return True
    return False


@pattern(linalg.Transpose, benefit=AFTER_TENSOR_PATTERNS)
def fold_fill_with_transpose(op: linalg.Transpose, rw: Rewriter) -> None:
    _fill_instead(rw, op, op.init)
