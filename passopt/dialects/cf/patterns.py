"""The canonicalisation patterns of the cf dialect, under mlir-opt's names where it has any."""

from passopt.dialects import arith, cf, ub
from passopt.dialects.cf.targets import (
    Target,
    bypass,
    is_pass_through,
    jump,
    only_branch_to,
    targets_of,
)
from passopt.ir.constants import REAL_CONSTANTS, constant_bool
from passopt.ir.elements import DenseNumbersAttr
from passopt.ir.shaped import VectorType
from passopt.ir.types import i1
from passopt.rewrite.patterns import Rewrites, pattern
from passopt.rewrite.restructuring import uses_in
from passopt.rewrite.rewriter import Rewriter
from passopt.rewrite.splicing import is_long, join_blocks

_Cases = list[tuple[int, Target]]


@pattern(cf.Assert)
def erase_true_assert(op: cf.Assert, rw: Rewriter) -> None:
    if constant_bool(op.condition):
        rw.erase(op)


@pattern(cf.Branch)
def simplify_br_to_block_with_single_pred(op: cf.Branch, rw: Rewriter) -> None:
    block, dest, values = op.parent, op.successors[0], op.operands
    if block is None or dest is block or only_branch_to(dest) is None:
        return
    # A long chain is joined from its top, or the uses of its arguments would be moved many times.
    if values and isinstance(only_branch_to(block), cf.Branch) and is_long(dest):
        return
    if not any(value.block is dest for value in values):  # as they may in an unreachable loop
        rw.erase(op)
        join_blocks(block, dest, values, rw)


@pattern(cf.Branch)
def simplify_pass_through_br(op: cf.Branch, rw: Rewriter) -> None:
    dest = op.successors[0]
    if is_pass_through(dest) and (target := bypass(Target(dest, op.operands), rw)).block != dest:
        jump(op, target, rw)


@pattern(cf.CondBranch)
def simplify_const_cond_branch_pred(op: cf.CondBranch | cf.Switch, rw: Rewriter) -> None:
    if (taken := op.taken_successor(REAL_CONSTANTS)) is not None:
        jump(op, targets_of(op)[taken], rw)


def _bypassing_targets(op: cf.CondBranch | cf.Switch, rw: Rewriter) -> list[Target] | None:
    """The op's targets, if any of them can skip a block."""
    if not any(map(is_pass_through, op.successors)):
        return None
    old = targets_of(op)
    new = [bypass(target, rw) for target in old]
    return None if new == old else new


@pattern(cf.CondBranch)
def simplify_pass_through_cond_branch(op: cf.CondBranch, rw: Rewriter) -> None:
    if targets := _bypassing_targets(op, rw):
        (then, then_values), (other, other_values) = targets
        new = cf.CondBranch(op.condition, then, other, then_values, other_values, op.weights)
        rw.replace(op, new)


@pattern(cf.CondBranch)
def simplify_cond_branch_identical_successors(op: cf.CondBranch, rw: Rewriter) -> None:
    dest, other = op.successors
    if dest is not other:
        return
    pairs = list(zip(op.true_arguments, op.false_arguments, strict=True))
    if len(dest.branches) == 1 or all(a is b for a, b in pairs):
        values = [a if a is b else rw.value(arith.Select(op.condition, a, b)) for a, b in pairs]
        jump(op, Target(dest, values), rw)


@pattern(cf.CondBranch)
def simplify_cond_branch_from_cond_branch_on_same_condition(
    op: cf.CondBranch, rw: Rewriter
) -> None:
    earlier = only_branch_to(op.parent)
    if isinstance(earlier, cf.CondBranch) and earlier.condition is op.condition:
        jump(op, targets_of(op)[earlier.successors.index(op.parent)], rw)


@pattern(cf.CondBranch)
def cond_branch_truth_propagation(op: cf.CondBranch, rw: Rewriter) -> None:
    condition = op.condition
    if condition.has_one_use:
        return
    for truth, dest in zip((True, False), op.successors, strict=True):
        if only_branch_to(dest) is not None and (uses := uses_in(condition, dest, nested=False)):
            constant = rw.constant(truth, i1)
            for use in uses:
                rw.set_operand(use.op, use.index, constant)


