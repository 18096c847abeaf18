"""Which values an affine expression may take as symbols and as dimensions.

A symbol is fixed for one run of the closest affine scope, such as a function. A dimension may also
be an affine function of the counters of affine loops.

`is_valid_symbol`, `is_valid_dimension` and the checks are for verifiers only: what they prove is
remembered until the verification ends, and an unregistered op, which could be a scope or be pure,
gets the benefit of the doubt. Rewrites ask `role_of`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from passopt.ir.affine_maps import AffineMap
from passopt.ir.core import Operation, OpResult, Region, Value, parent_op
from passopt.ir.definition import AFFINE_SCOPE, CONSTANT_LIKE, ISOLATED, SPECULATABLE, UNREGISTERED
from passopt.ir.effects import effect_kinds, is_speculatable
from passopt.ir.fields import operands_of
from passopt.ir.types import index
from passopt.ir.verifier import SHARED_FACTS

_LOOPS: Final = ("affine.for", "affine.parallel")
_YIELD_PARENTS: Final = ("affine.for", "affine.parallel", "affine.if")
_SIZED: Final = ("memref.alloc", "memref.view", "memref.subview")
_INDEX_FUNCTIONS: Final = ("affine.apply", "affine.delinearize_index", "affine.linearize_index")

# How many ops `role_of` looks through, so that a long chain does not take quadratic time.
_PATIENCE: Final = 100

NEITHER: Final = 0
DIMENSION: Final = 1
SYMBOL: Final = 2


def is_valid_symbol(value: Value, user: Operation) -> bool:
    return _is_valid(value, False, user)


def is_valid_dimension(value: Value, user: Operation) -> bool:
    return _is_valid(value, True, user)


def role_of(value: Value) -> int:
    """The most that a value is sure to be valid as: SYMBOL, DIMENSION or NEITHER."""
    block = value.block
    owner = None if block is None else block.parent_op
    if owner is None or value.type is not index:
        return NEITHER
    if owner.definition.flags & AFFINE_SCOPE:
        return SYMBOL
    if not isinstance(value, OpResult):
        return DIMENSION if _is_counter(value) else NEITHER
    scopes = _scope_regions(value.op, True)
    if _follows(value, False, scopes, set(), True):
        return SYMBOL
    return DIMENSION if _follows(value, True, scopes, set(), True) else NEITHER


def _is_valid(value: Value, is_dimension: bool, user: Operation) -> bool:
    if is_dimension and _is_counter(value):
        return True
    scopes = _scope_regions(user, False)
    proven: set[object] = SHARED_FACTS.setdefault((__name__, *scopes), set())
    return _follows(value, is_dimension, scopes, proven, False)


def _follows(
    value: Value, is_dimension: bool, scopes: list[Region | None], proven: set[object], sure: bool
) -> bool:
    """Whether the value is computed from valid ones in a way that keeps it valid."""
    seen: set[object] = set()
    pending = [(value, is_dimension)]
    while pending:
        value, is_dimension = pending.pop()
        block = value.block
        if value.type is not index or block is None:
            return False
        if block.parent in scopes or (is_dimension and _is_counter(value)):
            continue
        if not isinstance(value, OpResult):
            return False
        op = value.op
        claim: object = (op, is_dimension)
        if op.definition.flags & CONSTANT_LIKE or claim in seen or claim in proven:
            continue
        seen.add(claim)
        if sure and len(seen) > _PATIENCE:
            return False
        if op.definition.flags & UNREGISTERED and not sure:
            continue
        if op.definition.name.endswith(".dim") and not op.definition.flags & UNREGISTERED:
            sizes = _size_operands(op.operands[0], scopes)
            if sizes is None:
                return False
            pending.extend([(size, False) for size in sizes])
            continue
        if op.regions or effect_kinds(op) or (sure and not _is_always_defined(op)):
            return False
        as_dimension = is_dimension and op.definition.name in _INDEX_FUNCTIONS
        for operand in op.operands:
            pending.append((operand, as_dimension))
    proven.update(seen)
    return True


def _is_always_defined(op: Operation) -> bool:
    """By its own word: `affine.apply` counts even where we would not speculate its division."""
    return op.definition.flags & SPECULATABLE != 0 or is_speculatable(op)


def _is_counter(value: Value) -> bool:
    block = value.block
    if isinstance(value, OpResult) or block is None or value.type is not index:
        return False
    loop = block.parent_op
    if loop is None or loop.definition.name not in _LOOPS:
        return False
    return value is block.arguments[0] or loop.definition.name == "affine.parallel"


def _scope_regions(user: Operation, sure: bool) -> list[Region | None]:
    """The region of the closest scope, and those around it whose values it can see."""
    regions: list[Region | None] = []
    is_outside = False
    op = user
    while (owner := parent_op(op)) is not None and op.parent is not None:
        flags = owner.definition.flags
        is_outside = is_outside or flags & AFFINE_SCOPE != 0
        if is_outside or (flags & UNREGISTERED and not sure):
            regions.append(op.parent.parent)
        if is_outside and flags & ISOLATED:
            break
        op = owner
    return regions


def _size_operands(shaped: Value, scopes: list[Region | None]) -> list[Value] | None:
    """The values that a buffer's shape depends on within the scope, or None if that is unknown."""
    while (block := shaped.block) is not None and block.parent not in scopes:
        op = shaped.defining_op
        if op is None:
            return None
        if op.definition.name != "memref.cast":
            sizes = getattr(op, "sizes", None) if op.definition.name in _SIZED else None
            return None if sizes is None else list(sizes)
        shaped = op.operands[0]
    return []


def check_map_operands(op: Operation, operands: Sequence[Value], dimensions: int) -> None:
    for position, value in enumerate(operands):
        if not _is_valid(value, position < dimensions, op):
            role = "dimension id" if position < dimensions else "symbol"
            raise op.error(f"operand cannot be used as a {role}")


def check_loop_bounds(op: Operation) -> None:
    for field, name in ((0, "lowerBoundMap"), (1, "upperBoundMap")):
        bound = op.get_attribute(name)
        if isinstance(bound, AffineMap) and bound.dimensions + bound.symbols:
            check_map_operands(op, operands_of(op, field), bound.dimensions)


def check_access_indices(op: Operation) -> None:
    """The indices are the last operands."""
    access = op.get_attribute("map")
    assert isinstance(access, AffineMap)
    check_map_operands(op, op.operands[len(op.operands) - access.inputs :], access.dimensions)


def check_yield(op: Operation) -> None:
    owner = parent_op(op)
    if owner is None or owner.definition.name not in _YIELD_PARENTS:
        raise op.error("only terminates affine.if/for/parallel regions")
    if len(owner.results) != len(op.operands):
        raise op.error("parent of yield must have same number of results as the yield operands")
    for result in owner.results:
        if result.type is not op.operands[result.index].type:
            raise op.error("types mismatch between yield op and its parent")
