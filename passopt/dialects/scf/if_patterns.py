"""The fold and the patterns of `scf.if`, in the order in which they are tried."""

from collections.abc import Sequence

from passopt.dialects import arith, scf
from passopt.dialects.scf.poison import may_make_poison
from passopt.ir.constants import constant_bool, constant_value
from passopt.ir.core import Operation, OpResult, Region, Value
from passopt.ir.types import i1
from passopt.rewrite.patterns import in_place_fold, pattern
from passopt.rewrite.restructuring import set_operands, succeed, uses_in
from passopt.rewrite.rewriter import Rewriter

# A longer row of ifs on one condition is combined at once. Pair by pair would be quadratic.
_SHORT_ROW = 16


def yielded(region: Region) -> list[Value]:
    return region.entry.terminator.operands if region.blocks else []


def only_yields(region: Region) -> bool:
    return not region.blocks or region.entry.first is region.entry.last


def _negated(condition: Value) -> Value | None:
    """What the condition is the negation of."""
    xor = condition.defined_by(arith.XOrI)
    return xor.lhs if xor is not None and constant_bool(xor.rhs) else None


@in_place_fold(scf.If)
def swap_branches_of_negation(op: scf.If) -> bool:
    then, other = op.regions
    condition = _negated(op.operands[0]) if other.blocks else None
    if condition is None:
        return False
    op.condition = condition
    then.blocks, other.blocks = other.blocks, then.blocks
    then.entry.parent, other.entry.parent = then, other
    return True


def _branches_on(op: Operation | None, condition: Value) -> Sequence[Region]:
    """An if's regions for when the condition holds and when not, or none if it does not decide."""
    if not isinstance(op, scf.If):
        return ()
    if op.condition is condition:
        return op.regions
    is_opposite = _negated(op.condition) is condition or _negated(condition) is op.condition
    return op.regions[::-1] if is_opposite else ()


@pattern(scf.If)
def combine_ifs(op: scf.If, rw: Rewriter) -> None:
    previous = op.prev
    if isinstance(previous, scf.If) and _branches_on(op, previous.condition):
        row = _row_around(previous)
        _combine(row if len(row) > _SHORT_ROW else [previous, op], previous.condition, rw)


def _row_around(op: scf.If) -> list[Operation]:
    row: list[Operation] = [op]
    while (previous := row[-1].prev) is not None and _branches_on(previous, op.condition):
        row.append(previous)
    row.reverse()
    while (following := row[-1].next) is not None and _branches_on(following, op.condition):
        row.append(following)
    return row


def _combine(row: Sequence[Operation], condition: Value, rw: Rewriter) -> None:
    results = [result for op in row for result in op.results]
    combined = scf.If(condition, [result.type for result in results])
    for region in combined.regions:
        region.blocks.clear()
    rw.before(row[-1]).insert(combined)
    sides = zip(*(_branches_on(op, condition) for op in row), strict=True)
    for region, parts in zip(combined.regions, sides, strict=True):
        _concatenate(parts, region, rw)
    new_results = iter(combined.results)
    for op in row:
        rw.replace(op, [next(new_results) for _ in op.results])


def _concatenate(parts: Sequence[Region], into: Region, rw: Rewriter) -> None:
    """One branch of each if in a row. The later ones see what the earlier ones yield."""
    values: list[Value] = []
    ends: list[Operation] = []
    for part in parts:
        if part.blocks:
            ends.append(part.entry.terminator)
            if into.blocks:
                rw.at_end(into.entry).inline_block(part.entry)
            else:
                rw.move_blocks(part, into)
    owners = [part.parent for part in parts if part.parent is not None and part.parent.results]
    for owner, end in zip(owners, [end for end in ends if end.operands], strict=True):
        for result in owner.results:
            for use in uses_in(result, into.entry):
                rw.set_operand(use.op, use.index, end.operands[result.index])
        values += end.operands
    if len(ends) > 1:
        rw.after(ends[-1]).insert(scf.Yield(values))
        for end in ends:
            rw.erase(end)


