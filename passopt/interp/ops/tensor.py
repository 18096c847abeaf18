"""The tensor dialect."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from passopt.define.directives import mixed
from passopt.define.reassociations import Regrouping
from passopt.define.slices import SliceLike, kept_dimensions, static_part
from passopt.dialects import tensor
from passopt.dialects.tensor.slices import SliceInsertion
from passopt.interp.errors import UndefinedBehaviour, Unsupported
from passopt.interp.ops.numbers import bitcast
from passopt.interp.ops.scf import shared_result
from passopt.interp.ops.shaped import check_same_count, given_sizes, regrouped_shape
from passopt.interp.semantics import Registers, Step, semantics
from passopt.interp.translator import Input, MayBePoison, Translator
from passopt.interp.values import (
    Array,
    PoisonValue,
    check_same_shape,
    check_shape,
    defined,
    filled,
    points,
    positions,
    shape_of,
)
from passopt.ir.core import Operation, Value
from passopt.ir.shaped import element_type_of

tensor_bitcast = semantics(tensor.Bitcast)(bitcast.translate)


def making(op: Operation, t: Translator, make: Callable[..., Array], *inputs: Input) -> Step:
    """The step of an op that makes a tensor, which must have the shape that its type says."""

    def checked(*values: Any) -> Array:
        result = make(*values)
        check_shape(result.shape, op.results[0].type)
        return result

    return t.apply(op, checked, *inputs)


def uninitialised(op: Operation, t: Translator, sizes: Sequence[int]) -> Array:
    unwritten = PoisonValue(op, "it was read from this tensor, which was never written")
    element = filled(element_type_of(op.results[0].type), unwritten)
    return Array(sizes, [element] * t.machine.reserve(sizes))


@semantics(tensor.Empty)
def empty(op: tensor.Empty, t: Translator) -> Step:
    return t.apply(op, lambda sizes: uninitialised(op, t, sizes), op.mixed_sizes())


@semantics(tensor.Splat)
def splat(op: tensor.Splat, t: Translator) -> Step:
    def make(value: Any, sizes: Sequence[int]) -> Array:
        return Array(sizes, [value] * t.machine.reserve(sizes))

    return t.apply(op, make, MayBePoison(op.value), mixed(shape_of(op.result), op.sizes))


@semantics(tensor.FromElements)
def from_elements(op: tensor.FromElements, t: Translator) -> Step:
    shape = shape_of(op.result)
    return t.apply(op, lambda values: Array(shape, list(values)), MayBePoison(op.elements))


@semantics(tensor.Generate)
def generate(op: tensor.Generate, t: Translator) -> Step:
    body, read_sizes, result = t.region(op.body), t.read(op.mixed_sizes()), t.slot(op.result)

    def step(r: Registers) -> None:
        t.machine.reserve(sizes := read_sizes(r))
        r[result] = Array(sizes, [body(r, point)[0] for point in points(sizes)])

    return step


@semantics(tensor.Pad)
def pad(op: tensor.Pad, t: Translator) -> Step:
    body, result = t.region(op.body), t.slot(op.result)
    readers = [t.read(each) for each in (op.source, op.mixed_low(), op.mixed_high())]

    def step(r: Registers) -> None:
        source, low, high = (read(r) for read in readers)
        shape = [sum(parts) for parts in zip(low, source.shape, high, strict=True)]
        check_shape(shape, op.result.type)
        t.machine.spend(t.machine.reserve(shape))
        cells = []
        for point in points(shape):
            inner = [index - before for index, before in zip(point, low, strict=True)]
            is_inside = all(0 <= i < size for i, size in zip(inner, source.shape, strict=True))
            cells.append(source.get(inner) if is_inside else body(r, point)[0])
        r[result] = Array(shape, cells)

    return step


@semantics(tensor.Concat)
def concat(op: tensor.Concat, t: Translator) -> Step:
    axis = op.dim

    def make(parts: Sequence[Array]) -> Array:
        shape = list(parts[0].shape)
        shape[axis] = sum(part.shape[axis] for part in parts)
        whole, start = uninitialised(op, t, shape), 0
        for part in parts:
            check_same_shape(part.shape, (*shape[:axis], part.shape[axis], *shape[axis + 1 :]))
            _write(whole, positions(start, part.shape, whole.strides), part.cells)
            start += part.shape[axis] * whole.strides[axis]
        return whole

    return making(op, t, make, op.inputs)


def _write(target: Array, places: Sequence[int], values: Sequence[Any]) -> None:
    """Only for a tensor that is still being made."""
    for place, value in zip(places, values, strict=True):
        target.cells[place] = value


@semantics(tensor.Extract)
def extract(op: tensor.Extract, t: Translator) -> Step:
    return t.apply(op, Array.get, op.tensor, op.indices)


@semantics(tensor.Insert)
def insert(op: tensor.Insert, t: Translator) -> Step:
    def make(value: Any, dest: Array, indices: Sequence[int]) -> Array:
        return dest.updated([dest.position(indices)], [value])

    return t.apply(op, make, MayBePoison(op.scalar), op.dest, op.indices)


@semantics(tensor.Cast)
def cast(op: tensor.Cast, t: Translator) -> Step:
    return making(op, t, lambda source: source)


@semantics(tensor.Reshape)
def reshape(op: tensor.Reshape, t: Translator) -> Step:
    def make(source: Array, sizes: Array) -> Array:
        shape = [defined(size) for size in sizes.cells]
        check_same_count(source.shape, shape)
        return Array(shape, source.cells)

    return making(op, t, make)


@semantics(Regrouping)
def regroup(op: Regrouping, t: Translator) -> Step:
    def make(source: Array, given: Sequence[int]) -> Array:
        return Array(regrouped_shape(op, source.shape, given), source.cells)

    return making(op, t, make, op.source, given_sizes(op))


def _reducer(op: SliceLike, small: Value) -> Callable[[Sequence[int]], tuple[int, ...]]:
    """From the sizes of a slice to the shape of `small`, which may lack some that are one."""
    sizes, shape = static_part(op.slice().sizes), shape_of(small)
    kept = range(len(sizes)) if len(sizes) == len(shape) else kept_dimensions(sizes, shape)
    if kept is None:
        raise Unsupported("it is not clear which axes its slice drops")
    return lambda actual: tuple([actual[axis] for axis in kept])


@semantics(tensor.ExtractSlice)
def extract_slice(op: tensor.ExtractSlice, t: Translator) -> Step:
    reduced = _reducer(op, op.result)

    def make(source: Array, *slice_: Sequence[int]) -> Array:
        offset, sizes, strides = source.window(*slice_)
        t.machine.reserve(sizes)
        return Array(reduced(sizes), source.picked(offset, sizes, strides).cells)

    return making(op, t, make, op.source, *op.slice())


@semantics(SliceInsertion)
def insert_slice(op: SliceInsertion, t: Translator) -> Step:
    reduced = _reducer(op, op.source)

    def insert(source: Array, dest: Array, *slice_: Sequence[int]) -> Array:
        offset, sizes, strides = dest.window(*slice_)
        check_same_shape(source.shape, reduced(sizes))
        result = Array(dest.shape, dest.cells.copy()) if op.results else dest
        _write(result, positions(offset, sizes, strides), source.cells)
        return result

    dest = op.dest if op.results else shared_result(op.dest)
    return t.apply(op, insert, op.source, dest, *op.slice())


def _indexed_places(whole: Array, indices: Array, axes: Sequence[int]) -> list[int]:
    """The positions of the slices that each row of the indices starts, one after another."""
    sizes = [1 if axis in axes else size for axis, size in enumerate(whole.shape)]
    places = []
    for row in range(0, len(indices.cells), len(axes)):
        start = [0] * len(sizes)
        for column, axis in enumerate(axes):
            start[axis] = defined(indices.cells[row + column])
        places += positions(*whole.window(start, sizes, [1] * len(sizes)))
    return places


@semantics(tensor.Gather)
def gather(op: tensor.Gather, t: Translator) -> Step:
    def make(source: Array, indices: Array) -> Array:
        sizes = [1 if axis in op.dims else size for axis, size in enumerate(source.shape)]
        if len(indices.shape) - 1 + len(sizes) != len(shape_of(op.result)):
            sizes = [size for axis, size in enumerate(sizes) if axis not in op.dims]
        t.machine.reserve(shape := [*indices.shape[:-1], *sizes])
        return Array(shape, [source.cells[p] for p in _indexed_places(source, indices, op.dims)])

    return making(op, t, make)


@semantics(tensor.Scatter)
def scatter(op: tensor.Scatter, t: Translator) -> Step:
    def make(source: Array, dest: Array, indices: Array) -> Array:
        places = _indexed_places(dest, indices, op.dims)
        check_same_count(source.shape, [len(places)])
        if len(set(places)) != len(places):
            raise UndefinedBehaviour("its indices are not unique")
        return dest.updated(places, source.cells)

    return making(op, t, make)
