"""Rewrites of the ops that build a vector from its parts, or list them."""

from collections.abc import Iterator
from math import prod

from passopt.define.slices import dynamic_part, static_part
from passopt.dialects import arith, ub, vector
from passopt.dialects.arith.attributes import IntegerPredicate
from passopt.dialects.vector.rewrites.extraction import known_position
from passopt.dialects.vector.rewrites.queries import (
    LARGE_CONSTANT,
    numbers_of,
    splat_source,
)
from passopt.dialects.vector.shapes import (
    POISON_INDEX,
    UNIT_DIM,
    dims_of,
    is_scalable,
    linearize,
    positions,
    shape_of,
    vector_type,
)
from passopt.ir.constants import REAL_CONSTANTS, Constants, Folded, from_numbers
from passopt.ir.core import Value
from passopt.ir.shaped import VectorType
from passopt.ir.types import ScalarType
from passopt.rewrite.patterns import fold, in_place_fold, pattern
from passopt.rewrite.rewriter import Rewriter


@fold(vector.Insert)
def fold_insert(op: vector.Insert, known: Constants) -> Folded:
    dest, position = vector_type(op.dest), known_position(op, known)
    if not position and op.value.type is dest:
        return op.value
    if POISON_INDEX in position:
        return ub.PoisonAttr()
    if dynamic_part(position) or (
        dest.element_count > LARGE_CONSTANT and not op.result.has_one_use
    ):
        return None
    part = numbers_of(known[op.value])
    numbers = part and numbers_of(known[op.dest])
    if not part or not numbers or len(part) != prod(dest.shape[len(position) :]):
        return None
    start = linearize(static_part(position), dest.shape)
    numbers[start : start + len(part)] = part
    return from_numbers(dest, numbers)


@in_place_fold(vector.Insert)
def simplify_insert(op: vector.Insert) -> bool:
    """Makes constant indices static, and skips an insert that this one overwrites."""
    position, dest = known_position(op, REAL_CONSTANTS), op.dest
    if isinstance(earlier := dest.defining_op, vector.Insert) and earlier.position == position:
        dest = earlier.dest
    operands = [op.value, dest, *dynamic_part(position)]
    if operands == op.operands:
        return False
    op.set_operands(operands)
    op.static_position = static_part(position)
    return True


@pattern(vector.Insert)
def insert_to_broadcast(op: vector.Insert, rw: Rewriter) -> None:
    dims = [UNIT_DIM] * len(op.static_position) + dims_of(op.value.type)
    if isinstance(op.value.type, VectorType) and dims == dims_of(op.dest.type):
        rw.replace(op, vector.Broadcast(op.value, op.dest.type))


@pattern(vector.Insert)
def insert_splat_to_splat(op: vector.Insert, rw: Rewriter) -> None:
    if scalar := splat_source(op.value, op.dest):
        rw.replace(op, vector.Broadcast(scalar, op.dest.type))


def _private_chain(op: vector.Insert) -> list[vector.Insert]:
    """The inserts that end with this one, last first, if they are static and unshared."""
    if any(
        isinstance(user, vector.Insert) and user.dest is op.result for user in op.result.users()
    ):
        return []
    chain = [op]
    while min(op.static_position, default=0) >= 0:
        earlier = op.dest.defining_op
        if not isinstance(earlier, vector.Insert):
            return chain
        if not op.dest.has_one_use:
            break
        chain.append(op := earlier)
    return []


@pattern(vector.Insert)
def insert_chain_fully_initialized(op: vector.Insert, rw: Rewriter) -> None:
    dest = vector_type(op.dest)
    chain = [] if is_scalable(dest) else _private_chain(op)
    if sum(prod(shape_of(each.value.type)) for each in chain) < dest.element_count:
        return
    parts: list[tuple[range, Value]] = []
    covered: set[int] = set()
    for each in chain:
        start = linearize(each.static_position, dest.shape)
        parts.append((range(start, start + prod(shape_of(each.value.type))), each.value))
        covered.update(parts[-1][0])
        if len(covered) == dest.element_count:
            elements = dict(_scalars(reversed(parts), rw))
            rw.replace(op, vector.FromElements([elements[i] for i in sorted(elements)], dest))
            return


