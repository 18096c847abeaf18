"""From vector to llvm: building vectors, taking them apart and rearranging them."""

from passopt.conversions.llvm.emitter import Emitter, lowering
from passopt.define.slices import Mixed, dynamic_part, static_part
from passopt.dialects import arith, llvm, vector
from passopt.dialects.arith.attributes import IntegerPredicate
from passopt.dialects.vector.shapes import interleaving, is_scalable, positions, vector_type
from passopt.ir.core import Operation, Value
from passopt.ir.shaped import VectorType
from passopt.ir.types import i32, i64
from passopt.rewrite.type_converter import Unconvertible


def flat_type(b: Emitter, value: Value) -> VectorType:
    """The converted type of a vector, which must not have become an array."""
    type_ = b.types.convert(value.type)
    if not isinstance(type_, VectorType):
        raise Unconvertible(f"'{value.type}' has to be unrolled first, by convert-vector-to-llvm")
    return type_


def _lane(b: Emitter, place: int | Value) -> Value:
    return b[place] if isinstance(place, Value) else b.integer(place, i64)


def _split(position: Mixed, rank: int) -> tuple[tuple[int, ...], int | Value | None]:
    """The part of a position that indexes arrays, and the lane, if it goes as far as one."""
    has_lane = len(position) == rank
    rows = position[:-1] if has_lane else position
    if dynamic_part(rows):
        raise Unconvertible("llvm can index only the last dimension of a vector at run time")
    return static_part(rows), (position[-1] if position else 0) if has_lane else None


@lowering(vector.Extract)
def lower_extract(op: vector.Extract, b: Emitter) -> Value:
    rows, lane = _split(op.position, vector_type(op.source).rank)
    part = b.extract(b[op.source], *rows) if rows else b[op.source]
    # A vector of one element and that element may stand for each other.
    is_scalar = not isinstance(op.result.type, VectorType)
    if lane is None and not is_scalar:
        return part
    element = b.value(llvm.ExtractElement(part, _lane(b, lane or 0)))
    return element if is_scalar else _splat(b, element, flat_type(b, op.result))


@lowering(vector.Insert)
def lower_insert(op: vector.Insert, b: Emitter) -> Value:
    rows, lane = _split(op.position, vector_type(op.dest).rank)
    part, dest = b[op.value], b[op.dest]
    if lane is not None:
        row = b.extract(dest, *rows) if rows else dest
        part = b.value(llvm.InsertElement(row, part, _lane(b, lane)))
    return b.insert(dest, part, *rows) if rows else part


def _in_first_lane(b: Emitter, scalar: Value, type_: VectorType) -> tuple[Value, Value]:
    blank = b.poison(type_)
    return b.value(llvm.InsertElement(blank, scalar, b.integer(0, i32))), blank


def _splat(b: Emitter, scalar: Value, type_: VectorType) -> Value:
    first, blank = _in_first_lane(b, scalar, type_)
    if type_.shape == (1,) and not is_scalable(type_):
        return first
    return b.value(llvm.ShuffleVector.of(first, blank, [0] * type_.shape[0]))


@lowering(vector.Broadcast)
def lower_broadcast(op: vector.Broadcast, b: Emitter) -> Value:
    if isinstance(op.source.type, VectorType):
        raise Unconvertible("it has to be unrolled first, by convert-vector-to-llvm")
    (*outer, size), type_ = vector_type(op.result).shape or (1,), b.types.convert(op.result.type)
    if not outer:
        return _splat(b, b[op.source], flat_type(b, op.result))
    whole, row_type = b.poison(type_), llvm.type_at(type_, (0,) * len(outer))
    assert isinstance(row_type, VectorType)
    first, _ = _in_first_lane(b, b[op.source], row_type)
    row = b.value(llvm.ShuffleVector.of(first, first, [0] * size))
    for position in positions(outer):
        whole = b.insert(whole, row, *position)
    return whole


@lowering(vector.FromElements)
def lower_from_elements(op: vector.FromElements, b: Emitter) -> Value:
    whole = b.poison(flat_type(b, op.dest))
    for lane, element in enumerate(op.operands):
        whole = b.value(llvm.InsertElement(whole, b[element], _lane(b, lane)))
    return whole