@pattern(scf.If)
def combine_nested_ifs(op: scf.If, rw: Rewriter) -> None:
    then, other = op.regions
    inner = then.entry.first
    if not isinstance(inner, scf.If) or inner.next is not then.entry.last:
        return
    if not only_yields(other) or not only_yields(inner.else_region):
        return
    # Where the inner if gives a result, both ways of skipping its body must give the same one.
    values, fallbacks = list(yielded(then)), list(yielded(other))
    chosen: list[int] = []  # the others, which depend on the outer condition alone
    for position, value in enumerate(values):
        if not isinstance(value, OpResult) or value.op is not inner:
            chosen.append(position)
        elif yielded(inner.else_region)[value.index] is fallbacks[position]:
            values[position] = yielded(inner.then_region)[value.index]
        else:
            return
    both = _both(op.condition, inner.condition, rw)
    combined = scf.If(both, [result.type for result in op.results])
    results: list[Value] = list(rw.insert(combined).results)
    rw.before(combined)
    for position in chosen:
        choice = arith.Select(op.condition, values[position], fallbacks[position])
        results[position] = rw.value(choice)
    body = combined.then_region.entry
    rw.at_end(body).inline_block(inner.then_region.entry)
    set_operands(body.terminator, values, rw)
    if fallbacks:
        rw.at_end(combined.else_region.entry).insert(scf.Yield(fallbacks))
    rw.replace(op, results)


def _both(outer: Value, inner: Value, rw: Rewriter) -> Value:
    """The outer condition may be what guards against a poisoned inner one. `andi` would not."""
    if may_make_poison(inner):
        return rw.value(arith.Select(outer, inner, rw.constant(False, i1)))
    return rw.value(arith.AndI(outer, inner))


@pattern(scf.If)
def condition_propagation(op: scf.If, rw: Rewriter) -> None:
    condition = op.operands[0]
    if condition.has_one_use or constant_value(condition) is not None:
        return
    found = [
        (truth, uses)
        for truth, region in zip((True, False), op.regions, strict=True)
        if region.blocks and (uses := uses_in(condition, region.entry))
    ]
    for truth, uses in reversed(found):  # mlir-opt meets the last use first
        constant = rw.constant(truth, i1)
        for use in uses:
            rw.set_operand(use.op, use.index, constant)


@pattern(scf.If)
def convert_trivial_if_to_select(op: scf.If, rw: Rewriter) -> None:
    """A result that neither branch computes is chosen outside."""
    if not op.results:
        return
    blocks = [region.entry for region in op.regions]
    pairs = list(zip(*map(yielded, op.regions), strict=True))
    computed = [a.block is blocks[0] or b.block is blocks[1] for a, b in pairs]
    if all(computed):
        return
    kept = [pair for pair, stays in zip(pairs, computed, strict=True) if stays]
    rest = succeed(op, scf.If(op.condition, [a.type for a, _ in kept]), rw)
    rw.before(rest)
    remaining = iter(rest.results)
    results = [
        next(remaining) if stays else a if a is b else rw.value(arith.Select(op.condition, a, b))
        for (a, b), stays in zip(pairs, computed, strict=True)
    ]
    for side, block in enumerate(blocks):
        end = block.terminator
        rw.before(end).replace(end, scf.Yield([pair[side] for pair in kept]))
    rw.replace(op, results)


@pattern(scf.If)
def remove_empty_else_branch(op: scf.If, rw: Rewriter) -> None:
    other = op.regions[1]
    if other.blocks and not op.results and only_yields(other):
        rw.erase_block(other.entry)
        rw.modified(op)


@pattern(scf.If)
def remove_static_condition(op: scf.If, rw: Rewriter) -> None:
    if (taken := constant_bool(op.operands[0])) is not None:
        rw.replace_with_region(op, op.then_region if taken else op.else_region)


@pattern(scf.If)
def replace_if_yield_with_condition_or_value(op: scf.If, rw: Rewriter) -> None:
    for result, a, b in zip(op.results, *map(yielded, op.regions), strict=True):
        if a is b:
            rw.replace_uses(result, a)
        elif result.type is i1 and result.is_used:
            truths = constant_bool(a), constant_bool(b)
            if truths == (True, False):
                rw.replace_uses(result, op.condition)
            elif truths == (False, True):
                rw.replace_uses(result, rw.value(arith.XOrI(op.condition, rw.constant(True, i1))))
