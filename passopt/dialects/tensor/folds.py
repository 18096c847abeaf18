"""The folds of the ops on tensors."""

from passopt.define.reassociations import Regrouping
from passopt.define.shaped_ops import shaped_type, uncast
from passopt.dialects import tensor
from passopt.dialects.tensor.common import tensor_type
from passopt.dialects.tensor.constants import (
    element_at,
    flat_position,
    from_elements,
    reshaped,
    splat_element,
)
from passopt.dialects.tensor.reshapes import may_hold_as_many
from passopt.ir.attributes import ArrayAttr
from passopt.ir.constants import Constants, Folded, constant_int
from passopt.ir.core import Value
from passopt.ir.elements import DenseElementsAttr
from passopt.rewrite.patterns import fold, in_place_fold


@fold(tensor.Concat)
def single_input(op: tensor.Concat, known: Constants) -> Folded:
    return op.inputs[0] if len(op.inputs) == 1 else None


@fold(tensor.FromElements)
def constant_elements(op: tensor.FromElements, known: Constants) -> Folded:
    return from_elements(tensor_type(op.result), [known[value] for value in op.operands])


@fold(tensor.Splat)
def constant_splat(op: tensor.Splat, known: Constants) -> Folded:
    element = known[op.value]
    return (
        None if isinstance(element, ArrayAttr) else from_elements(tensor_type(op.result), [element])
    )


@fold(tensor.Pad)
def no_room_for_padding(op: tensor.Pad, known: Constants) -> Folded:
    is_same = op.source.type is op.result.type and tensor_type(op.result).has_static_shape
    return op.source if is_same and not op.nofold and not op.crops() else None


@fold(tensor.Dim)
def size_of_producer(op: tensor.Dim, known: Constants) -> Folded:
    position, producer = op.position(known), op.source.defining_op
    if isinstance(producer, tensor.Generate):
        sizes = producer.mixed_sizes()
    elif isinstance(producer, tensor.ExtractSlice):
        sizes = list(producer.slice().sizes)
    else:
        return None
    if position is None or len(sizes) != tensor_type(op.source).rank:
        return None
    return size if isinstance(size := sizes[position], Value) else None


@in_place_fold(tensor.Dim)
def size_through_cast(op: tensor.Dim) -> bool:
    source = uncast(op.source)
    is_simpler = source is not op.source and op.position() is not None
    if is_simpler:
        op.source = source
    return is_simpler


@fold(tensor.Extract)
def known_element(op: tensor.Extract, known: Constants) -> Folded:
    constant, producer = known[op.tensor], op.tensor.defining_op
    if (element := splat_element(constant)) is not None:
        return element
    indices = [known.integer(value) for value in op.indices]
    if isinstance(producer, tensor.Insert) and None not in indices:
        return producer.scalar if indices == list(map(constant_int, producer.indices)) else None
    position = flat_position(tensor_type(op.tensor).shape, indices)
    if position is None:
        return None
    if isinstance(producer, tensor.FromElements):
        return producer.operands[position]
    return element_at(constant, position)


@fold(tensor.Insert)
def insert_into_equal_splat(op: tensor.Insert, known: Constants) -> Folded:
    scalar = known[op.scalar]
    return (
        known[op.dest] if scalar is not None and scalar is splat_element(known[op.dest]) else None
    )


@fold(tensor.Gather, tensor.Reshape, tensor.ExtractSlice)
def part_of_splat(
    op: tensor.Gather | tensor.Reshape | tensor.ExtractSlice, known: Constants
) -> Folded:
    constant = known[op.source]
    is_splat = isinstance(constant, DenseElementsAttr) and constant.is_splat
    return reshaped(constant, shaped_type(op.result)) if is_splat else None


@fold(tensor.ExpandShape, tensor.CollapseShape)
def regrouped_constant(op: Regrouping, known: Constants) -> Folded:
    return reshaped(known[op.source], shaped_type(op.result))


@fold(tensor.Reshape)
def reshape_to_own_shape(op: tensor.Reshape, known: Constants) -> Folded:
    type_ = shaped_type(op.result)
    if op.source.type is not type_ or not type_.has_rank or op.source.defined_by(tensor.Reshape):
        return None
    sizes = op.shape.defined_by(tensor.FromElements)
    is_same = type_.rank <= 1 or (
        sizes and all(_is_size_of(size, op.source, i) for i, size in enumerate(sizes.operands))
    )
    return op.source if is_same else None


def _is_size_of(size: Value, source: Value, position: int) -> bool:
    if dim := size.defined_by(tensor.Dim):
        return dim.source is source and dim.position() == position
    return constant_int(size) == shaped_type(source).shape[position]


@in_place_fold(tensor.Reshape)
def merge_reshapes(op: tensor.Reshape) -> bool:
    first = op.source.defined_by(tensor.Reshape)
    if first is None or not may_hold_as_many(shaped_type(first.source), shaped_type(op.result)):
        return False
    op.source = first.source
    return True


@fold(tensor.ExtractSlice)
def known_slice(op: tensor.ExtractSlice, known: Constants) -> Folded:
    if op.source.type is op.result.type and op.slice().is_whole(tensor_type(op.source).shape):
        return op.source
    insert = op.source.defined_by(tensor.InsertSlice)
    return insert.source if insert and insert.slice() == op.slice() else None


@fold(tensor.InsertSlice)
def insert_all_or_nothing(op: tensor.InsertSlice, known: Constants) -> Folded:
    slice_, extract = op.slice(), op.source.defined_by(tensor.ExtractSlice)
    if op.source.type is op.result.type and slice_.is_whole(tensor_type(op.source).shape):
        return op.source
    puts_back = extract is not None and extract.source is op.dest and extract.slice() == slice_
    return op.dest if puts_back or 0 in map(constant_int, slice_.sizes) else None


@in_place_fold(tensor.InsertSlice)
def overwrite_insertion(op: tensor.InsertSlice) -> bool:
    first = op.dest.defined_by(tensor.InsertSlice)
    if first is None or first.source.type is not op.source.type or first.slice() != op.slice():
        return False
    op.dest = first.dest
    return True
