"""Rewrites of `vector.extract`. Most find an earlier vector that holds the same elements."""

from collections.abc import Callable, Sequence
from math import prod
from typing import Any

from passopt.define.slices import Mixed, dynamic_part, static_part
from passopt.dialects import ub, vector
from passopt.dialects.vector.rewrites.queries import (
    broadcast_source,
    numbers_of,
    uniform_mask,
)
from passopt.dialects.vector.shapes import (
    POISON_INDEX,
    broadcast_problem,
    delinearize,
    dims_of,
    inverse,
    linearize,
    permuted,
    shape_of,
    vector_type,
)
from passopt.ir.constants import REAL_CONSTANTS, Constants, Folded, constant_int, from_numbers
from passopt.ir.core import Value
from passopt.ir.elements import DenseNumbersAttr
from passopt.ir.shaped import VectorType
from passopt.rewrite.evaluation import is_poison
from passopt.rewrite.patterns import fold, in_place_fold, pattern
from passopt.rewrite.rewriter import Rewriter

Position = tuple[int, ...]
# A value and a position in it. With an empty position, the value may be a scalar.
Place = tuple[Value, Mixed]


def known_position(op: vector.Extract | vector.Insert, known: Constants) -> list[int | Value]:
    """The position, with a number for each constant that is in range."""
    position = op.position
    shape = shape_of((op.source if isinstance(op, vector.Extract) else op.dest).type)
    for axis, place in enumerate(position):
        number = known.integer(place)
        if number is not None and POISON_INDEX <= number < shape[axis]:
            position[axis] = number
    return position


def _behind_extracts(op: vector.Extract, position: Position) -> Place | None:
    while not op.dynamic_position:
        position = op.static_position + position
        earlier = op.source.defining_op
        if not isinstance(earlier, vector.Extract):
            return op.source, position
        op = earlier
    return None


def _behind_inserts(op: vector.Insert | vector.Transpose, position: Position) -> Place | None:
    """Follows inserts and transposes, for as long as the part that is wanted stays in one piece."""
    value: Value = op.result
    # Each dimension that is taken whole is followed as a negative number of its own.
    whole = list(range(-1, len(position) - vector_type(value).rank - 1, -1))
    places = [*position, *whole]
    while True:
        step = value.defining_op
        if isinstance(step, vector.Transpose):
            value, places = step.source, permuted(places, inverse(step.permutation))
        elif not isinstance(step, vector.Insert):
            break
        elif any(0 <= a != b >= 0 for a, b in zip(places, step.static_position, strict=False)):
            value = step.dest
        elif min(places[: len(step.static_position)] + list(step.static_position), default=0) < 0:
            return None
        else:
            value, places = step.value, places[len(step.static_position) :]
            break
    count = len(places) - len(whole)
    return (value, places[:count]) if places[count:] == whole else None


def _behind_broadcast(value: Value, position: Mixed) -> Place | None:
    source = broadcast_source(value)
    if source is None:
        return None
    inner, outer = dims_of(source.type), dims_of(value.type)
    added = len(outer) - len(inner)
    if len(position) < added or inner[len(position) - added :] != outer[len(position) :]:
        return None
    pairs = zip(position[added:], inner, strict=False)
    return source, [0 if dim == (1, False) else place for place, dim in pairs]


def _behind_shuffle(op: vector.Shuffle, position: Position) -> Place | None:
    if len(position) != 1 or vector_type(op.first).rank != 1:
        return None
    source, index = op.pick(op.mask[position[0]])
    return source, (index,)


def _behind_shape_cast(op: vector.ShapeCast, position: Position) -> Place | None:
    before, after = dims_of(op.source.type), dims_of(op.result.type)
    count = len(before) - (len(after) - len(position))
    if count < 0 or before[count:] != after[len(position) :]:
        return None
    if any(scales for _, scales in before[1:count] + after[1 : len(position)]):
        return None
    number = linearize(position, shape_of(op.result.type)[: len(position)])
    return op.source, delinearize(number, shape_of(op.source.type)[:count])


def _behind_slice(op: vector.ExtractStridedSlice, position: Position) -> Place | None:
    count = len(position)
    if shape_of(op.source.type)[count:] != shape_of(op.result.type)[count:]:
        return None
    offsets = (*op.offsets, *[0] * count)
    return op.source, [place + offsets[axis] for axis, place in enumerate(position)]


def _behind_inserted_slices(op: vector.InsertStridedSlice, position: Position) -> Place | None:
    count, step = len(position), op.result.defining_op
    while isinstance(step, vector.InsertStridedSlice):
        dest = shape_of(step.dest.type)
        added = len(dest) - vector_type(step.value).rank
        if count < added:
            break
        inside = [place - step.offsets[axis] for axis, place in enumerate(position)]
        if all(0 <= place < size for place, size in zip(inside, step.sizes, strict=False)):
            return (step.value, inside[added:]) if step.sizes[count:] == dest[count:] else None
        step = step.dest.defining_op
    return None