def _scalars(parts: Iterator[tuple[range, Value]], rw: Rewriter) -> Iterator[tuple[int, Value]]:
    for numbers, value in parts:
        is_vector = isinstance(value.type, VectorType)
        scalars = rw.insert(vector.ToElements(value)).elements if is_vector else [value]
        yield from zip(numbers, scalars, strict=True)


@fold(vector.ToElements)
def fold_to_elements(op: vector.ToElements, known: Constants) -> Folded:
    if isinstance(whole := op.source.defining_op, vector.FromElements):
        return whole.elements
    scalar = splat_source(op.source)
    return scalar and [scalar] * len(op.results)


@pattern(vector.ToElements)
def to_elements_of_broadcast(op: vector.ToElements, rw: Rewriter) -> None:
    broadcast = op.source.defining_op
    if isinstance(broadcast, vector.Broadcast) and isinstance(broadcast.source.type, VectorType):
        inner, outer = broadcast.source.type.shape, shape_of(op.source.type)
        elements = rw.insert(vector.ToElements(broadcast.source)).elements
        places = (
            [i % size for i, size in zip(position[len(outer) - len(inner) :], inner, strict=True)]
            for position in positions(outer)
        )
        rw.replace(op, [elements[linearize(place, inner)] for place in places])


@fold(vector.FromElements)
def fold_from_elements(op: vector.FromElements, known: Constants) -> Folded:
    parts, dest = op.operands[0].defining_op, vector_type(op.dest)
    if isinstance(parts, vector.ToElements) and list(parts.results) == op.operands:
        return parts.source
    numbers: list[int] = []
    for element in op.operands:
        number = numbers_of(known[element])
        if number is None:
            return None
        numbers += number
    return from_numbers(dest, numbers) if isinstance(dest.element_type, ScalarType) else None


@pattern(vector.FromElements)
def from_elements_to_broadcast(op: vector.FromElements, rw: Rewriter) -> None:
    if len(set(op.operands)) == 1:
        rw.replace(op, vector.Broadcast(op.operands[0], op.dest.type))


@pattern(vector.FromElements)
def from_elements_to_shape_cast(op: vector.FromElements, rw: Rewriter) -> None:
    """The elements are, in order, all those of one vector or of a part that can be extracted."""
    first = op.operands[0].defining_op
    if not isinstance(first, vector.Extract) or len(op.operands) == 1:
        return
    shape = shape_of(first.source.type)
    splits = [n for n in range(len(shape)) if prod(shape[n:]) == len(op.operands)]
    if not splits or first.dynamic_position or is_scalable(first.source.type):
        return
    outer = first.static_position[: splits[-1]]
    for element, inner in zip(op.operands, positions(shape[len(outer) :]), strict=True):
        each = element.defining_op
        if not isinstance(each, vector.Extract) or each.source is not first.source:
            return
        if each.static_position != outer + inner:
            return
    part = rw.folded(vector.Extract.at(first.source, outer))
    rw.replace(op, vector.ShapeCast(part, op.dest.type))


# How far past the last step a bound must be for the comparison to be uniform, and its value then.
_STEP_COMPARISONS = {
    IntegerPredicate.ult: (1, True),
    IntegerPredicate.uge: (1, False),
    IntegerPredicate.ule: (0, True),
    IntegerPredicate.ugt: (0, False),
    IntegerPredicate.ne: (1, True),
    IntegerPredicate.eq: (1, False),
}


@pattern(vector.Step)
def step_compare_folder(op: vector.Step, rw: Rewriter) -> None:
    steps = vector_type(op.result)
    for user in [] if is_scalable(steps) else op.result.users():
        if isinstance(user, arith.CmpI) and user.predicate in _STEP_COMPARISONS:
            margin, outcome = _STEP_COMPARISONS[user.predicate]
            bound = REAL_CONSTANTS.integer(user.rhs)
            if bound is not None and bound >= steps.shape[0] - 1 + margin:
                rw.replace(user, rw.after(user).constant(outcome, user.result.type))
                return
