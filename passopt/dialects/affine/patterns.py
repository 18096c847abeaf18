"""The canonicalisation patterns of maps and conditions, under mlir-opt's names."""

from functools import cache

from passopt.dialects import affine
from passopt.dialects.affine import folds, linearization
from passopt.dialects.affine.bounds import simplify_divisions
from passopt.dialects.affine.composition import canonicalize, compose, concatenate
from passopt.ir.affine import AffineConstant, AffineInput
from passopt.ir.affine_flat import CONSTANT, Flattener
from passopt.ir.affine_maps import AffineMap
from passopt.ir.attributes import NO_ATTRIBUTES
from passopt.ir.clone import clone
from passopt.rewrite.patterns import Rewrites, pattern
from passopt.rewrite.rewriter import Rewriter

# Merging a chain copies all its results at each link, so a long one is merged in stretches.
_MAX_MERGED = 64


@pattern(affine.Extremum, name="CanonicalizeSingleResultAffineMinMaxOp")
def only_result(op: affine.Extremum, rw: Rewriter) -> None:
    if len(op.map.results) == 1:
        rw.replace(op, affine.Apply(op.map, op.operands))


@pattern(affine.Extremum, name="DeduplicateAffineMinMaxExpressions")
def drop_repeated_results(op: affine.Extremum, rw: Rewriter) -> None:
    distinct = dict.fromkeys(op.map.results)
    if len(distinct) < len(op.map.results):
        rw.replace(op, type(op)(op.map.with_results(distinct), op.operands))


@pattern(affine.Extremum, name="MergeAffineMinMaxOp")
def merge_extrema(op: affine.Extremum, rw: Rewriter) -> None:
    """`min(min(a, b), c)` is `min(a, b, c)`."""
    outer, kept, parts = op.map, [], []
    for result in outer.results:
        value = op.operands[outer.index_of(result)] if isinstance(result, AffineInput) else None
        inner = None if value is None else value.defined_by(type(op))
        if inner is None or inner is op or len(inner.map.results) > _MAX_MERGED:
            kept.append(result)
        else:
            parts.append((inner.map, inner.operands))
    if parts:
        rw.replace(op, type(op)(*concatenate([(outer.with_results(kept), op.operands), *parts])))


@pattern(affine.MapApplication, affine.Access)
def simplify_affine_op(op: affine.MapApplication | affine.Read, rw: Rewriter) -> None:
    before = op.map
    split = len(op.operands) - before.inputs
    inputs = op.operands[split:]
    after, values = canonicalize(*compose(before, inputs))
    after = simplify_divisions(after, values)
    if after is not before or values != inputs:
        new = clone(op)
        new.map, new.attributes = after, NO_ATTRIBUTES
        new.set_operands(op.operands[:split] + values)
        rw.replace(op, new)


@pattern(affine.Extremum, name="CanonicalizeAffineMinMaxOpExprAndTermOrder")
def sort_results(op: affine.Extremum, rw: Rewriter) -> None:
    if (ordered := _in_order(op.map)) is not op.map:
        rw.replace(op, type(op)(ordered, op.operands))


@cache
def _in_order(applied: AffineMap) -> AffineMap:
    """With its results sorted by their weights, if all are linear."""
    flattener = Flattener(applied)
    rows = [row for result in applied.results if (row := flattener.flatten(result)) is not None]
    if flattener.locals or len(rows) < len(applied.results):
        return applied
    columns = [*range(applied.inputs), CONSTANT]
    ordered = sorted(rows, key=lambda row: [row.get(column, 0) for column in columns])
    return applied if ordered == rows else applied.with_results(map(flattener.expression, ordered))


@pattern(affine.If)
def simplify_dead_else(op: affine.If, rw: Rewriter) -> None:
    blocks = op.else_region.blocks
    if blocks and not op.results and blocks[0].first is blocks[0].last:
        with rw.modifying(op):
            rw.erase_block(blocks[0])


@pattern(affine.If)
def always_true_or_false_if(op: affine.If, rw: Rewriter) -> None:
    condition = op.condition
    if condition.equalities == (True,):
        if condition.constraints[0] is AffineConstant(0):
            rw.replace_with_region(op, op.then_region)
        elif condition.constraints[0] is AffineConstant(1):
            rw.replace_with_region(op, op.else_region)


REWRITES = Rewrites(
    "affine",
    folds,
    only_result,
    drop_repeated_results,
    merge_extrema,
    simplify_affine_op,
    sort_results,
    simplify_dead_else,
    always_true_or_false_if,
    linearization,
)