@lowering(vector.ToElements)
def lower_to_elements(op: vector.ToElements, b: Emitter) -> None:
    flat_type(b, op.source)
    for element in op.results:
        if element.is_used:
            lane = b.integer(element.index, b.types.index)
            b.rw.replace_value(element, [b.value(llvm.ExtractElement(b[op.source], lane))])
    b.rw.erase(op)


@lowering(vector.Shuffle)
def lower_shuffle(op: vector.Shuffle, b: Emitter) -> Value:
    is_flat = vector_type(op.first).rank <= 1
    if is_flat and op.first.type is op.second.type:
        return b.value(llvm.ShuffleVector.of(b[op.first], b[op.second], op.mask))
    whole = b.poison(b.types.convert(op.result.type))
    for number, (source, place) in enumerate(map(op.pick, op.mask)):
        if place < 0:
            continue
        if is_flat:
            element = b.value(llvm.ExtractElement(b[source], b.index(place)))
            whole = b.value(llvm.InsertElement(whole, element, b.index(number)))
        else:
            whole = b.insert(whole, b.extract(b[source], place), number)
    return whole


@lowering(vector.Interleave)
def lower_interleave(op: vector.Interleave, b: Emitter) -> Operation:
    type_, lhs, rhs = flat_type(b, op.result), b[op.lhs], b[op.rhs]
    if is_scalable(type_):
        return _intrinsic("vector.interleave2", lhs, rhs, type_)
    return llvm.ShuffleVector.of(lhs, rhs, interleaving(type_.shape[0] // 2))


@lowering(vector.Deinterleave)
def lower_deinterleave(op: vector.Deinterleave, b: Emitter) -> list[Value]:
    type_, source = flat_type(b, op.source), b[op.source]
    if is_scalable(type_):
        pair = llvm.StructType((flat_type(b, op.even),) * 2)
        halves = b.value(_intrinsic("vector.deinterleave2", source, pair))
        return [b.extract(halves, side) for side in (0, 1)]
    blank = b.poison(type_)
    masks = [tuple(range(side, type_.shape[0], 2)) for side in (0, 1)]
    return [b.value(llvm.ShuffleVector.of(source, blank, mask)) for mask in masks]


def _intrinsic(name: str, *arguments: object) -> Operation:
    made: Operation = llvm.intrinsic(name)(*arguments)
    return made


@lowering(vector.BitCast)
def lower_bitcast(op: vector.BitCast, b: Emitter) -> Operation:
    return llvm.Bitcast(b[op.source], flat_type(b, op.result))


@lowering(vector.FMA)
def lower_fma(op: vector.FMA, b: Emitter) -> Operation:
    flat_type(b, op.result)
    return _intrinsic("fmuladd", b[op.lhs], b[op.rhs], b[op.acc])


@lowering(vector.ScalableExtract)
def lower_scalable_extract(op: vector.ScalableExtract, b: Emitter) -> Operation:
    return _intrinsic("vector.extract", b[op.source], op.position, flat_type(b, op.result))


@lowering(vector.ScalableInsert)
def lower_scalable_insert(op: vector.ScalableInsert, b: Emitter) -> Operation:
    return _intrinsic("vector.insert", b[op.dest], b[op.value], op.position)


@lowering(vector.VScale)
def lower_vscale(op: vector.VScale, b: Emitter) -> Operation:
    return _intrinsic("vscale", b.types.index)


def _require_scalable(value: Value) -> None:
    if vector_type(value).scalable != (True,):
        raise Unconvertible(f"convert-vector-to-llvm has to expand '{value.type}' first")


@lowering(vector.Step)
def lower_scalable_step(op: vector.Step, b: Emitter) -> Operation:
    _require_scalable(op.result)
    return _intrinsic("stepvector", flat_type(b, op.result))


@lowering(vector.CreateMask)
def lower_scalable_mask(op: vector.CreateMask, b: Emitter) -> Operation:
    _require_scalable(op.result)
    lane = i32 if b.types.option("force_32bit_vector_indices") else i64
    type_ = vector_type(op.result).with_element_type(lane)
    numbers = b.value(_intrinsic("stepvector", type_))
    bound = b.value(vector.Broadcast(b.value(arith.IndexCast(op.sizes[0], lane)), type_))
    return arith.CmpI(IntegerPredicate.slt, numbers, bound)
