"""The patterns of `scf.while`, in the order in which they are tried."""

from collections.abc import Iterator

from passopt.dialects import arith, scf
from passopt.dialects.scf.if_patterns import only_yields, yielded
from passopt.ir.core import OpResult, Use, Value
from passopt.ir.types import i1
from passopt.rewrite.patterns import pattern
from passopt.rewrite.restructuring import set_operands, succeed
from passopt.rewrite.rewriter import Rewriter


def _passed_to_body(op: scf.While) -> Iterator[tuple[Value, Value]]:
    return zip(op.test.values, op.after.entry.arguments, strict=True)


@pattern(scf.While)
def while_condition_truth(op: scf.While, rw: Rewriter) -> None:
    condition = op.test.condition
    copies = [each for value, each in _passed_to_body(op) if value is condition and each.is_used]
    if copies:
        true = rw.constant(True, i1)
        for argument in copies:
            rw.replace_uses(argument, true)


@pattern(scf.While)
def while_cmp_cond(op: scf.While, rw: Rewriter) -> None:
    """In the body, the comparison that let it run is known to hold."""
    test = op.test.condition.defined_by(arith.CmpI)
    if test is None:
        return
    for value, argument in _passed_to_body(op):
        for user in argument.users() if value in test.operands else ():
            if (
                isinstance(user, arith.CmpI)
                and user.predicate in (test.predicate, test.predicate.negated)
                and [value if each is argument else each for each in user.operands] == test.operands
            ):
                holds = user.predicate is test.predicate
                rw.origin, rw.offset = user.origin, user.offset
                rw.replace(user, rw.constant(holds, i1))


@pattern(scf.While)
def while_op_align_before_args(op: scf.While, rw: Rewriter) -> None:
    """A condition that passes on just its block's arguments does so in their order."""
    test, arguments = op.test, op.before.entry.arguments
    passed = list(test.values)
    if passed == arguments or len(passed) != len(arguments) or set(passed) != set(arguments):
        return
    places: dict[Value, int] = {argument: argument.index for argument in arguments}
    rw.before(test).replace(test, scf.Condition(test.condition, arguments))
    aligned = rw.before(op).insert(scf.While(op.inits, [each.type for each in arguments]))
    before, after = aligned.before.entry, aligned.after.entry
    rw.at_end(before).inline_block(op.before.entry, before.arguments)
    rw.at_end(after).inline_block(op.after.entry, [after.arguments[places[v]] for v in passed])
    rw.replace(op, [aligned.results[places[value]] for value in passed])


@pattern(scf.While)
def while_move_if_down(op: scf.While, rw: Rewriter) -> None:
    """What runs last in `before`, and only if the loop goes on, belongs to the body."""
    test = op.test
    guarded = test.prev
    if not isinstance(guarded, scf.If) or guarded.condition is not test.condition:
        return
    if not only_yields(guarded.else_region):
        return
    moving, body = guarded.then_region.entry, op.after.entry
    captured: dict[Value, list[Use]] = {}
    for inner in [each for outer in moving for each in outer.walk(post_order=True)]:
        for use, value in zip(inner.operand_uses, inner.operands, strict=True):
            if value.block is test.parent:
                captured.setdefault(value, []).append(use)
    passed = list(test.values)
    loop = succeed(op, scf.While(op.inits, [each.type for each in (*passed, *captured)]), rw)
    for value, uses in captured.items():
        argument = body.add_argument(value.type, op.location)
        for use in uses:
            rw.set_operand(use.op, use.index, argument)
    for position, value in enumerate(passed):
        if isinstance(value, OpResult) and value.op is guarded:
            rw.replace_uses(body.arguments[position], yielded(guarded.then_region)[value.index])
            passed[position] = yielded(guarded.else_region)[value.index]
    set_operands(test, [test.condition, *passed, *captured], rw)
    rw.erase(moving.terminator)
    rw.at_start(body).inline_block(moving)
    rw.erase(guarded)
    rw.replace(op, loop.results[: len(passed)])
