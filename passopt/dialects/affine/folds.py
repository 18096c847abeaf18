"""The folds of maps, loops, conditions and accesses."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from passopt.dialects import affine, memref, ub
from passopt.dialects.affine.bounds import drop_beaten_results
from passopt.dialects.affine.composition import APPLY, Applied, canonicalize, compose, is_given_by
from passopt.dialects.memref.folds import skip_casts
from passopt.ir.affine import AffineConstant, AffineInput
from passopt.ir.affine_maps import AffineMap
from passopt.ir.attribute import Attribute
from passopt.ir.attributes import IntegerAttr
from passopt.ir.constants import REAL_CONSTANTS, Constants, Folded, from_numbers
from passopt.ir.core import Operation, Value
from passopt.ir.definition import SYMBOL_TABLE
from passopt.ir.elements import DenseNumbersAttr
from passopt.ir.symbols import SymbolTable, symbol_name
from passopt.ir.types import ScalarType, index
from passopt.rewrite.patterns import fold, in_place_fold
from passopt.support.arithmetic import Undefined
from passopt.support.integers import INT64_MIN


def _numbers(applied: AffineMap, operands: Sequence[Value], known: Constants) -> list[int | None]:
    """Each result's value, where it has a known one."""
    inputs = [known.integer(value) for value in operands]
    numbers = []
    for result in applied.results:
        try:
            numbers.append(applied.value_of(result, inputs))
        except Undefined:
            numbers.append(None)
    return numbers


def _extremum(numbers: list[int | None], largest: bool) -> int | None:
    known = [number for number in numbers if number is not None]
    return (max if largest else min)(known) if len(known) == len(numbers) else None


@fold(affine.Apply)
def fold_apply(op: affine.Apply, known: Constants) -> Folded:
    applied = op.map
    (result,) = applied.results
    if isinstance(result, AffineInput):
        return op.operands[applied.index_of(result)]
    try:
        number = applied.value_of(result, [known.integer(value) for value in op.operands])
    except Undefined:
        return ub.PoisonAttr()
    return None if number is None else IntegerAttr(number, index)


@fold(affine.Extremum)
def fold_extremum(op: affine.Extremum, known: Constants) -> Folded:
    applied = op.map
    number = _extremum(_numbers(applied, op.operands, known), isinstance(op, affine.Max))
    if number is not None:
        return IntegerAttr(number, index)
    only = applied.results[0] if len(applied.results) == 1 else None
    return op.operands[applied.index_of(only)] if isinstance(only, AffineInput) else None


@in_place_fold(affine.Extremum)
def fold_some_results(op: affine.Extremum) -> bool:
    before = op.map
    numbers = _numbers(before, op.operands, REAL_CONSTANTS)
    op.map = before.with_results(
        result if number is None or number == INT64_MIN else AffineConstant(number)
        for result, number in zip(before.results, numbers, strict=True)
    )
    return op.map is not before


@fold(affine.For)
def fold_idle_loop(op: affine.For, known: Constants) -> Folded:
    """The results of a loop that never runs, or whose body only hands values on."""
    if not op.results:
        return None
    trips, body = op.trip_count(), op.body.entry
    if trips == 0:
        return op.inits
    yielded = body.terminator.operands
    if body.first is not body.last or body.arguments[0] in yielded:
        return None
    carried = op.carried_arguments()
    if yielded == carried:
        return op.inits
    first = dict(zip(carried, op.inits, strict=True))
    settles = all(new is old or new not in first for new, old in zip(yielded, carried, strict=True))
    if trips is None or (trips > 1 and not settles):
        return None
    return [first.get(value, value) for value in yielded]


@in_place_fold(affine.For)
def simplify_loop_bounds(op: affine.For) -> bool:
    changed = False
    if (lower := _simpler_bound(op.lower_map, op.lower_operands, True)) is not None:
        op.lower_map, op.lower_operands = lower
        changed = True
    if (upper := _simpler_bound(op.upper_map, op.upper_operands, False)) is not None:
        op.upper_map, op.upper_operands = upper
        changed = True
    return changed


def _simpler_bound(bound: AffineMap, operands: Sequence[Value], is_lower: bool) -> Applied | None:
    if not operands and bound.constant_result is not None:
        return None
    number = _extremum(_numbers(bound, operands, REAL_CONSTANTS), is_lower)
    if number is not None and number != INT64_MIN:
        return AffineMap.constant(number), []
    # mlir-opt prunes a lower bound after composing it, and an upper bound before.
    simpler = bound if is_lower else drop_beaten_results(bound, operands, False)
    simpler, values = canonicalize(*compose(simpler, operands))
    simpler = drop_beaten_results(simpler, values, True) if is_lower else simpler
    simpler = simpler.with_results(result for result, _ in groupby(simpler.results))
    return None if simpler is bound else (simpler, values)


@in_place_fold(affine.Parallel)
def simplify_parallel_bounds(op: affine.Parallel) -> bool:
    before = op.lower_map, op.upper_map, op.operands
    (lower, starts), (upper, stops) = (compose(bound, values) for bound, _, values in op.bounds())
    if (lower, upper, starts + stops) == before:
        return False
    op.lower_map, op.upper_map, op.inputs = lower, upper, starts + stops
    return True


@in_place_fold(affine.If)
def simplify_condition(op: affine.If) -> bool:
    before = op.condition.as_map(), op.operands
    after = canonicalize(*(compose(*before) if is_given_by(op.operands, APPLY) else before))
    if after == before:
        return False
    op.condition, op.inputs = op.condition.with_map(after[0]), after[1]
    return True


access_through_casts = in_place_fold(affine.Load, affine.Prefetch, affine.Dma)(skip_casts)


@in_place_fold(affine.Store)
def store_through_casts(op: affine.Store) -> bool:
    return skip_casts(op, but=op.value)


@fold(affine.Load)
def load_from_constant(op: affine.Load, known: Constants) -> Folded:
    source = op.operands[0].defining_op
    if not isinstance(source, memref.GetGlobal):
        return None
    target = _global_of(source)
    contents = target.initial_value if target is not None and target.constant else None
    if not isinstance(contents, DenseNumbersAttr) or not isinstance(op.result.type, ScalarType):
        return None
    return contents.splat_value() if contents.is_splat else _element(contents, op.map)


def _element(contents: DenseNumbersAttr, subscripts: AffineMap) -> Attribute | None:
    position = 0
    for subscript, size in zip(subscripts.results, contents.shaped_type.shape, strict=True):
        if not isinstance(subscript, AffineConstant) or not 0 <= subscript.value < size:
            return None
        position = position * size + subscript.value
    return from_numbers(contents.shaped_type.element_type, [_all_numbers(contents)[position]])


# Loads come in runs from one buffer and one module, so neither is read again for each.
_all_numbers = lru_cache(maxsize=4)(DenseNumbersAttr.numbers)
_table_of = lru_cache(maxsize=1)(SymbolTable)


def _global_of(user: memref.GetGlobal) -> memref.Global | None:
    scope: Operation | None = user
    while scope is not None and not scope.definition.flags & SYMBOL_TABLE:
        scope = scope.parent_op
    if scope is None:
        return None
    found = _table_of(scope).get(user.symbol)
    if found is None or found.parent_op is not scope or symbol_name(found) != user.symbol:
        _table_of.cache_clear()
        found = _table_of(scope).get(user.symbol)
    return found if isinstance(found, memref.Global) else None
