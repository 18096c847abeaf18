"""The patterns that make tensors and read them, and the table of all rewrites."""

import sys

from passopt.define.destinations import DestinationStyle
from passopt.define.shaped_ops import refines, shaped_type, with_shape
from passopt.define.slices import dynamic_part
from passopt.dialects import arith, tensor
from passopt.dialects.shaped.regroupings import Regroupings
from passopt.dialects.shaped.sizes import as_index, make_sizes_static, replace_through_cast
from passopt.dialects.tensor import folds, pad_patterns, reshape_patterns, slice_patterns
from passopt.dialects.tensor.common import tensor_type
from passopt.dialects.tensor.constants import make_constant
from passopt.dialects.tensor.rewriting import take_body
from passopt.ir.attribute import Type
from passopt.ir.attributes import DYNAMIC
from passopt.ir.core import OpResult, Value
from passopt.ir.effects import effect_kinds
from passopt.ir.shaped import RankedTensorType
from passopt.rewrite.patterns import Rewrites, pattern
from passopt.rewrite.rewriter import Rewriter


@pattern(tensor.Concat)
def single_input_concat_op(op: tensor.Concat, rw: Rewriter) -> None:
    if len(op.inputs) == 1:
        rw.replace(op, tensor.Cast(op.inputs[0], op.result.type))


@pattern(tensor.Concat)
def infer_concat_operand_types(op: tensor.Concat, rw: Rewriter) -> None:
    """All inputs have one size in each of the other dimensions, so any of them may tell it."""
    joined = op.joined_type()
    shape = list(joined.shape)
    for position, value in enumerate(op.inputs):
        shape[op.dim] = tensor_type(value).shape[op.dim]
        if not refines(value.type, type_ := with_shape(joined, shape)):
            rw.set_operand(op, position, rw.value(tensor.Cast(value, type_)))


@pattern(tensor.Concat)
def infer_concat_result_type(op: tensor.Concat, rw: Rewriter) -> None:
    if not refines(op.result.type, joined := op.joined_type()):
        replace_through_cast(rw, op, tensor.Concat(op.inputs, op.dim, joined), tensor.Cast)


@pattern(tensor.Empty)
def replace_empty_tensor_static_shape_dims(op: tensor.Empty, rw: Rewriter) -> None:
    make_sizes_static(rw, op, tensor.Cast, tensor.Empty)


@pattern(tensor.Cast)
def fold_empty_tensor_with_cast_op(op: tensor.Cast, rw: Rewriter) -> None:
    empty = op.source.defined_by(tensor.Empty)
    if empty and refines(op.result.type, op.source.type):
        pairs = zip(tensor_type(op.result).shape, empty.mixed_sizes(), strict=True)
        sizes = dynamic_part(value for size, value in pairs if size == DYNAMIC)
        rw.replace(op, tensor.Empty(op.result.type, sizes))


@pattern(tensor.Generate)
def static_tensor_generate(op: tensor.Generate, rw: Rewriter) -> None:
    def remake(type_: Type, sizes: list[Value]) -> tensor.Generate:
        new = tensor.Generate(type_, sizes)
        take_body(new, op)
        return new

    make_sizes_static(rw, op, tensor.Cast, remake)


@pattern(tensor.Dim)
def dim_of_cast_op(op: tensor.Dim, rw: Rewriter) -> None:
    cast = op.source.defined_by(tensor.Cast)
    if cast and (shaped_type(cast.source).rank or not shaped_type(cast.source).has_rank):
        rw.replace(op, tensor.Dim(cast.source, op.index))


@pattern(tensor.Dim)
def dim_of_dest_style_op(op: tensor.Dim, rw: Rewriter) -> None:
    source = op.source
    if isinstance(source, OpResult) and isinstance(source.op, DestinationStyle):
        rw.set_operand(op, 0, source.op.tied_destination(source))


@pattern(tensor.Dim)
def dim_of_reshape_op(op: tensor.Dim, rw: Rewriter) -> None:
    if reshape := op.source.defined_by(tensor.Reshape):
        rw.replace(op, as_index(rw, rw.value(tensor.Extract(reshape.shape, [op.index]))))


@pattern(tensor.Dim)
def fold_empty_tensor_with_dim_op(op: tensor.Dim, rw: Rewriter) -> None:
    empty, position = op.source.defined_by(tensor.Empty), op.position()
    if empty and position is not None and isinstance(size := empty.mixed_sizes()[position], Value):
        rw.replace(op, size)


@pattern(tensor.Extract)
def extract_from_tensor_cast(op: tensor.Extract, rw: Rewriter) -> None:
    cast = op.tensor.defined_by(tensor.Cast)
    if cast and isinstance(cast.source.type, RankedTensorType):
        rw.replace(op, tensor.Extract(cast.source, op.indices))


@pattern(tensor.Extract)
def extract_element_from_index_cast(op: tensor.Extract, rw: Rewriter) -> None:
    cast = op.tensor.defined_by(arith.IndexCast)
    if cast and isinstance(cast.operands[0].type, RankedTensorType):
        element = rw.value(tensor.Extract(cast.operands[0], op.indices))
        rw.replace(op, arith.IndexCast(element, op.result.type))


@pattern(tensor.Extract)
def extract_from_tensor_generate(op: tensor.Extract, rw: Rewriter) -> None:
    """Compute the one element here. What the body reads could have changed since, so it may not."""
    generate = op.tensor.defined_by(tensor.Generate)
    if generate and effect_kinds(generate, observable_only=True) == 0:
        body = generate.body.entry
        values: dict[Value, Value] = dict(zip(body.arguments, op.indices, strict=True))
        for inner in body.ops()[:-1]:
            rw.clone(inner, values)
        rw.replace(op, values.get(generate.yielded(), generate.yielded()))


REWRITES = Rewrites(
    "tensor",
    folds,
    reshape_patterns.fold_tensor_cast_producer_op,
    *Regroupings(tensor.ExpandShape, tensor.CollapseShape, tensor.Cast).rewrites(),
    reshape_patterns,
    slice_patterns,
    pad_patterns,
    sys.modules[__name__],
    constants=make_constant,
)