def _behind_elements(op: vector.FromElements, position: Position) -> Place | None:
    shape = shape_of(op.dest.type)
    return (op.elements[linearize(position, shape)], ()) if len(position) == len(shape) else None


_BEHIND: dict[type, Callable[[Any, Position], Place | None]] = {
    vector.Extract: _behind_extracts,
    vector.Insert: _behind_inserts,
    vector.Transpose: _behind_inserts,
    vector.Shuffle: _behind_shuffle,
    vector.ShapeCast: _behind_shape_cast,
    vector.ExtractStridedSlice: _behind_slice,
    vector.InsertStridedSlice: _behind_inserted_slices,
    vector.FromElements: _behind_elements,
}


def _earlier_place(source: Value, position: Mixed) -> Place | None:
    op = source.defining_op
    if op is None or POISON_INDEX in position:
        return None
    place = _behind_broadcast(source, position)
    behind = _BEHIND.get(type(op))
    if place is None and behind is not None and not dynamic_part(position):
        place = behind(op, static_part(position))
    return place


@fold(vector.Extract)
def fold_extract(op: vector.Extract, known: Constants) -> Folded:
    source, result = op.source, op.result.type
    if source.type is result and not op.static_position:
        return source
    constant, position = known[source], known_position(op, known)
    if is_poison(constant):
        return constant
    if POISON_INDEX in position:
        return ub.PoisonAttr()
    if isinstance(constant, DenseNumbersAttr):
        if constant.is_splat:
            return from_numbers(result, constant.numbers())
        if not dynamic_part(position) and (numbers := numbers_of(constant)):
            return from_numbers(result, _part_of(numbers, op, static_part(position)))
    place = _earlier_place(source, position)
    return place[0] if place is not None and not place[1] else None


def _part_of(elements: Sequence[Any], op: vector.Extract, position: Position) -> list[Any]:
    shape = shape_of(op.source.type)
    start = linearize(position, shape)
    return list(elements[start : start + prod(shape[len(position) :])])


@in_place_fold(vector.Extract)
def extract_from_earlier(op: vector.Extract) -> bool:
    position = known_position(op, REAL_CONSTANTS)
    source, place = _earlier_place(op.source, position) or (op.source, position)
    if not isinstance(source.type, VectorType):
        source, place = op.source, position
    if source is op.source and len(dynamic_part(place)) == len(op.dynamic_position):
        return False
    op.set_operands([source, *dynamic_part(place)])
    op.static_position = static_part(place)
    return True


@pattern(vector.Extract)
def extract_op_from_broadcast(op: vector.Extract, rw: Rewriter) -> None:
    source, result = broadcast_source(op.source), op.result.type
    if source and isinstance(result, VectorType) and not broadcast_problem(source.type, result):
        rw.replace(op, vector.Broadcast(source, result))


@pattern(vector.Extract)
def extract_op_from_create_mask(op: vector.Extract, rw: Rewriter) -> None:
    mask, result = op.source.defining_op, op.result.type
    count, dims = len(op.static_position), dims_of(op.source.type)
    if not isinstance(mask, vector.CreateMask) or count == len(dims):
        return
    is_inside = [
        _is_below(place, constant_int(size), dim)
        for place, size, dim in zip(op.position, mask.sizes, dims, strict=False)
    ]
    if False in is_inside or uniform_mask(op.source) is False:
        rw.replace(op, rw.constant(0, result))
    elif all(is_inside) and isinstance(result, VectorType):
        rw.replace(op, vector.CreateMask(mask.sizes[count:], result))


def _is_below(place: int | Value, bound: int | None, dim: tuple[int, bool]) -> bool | None:
    if bound is None:
        return None
    if isinstance(place, int):
        return place < bound
    return (bound >= dim[0] and not dim[1]) or None


@pattern(vector.Extract)
def extract_op_from_shape_cast(op: vector.Extract, rw: Rewriter) -> None:
    cast, result = op.source.defining_op, op.result.type
    if isinstance(cast, vector.ShapeCast) and isinstance(result, VectorType):
        source = vector_type(cast.source)
        if (source.element_count, sum(source.scalable)) == (
            result.element_count,
            sum(result.scalable),
        ):
            rw.replace(op, vector.ShapeCast(cast.source, result))


@pattern(vector.Extract)
def extract_op_from_elements(op: vector.Extract, rw: Rewriter) -> None:
    whole, result = op.source.defining_op, op.result.type
    if isinstance(whole, vector.FromElements) and isinstance(result, VectorType):
        if not op.dynamic_position and POISON_INDEX not in op.static_position:
            part = _part_of(whole.elements, op, op.static_position)
            rw.replace(op, vector.FromElements(part, result))
