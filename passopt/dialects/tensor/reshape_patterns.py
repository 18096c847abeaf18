"""The patterns of casts, and of the reshapes that tensors alone have."""

from passopt.define.destinations import DestinationStyle
from passopt.define.interfaces import LoopLike
from passopt.define.reassociations import Regrouping, collapsed_shape
from passopt.define.shaped_ops import shaped_type, uncast, with_shape
from passopt.define.slices import dynamic_part, static_part
from passopt.dialects import tensor
from passopt.dialects.shaped.sizes import replace_through_cast, with_constants
from passopt.dialects.tensor.common import tensor_type
from passopt.dialects.tensor.rewriting import cast_to
from passopt.ir.attributes import DYNAMIC
from passopt.ir.clone import clone
from passopt.ir.shaped import TensorType, shapes_compatible
from passopt.rewrite.patterns import pattern
from passopt.rewrite.rewriter import Rewriter


@pattern(tensor.Bitcast)
def chained_tensor_bitcast(op: tensor.Bitcast, rw: Rewriter) -> None:
    first = op.source.defined_by(tensor.Bitcast)
    if first and op.can_cast(first.source.type, op.result.type):
        rw.replace(op, tensor.Bitcast(first.source, op.result.type))


@pattern(tensor.Cast)
def chained_tensor_cast(op: tensor.Cast, rw: Rewriter) -> None:
    """Skip the type in the middle, unless it promises something that neither end does."""
    first = op.source.defined_by(tensor.Cast)
    if first is None or not shapes_compatible([first.source.type, op.source.type, op.result.type]):
        return
    middle = shaped_type(op.source)
    ends = [end.shape for end in map(shaped_type, (first.source, op.result)) if end.has_rank]
    sizes = zip(middle.shape, *ends, strict=False)
    if not middle.has_rank or (ends and all(size in (DYNAMIC, *rest) for size, *rest in sizes)):
        rw.replace(op, tensor.Cast(first.source, op.result.type))


@pattern(DestinationStyle)
def fold_tensor_cast_producer_op(op: DestinationStyle, rw: Rewriter) -> None:
    """Use tensors as they were before casts that forgot their sizes."""
    if not op.takes_refined_operands or isinstance(op, LoopLike):
        return
    sources = [uncast(each) if isinstance(each.type, TensorType) else each for each in op.operands]
    if sources == op.operands:
        return
    new = clone(op)
    new.set_operands(sources)
    tensors = [each for each in new.destinations() if isinstance(each.type, TensorType)]
    for result, destination in zip(new.results, tensors, strict=False):
        result.type = destination.type
    rw.insert(new)
    rw.replace(op, [cast_to(rw, new.results[old.index], old.type) for old in op.results])


@pattern(tensor.ExpandShape)
def convert_to_static_expand_shape(op: tensor.ExpandShape, rw: Rewriter) -> None:
    """Where the source's size was static before a cast, use the constants among the new sizes."""
    source, groups = uncast(op.source), op.reassociation
    if source is op.source:
        return
    sizes, result = op.output_sizes(), tensor_type(op.result)
    for size, group in zip(tensor_type(source).shape, groups, strict=True):
        for position in group:
            if result.shape[position] != DYNAMIC:
                sizes[position] = result.shape[position]
            elif size != DYNAMIC:
                (sizes[position],) = with_constants([sizes[position]])
    shape = static_part(sizes)
    needed = with_shape(tensor_type(op.source), collapsed_shape(shape, groups))
    if len(dynamic_part(sizes)) < len(op.output_shape) and shapes_compatible([source.type, needed]):
        cast = rw.value(tensor.Cast(op.source, needed))
        new = tensor.ExpandShape(
            cast, groups, with_shape(result, shape), shape, dynamic_part(sizes)
        )
        replace_through_cast(rw, op, new, tensor.Cast)


@pattern(tensor.ExpandShape, tensor.CollapseShape)
def fold_reshape_with_splat(op: Regrouping, rw: Rewriter) -> None:
    splat = op.source.defined_by(tensor.Splat)
    if splat and not splat.sizes and tensor_type(op.result).has_static_shape:
        rw.replace(op, tensor.Splat(splat.value, op.result.type))


@pattern(tensor.ExpandShape, tensor.CollapseShape)
def fold_reshape_with_from_elements(op: Regrouping, rw: Rewriter) -> None:
    listed, type_ = op.source.defined_by(tensor.FromElements), tensor_type(op.result)
    if listed and type_.has_static_shape and type_.element_count == len(listed.operands):
        rw.replace(op, tensor.FromElements(type_, listed.elements))


@pattern(tensor.CollapseShape)
def fold_collapse_of_cast_op(op: tensor.CollapseShape, rw: Rewriter) -> None:
    source, groups = uncast(op.source), op.reassociation
    if source is op.source:
        return
    type_ = with_shape(tensor_type(op.result), collapsed_shape(tensor_type(source).shape, groups))
    if type_ is op.result.type:
        rw.set_operand(op, 0, source)
    else:
        replace_through_cast(rw, op, tensor.CollapseShape(source, groups, type_), tensor.Cast)