@pattern(cf.CondBranch)
def drop_unreachable_cond_branch(op: cf.CondBranch, rw: Rewriter) -> None:
    for number, dest in enumerate(op.successors):
        if isinstance(dest.first, ub.Unreachable):
            jump(op, targets_of(op)[1 - number], rw)
            return


def _cases_of(op: cf.Switch) -> tuple[Target, _Cases]:
    default, *others = targets_of(op)
    return default, list(zip(op.case_numbers(), others, strict=True))


def _replace_cases(op: cf.Switch, default: Target, cases: _Cases, rw: Rewriter) -> None:
    numbers = [number for number, _ in cases]
    values = None
    if numbers:
        values = DenseNumbersAttr.of(VectorType((len(numbers),), op.flag.type), numbers)
    blocks, groups = [each.block for _, each in cases], [each.values for _, each in cases]
    rw.replace(op, cf.Switch(op.flag, default.block, default.values, values, blocks, groups))


def _drop_cases(op: cf.Switch, numbers: set[int], rw: Rewriter) -> None:
    if not numbers.isdisjoint(op.case_numbers()):
        default, cases = _cases_of(op)
        _replace_cases(op, default, [case for case in cases if case[0] not in numbers], rw)


@pattern(cf.Switch)
def simplify_switch_with_only_default(op: cf.Switch, rw: Rewriter) -> None:
    if len(op.successors) == 1:
        jump(op, targets_of(op)[0], rw)


@pattern(cf.Switch)
def drop_switch_cases_that_match_default(op: cf.Switch, rw: Rewriter) -> None:
    if op.default_dest in op.case_dests:
        default, cases = _cases_of(op)
        taken = dict(reversed(cases))  # of two cases with one number, the first counts
        _drop_cases(op, {number for number, target in taken.items() if target == default}, rw)


simplify_const_switch_value = pattern(cf.Switch, name="SimplifyConstSwitchValue")(
    simplify_const_cond_branch_pred.function
)


@pattern(cf.Switch)
def simplify_pass_through_switch(op: cf.Switch, rw: Rewriter) -> None:
    if targets := _bypassing_targets(op, rw):
        _replace_cases(op, targets[0], list(zip(op.case_numbers(), targets[1:], strict=True)), rw)


def _earlier_switch(op: cf.Switch) -> cf.Switch | None:
    earlier = only_branch_to(op.parent)
    return earlier if isinstance(earlier, cf.Switch) and earlier.flag is op.flag else None


@pattern(cf.Switch)
def simplify_switch_from_switch_on_same_condition(op: cf.Switch, rw: Rewriter) -> None:
    earlier = _earlier_switch(op)
    if earlier is not None and earlier.default_dest is not op.parent:
        flag = earlier.case_numbers()[earlier.case_dests.index(op.parent)]
        jump(op, targets_of(op)[op.successor_for(flag)], rw)


@pattern(cf.Switch)
def simplify_switch_from_default_switch_on_same_condition(op: cf.Switch, rw: Rewriter) -> None:
    earlier = _earlier_switch(op)
    if earlier is not None and earlier.default_dest is op.parent:
        _drop_cases(op, set(earlier.case_numbers()), rw)


REWRITES = Rewrites(
    "cf",
    erase_true_assert,
    simplify_br_to_block_with_single_pred,
    simplify_pass_through_br,
    simplify_const_cond_branch_pred,
    simplify_pass_through_cond_branch,
    simplify_cond_branch_identical_successors,
    simplify_cond_branch_from_cond_branch_on_same_condition,
    cond_branch_truth_propagation,
    drop_unreachable_cond_branch,
    simplify_switch_with_only_default,
    drop_switch_cases_that_match_default,
    simplify_const_switch_value,
    simplify_pass_through_switch,
    simplify_switch_from_switch_on_same_condition,
    simplify_switch_from_default_switch_on_same_condition,
)
