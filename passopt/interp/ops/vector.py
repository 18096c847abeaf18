"""The ops of vector that make, rearrange and print vectors. `vscale` is one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain
from math import prod
from operator import lt
from typing import Any

from passopt.dialects import vector
from passopt.interp.bits import reinterpret
from passopt.interp.errors import Unsupported
from passopt.interp.ops.loops import one_of
from passopt.interp.ops.numbers import selected
from passopt.interp.semantics import Step, semantics
from passopt.interp.translator import MayBePoison, Translator
from passopt.interp.values import (
    Array,
    PoisonValue,
    dense_strides,
    filled,
    from_lanes,
    lanes_of,
    points,
    poison_among,
    positions,
    shape_of,
)
from passopt.interp.world import PUNCTUATION, World
from passopt.ir.attribute import Type
from passopt.ir.core import Operation, Value
from passopt.ir.shaped import VectorType, element_type_of


def _rearranging(op: Operation, t: Translator, places: Sequence[int]) -> Step:
    """The step that picks lanes from those of all the operands. Place -1 holds poison."""
    type_, poison = op.results[0].type, PoisonValue(op)

    def pick(values: Sequence[Any]) -> Any:
        lanes = [*chain.from_iterable(map(lanes_of, values)), poison]
        return from_lanes(type_, [lanes[place] for place in places])

    return t.apply(op, pick, MayBePoison(op.operands))


def _numbered(shape: Sequence[int]) -> Array:
    """A vector of its own positions."""
    return Array(shape, list(range(prod(shape))))


@semantics(vector.ShapeCast, vector.FromElements)
def in_order(op: Operation, t: Translator) -> Step:
    return _rearranging(op, t, range(prod(shape_of(op.results[0]))))


@semantics(vector.Broadcast)
def broadcast(op: vector.Broadcast, t: Translator) -> Step:
    source, shape = _numbered(shape_of(op.source)), shape_of(op.result)
    strides = [stride * (n > 1) for n, stride in zip(source.shape, source.strides, strict=True)]
    return _rearranging(op, t, positions(0, shape, [0] * (len(shape) - len(strides)) + strides))


@semantics(vector.Transpose)
def transpose(op: vector.Transpose, t: Translator) -> Step:
    strides = dense_strides(shape_of(op.source))
    permuted = [strides[axis] for axis in op.permutation]
    return _rearranging(op, t, positions(0, shape_of(op.result), permuted))


@semantics(vector.Shuffle)
def shuffle(op: vector.Shuffle, t: Translator) -> Step:
    size = prod(shape_of(op.first)[1:])
    places = [-1 if row < 0 else row * size + lane for row in op.mask for lane in range(size)]
    return _rearranging(op, t, places)


@semantics(vector.Interleave)
def interleave(op: vector.Interleave, t: Translator) -> Step:
    count = prod(shape_of(op.lhs))
    return _rearranging(op, t, positions(0, (count, 2), (1, count)))


@semantics(vector.Deinterleave)
def deinterleave(op: vector.Deinterleave, t: Translator) -> Step:
    shape = shape_of(op.even)
    return t.apply(op, lambda source: [Array(shape, source.cells[i::2]) for i in (0, 1)])


@semantics(vector.ToElements)
def to_elements(op: vector.ToElements, t: Translator) -> Step:
    return t.apply(op, lanes_of, many=True)


def _block_places(whole: Sequence[int], offsets: Sequence[int], part: Sequence[int]) -> list[int]:
    """Where a block lies. Its axes are the last ones, and missing offsets are zero."""
    strides = dense_strides(tuple(whole))
    start = sum(offset * stride for offset, stride in zip(offsets, strides, strict=False))
    return positions(start, part, strides[len(whole) - len(part) :])


@semantics(vector.ExtractStridedSlice, vector.ScalableExtract)
def extract_slice(op: Any, t: Translator) -> Step:
    offsets = [op.position] if isinstance(op, vector.ScalableExtract) else op.offsets
    return _rearranging(op, t, _checked_block(op.source, offsets, op.result))


@semantics(vector.InsertStridedSlice, vector.ScalableInsert)
def insert_slice(op: Any, t: Translator) -> Step:
    offsets = [op.position] if isinstance(op, vector.ScalableInsert) else op.offsets
    places = _checked_block(op.dest, offsets, op.value)
    return t.apply(op, lambda value, dest: dest.updated(places, value.cells))


def _checked_block(whole: Value, offsets: Sequence[int], part: Value) -> list[int]:
    places = _block_places(shape_of(whole), offsets, shape_of(part))
    if places[-1] >= prod(shape_of(whole)):
        raise Unsupported("its slice lies within the vector only if vscale is more than one")
    return places


def _part_at(op: Operation, whole: Array, position: Sequence[Any]) -> slice | PoisonValue:
    """The lanes of the part at a position, or poison if there is none."""
    if poison := poison_among(position):
        return poison
    start, size = 0, len(whole.cells)
    for index, count, size in zip(position, whole.shape, whole.strides, strict=False):
        if not 0 <= index < count:
            return PoisonValue(op)
        start += index * size
    return slice(start, start + size)


@semantics(vector.Extract)
def extract(op: vector.Extract, t: Translator) -> Step:
    type_ = op.result.type

    def pick(source: Array, position: Sequence[Any]) -> Any:
        part = _part_at(op, source, position)
        is_there = isinstance(part, slice)
        return from_lanes(type_, source.cells[part]) if is_there else filled(type_, part)

    return t.apply(op, pick, op.source, MayBePoison(op.position))


@semantics(vector.Insert)
def insert(op: vector.Insert, t: Translator) -> Step:
    def put(value: Any, dest: Array, position: Sequence[Any]) -> Any:
        part = _part_at(op, dest, position)
        if not isinstance(part, slice):
            return filled(op.result.type, part)
        return dest.updated(range(part.start, part.stop), lanes_of(value))

    return t.apply(op, put, MayBePoison(op.value), op.dest, MayBePoison(op.position))


@semantics(vector.BitCast)
def bitcast(op: vector.BitCast, t: Translator) -> Step:
    types = element_type_of(op.source.type), element_type_of(op.result.type)
    shape, hides_nan = shape_of(op.result), t.machine.is_cautious
    return t.apply(op, lambda source: Array(shape, reinterpret(source.cells, *types, hides_nan)))


@semantics(vector.Step)
def step(op: vector.Step, t: Translator) -> None:
    t.preset(op.result, _numbered(shape_of(op.result)))


@semantics(vector.VScale)
def vscale(op: vector.VScale, t: Translator) -> None:
    t.preset(op.result, 1)


@semantics(vector.ConstantMask, vector.CreateMask)
def mask_of_sizes(op: Any, t: Translator) -> Step:
    shape = shape_of(op.result)

    def make(sizes: Sequence[Any]) -> Any:
        if poison := poison_among(sizes):
            return filled(op.result.type, poison)
        return Array(shape, [-all(map(lt, point, sizes)) for point in points(shape or (1,))])

    return t.apply(op, make, MayBePoison(op.sizes))


@semantics(vector.Mask)
def mask(op: vector.Mask, t: Translator) -> Step:
    """The op inside reads the mask for itself."""
    inner = one_of(op, t, [op.body], lambda r: 0)
    if op.passthru is None:
        return inner

    def choose(flags: Array, result: Array, other: Array) -> Array:
        return Array(result.shape, list(map(selected, flags.cells, result.cells, other.cells)))

    merge = t.apply(op, choose, op.mask, op.results[0], op.passthru)
    return lambda r: (inner(r), merge(r))


def _print_rows(world: World, lanes: Iterator[Any], shape: Sequence[int], element: Type) -> None:
    if not shape:
        world.print_number(next(lanes), element)
        return
    world.write(PUNCTUATION["Open"])
    for row in range(shape[0]):
        if row:
            world.write(PUNCTUATION["Comma"])
        _print_rows(world, lanes, shape[1:], element)
    world.write(PUNCTUATION["Close"])


@semantics(vector.Print)
def print_value(op: vector.Print, t: Translator) -> Step:
    source, ending = op.source, op.text
    if ending is None:
        ending = PUNCTUATION.get(op.punctuation.name.title(), "")

    def show(value: Any) -> None:
        if source is not None:
            shape = (source.type.shape or (1,)) if isinstance(source.type, VectorType) else ()
            _print_rows(t.machine.world, iter(lanes_of(value)), shape, element_type_of(source.type))
        if ending:
            t.machine.world.write(ending)

    return t.apply(op, show, MayBePoison(source))
