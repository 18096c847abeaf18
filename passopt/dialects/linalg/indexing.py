"""What indexing maps say about a nest of loops. Maps are interned, so answers are cached."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache

from passopt.dialects.linalg.attributes import IteratorType
from passopt.ir.affine import (
    AffineBinary,
    AffineConstant,
    AffineExpr,
    AffineInput,
    dimension,
    evaluate,
)
from passopt.ir.affine_maps import AffineMap
from passopt.ir.attribute import Type
from passopt.ir.attributes import DYNAMIC
from passopt.ir.shaped import BaseMemRefType, MemRefType, RankedTensorType, TensorType

Maps = tuple[AffineMap, ...]
Iterators = tuple[IteratorType, ...]
Shape = tuple[int, ...]


def shape_of(type_: Type) -> Shape:
    """The shape that an operand is indexed by. A vector is passed whole, as a scalar is."""
    return type_.shape if isinstance(type_, (TensorType, BaseMemRefType)) else ()


def scalar_type(type_: Type) -> Type:
    """The type that the body sees an operand of this type as."""
    return type_.element_type if isinstance(type_, (RankedTensorType, MemRefType)) else type_


def projection(loops: int, kept: Iterable[int]) -> AffineMap:
    return AffineMap(loops, 0, tuple(map(dimension, kept)))


@cache
def loops_in(map_: AffineMap) -> tuple[int, ...] | None:
    """The loop that each result is, if the map only drops and permutes loops."""
    loops = tuple(result.position for result in map_.results if isinstance(result, AffineInput))
    is_projection = not map_.symbols and len(set(loops)) == len(map_.results)
    return loops if is_projection else None


def reducing_all_but(count: int, parallel: Sequence[int]) -> Iterators:
    return tuple(
        IteratorType.parallel if loop in parallel else IteratorType.reduction
        for loop in range(count)
    )


@cache
def loop_sources(maps: Maps) -> tuple[tuple[int, int], ...] | None:
    """For each loop, the first operand and axis that it indexes alone, and so has the size of."""
    sources: dict[int, tuple[int, int]] = {}
    for operand, map_ in enumerate(maps):
        for axis, result in enumerate(map_.results):
            if isinstance(result, AffineInput) and not result.is_symbolic:
                sources.setdefault(result.position, (operand, axis))
    count = max([map_.dimensions for map_ in maps], default=0)
    return tuple(sources[loop] for loop in range(count)) if len(sources) == count else None


def value_at(expression: AffineExpr, point: Sequence[int]) -> int | None:
    """A subscript at one iteration, or None where it is undefined."""
    if isinstance(expression, AffineInput):
        return point[expression.position]
    if isinstance(expression, AffineConstant):
        return expression.value
    assert isinstance(expression, AffineBinary)
    lhs, rhs = value_at(expression.lhs, point), value_at(expression.rhs, point)
    return None if lhs is None or rhs is None else evaluate(expression.operator, lhs, rhs)


def uses_loop(expression: AffineExpr, loop: int) -> bool:
    if isinstance(expression, AffineBinary):
        return uses_loop(expression.lhs, loop) or uses_loop(expression.rhs, loop)
    return expression is dimension(loop)


@cache
def indexing_problem(maps: Maps, shapes: tuple[Shape, ...], loops: int) -> str:
    """Why operands of these shapes cannot be indexed by the maps, or nothing if they can."""
    if len(maps) != len(shapes):
        return (
            f"expected the number of indexing_map ({len(maps)}) to be equal to the number of "
            f"input/output operands ({len(shapes)})"
        )
    for number, (map_, shape) in enumerate(zip(maps, shapes, strict=True)):
        if map_.symbols:
            return f"unexpected symbols in indexing_map #{number}"
        if len(map_.results) != len(shape):
            return (
                f"expected operand #{number} rank ({len(shape)}) to match the result rank of "
                f"indexing_map ({len(map_.results)})"
            )
    sources = loop_sources(maps)
    if sources is None:
        results = tuple(result for map_ in maps for result in map_.results)
        joined = AffineMap(max(map_.dimensions for map_ in maps), 0, results)
        return f"invalid indexing maps are non-invertible: ({joined.body_text()})"
    sizes = [shapes[operand][axis] for operand, axis in sources]
    if DYNAMIC not in sizes:
        for number, (map_, shape) in enumerate(zip(maps, shapes, strict=True)):
            if problem := _bounds_problem(number, map_, shape, sizes):
                return problem
    for number, map_ in enumerate(maps):
        if map_.dimensions != loops:
            return (
                f"expected indexing_map #{number} to have {loops} dim(s) to match the number of "
                "loops"
            )
    return ""


def _bounds_problem(number: int, map_: AffineMap, shape: Shape, sizes: list[int]) -> str:
    """Only the first and the last iteration are looked at."""
    corners = [0] * len(sizes), [size - 1 for size in sizes]
    for axis, (result, size) in enumerate(zip(map_.results, shape, strict=True)):
        first, last = (value_at(result, corner) for corner in corners)
        if size in (0, DYNAMIC) or first is None or last is None:
            continue
        if min(first, last) < 0:
            return f"unexpected result less than 0 at expression #{axis} in {map_.body_text()}"
        needed, is_exact = max(first, last) + 1, isinstance(result, AffineInput)
        if needed > size or (is_exact and needed != size):
            return (
                f"inferred input/output operand #{number} has shape's dimension #{axis} to be "
                f"{'' if is_exact else 'greater than or equal to '}{needed}, but found {size}"
            )
    return ""
