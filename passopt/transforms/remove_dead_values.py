"""Removes values that make no difference, from signatures, branches and loops as well.

    func.func private @f(%a, %b) -> (i32, i32) {          func.func private @f(%a) -> i32 {
      %c = arith.muli %b, %b                        =>      return %a
      return %a, %c     // no call uses the second

Only dead values go. Where one is still an operand, because it is forwarded to nothing live or is in
code that never runs, `ub.poison` takes its place.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import final

from passopt.analyses.dataflow import Solver
from passopt.analyses.demand import Demand, argument_span, controlling_operands
from passopt.define.functions import FunctionLike
from passopt.define.interfaces import BranchLike, CallLike, RegionBranchLike, returns_of
from passopt.dialects import ub
from passopt.ir.attributes import ArrayAttr, DictionaryAttr
from passopt.ir.constants import REAL_CONSTANTS
from passopt.ir.core import Block, Operation, Region, Use, Value
from passopt.ir.definition import SYMBOL, TERMINATOR, UNREGISTERED
from passopt.ir.effects import effect_kinds, is_removable
from passopt.ir.types import FunctionType
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass, option
from passopt.rewrite.applicator import PatternSet
from passopt.rewrite.dead_code import erase_arguments
from passopt.rewrite.greedy import apply_to_ops
from passopt.rewrite.restructuring import (
    erase_block_arguments,
    erase_operands,
    erase_results,
    without,
)
from passopt.rewrite.rewriter import Rewriter
from passopt.transforms.sccp import ConstantDomain, apply_lingering_folds


class RemoveDeadValues(Pass[Operation], name="remove-dead-values"):
    """Remove ops, arguments and results that make no difference to the program."""

    canonicalize: bool = option(
        "Then canonicalize loops and conditionals, so that they drop dead values", default=True
    )

    def run(self, op: Operation, analyses: Analyses) -> Preserved:
        changed = _Sweep(op).run()
        if self.canonicalize and (ops := op.walk(RegionBranchLike, post_order=True)):
            inside = [each for each in reversed(ops) if each is not op]
            outcome = apply_to_ops(inside, PatternSet(canonical=True), scope=_common_region(inside))
            if not outcome.converged:
                raise op.error("greedy pattern rewrite failed to converge", prefix=False)
            changed = changed or outcome.changed
        return Preserved.NONE if changed else Preserved.ALL


def _common_region(ops: Sequence[Operation]) -> Region | None:
    region = ops[0].parent.parent if ops and ops[0].parent is not None else None
    for op in ops:
        while region is not None and not region.contains(op.parent):
            block = None if region.parent is None else region.parent.parent
            region = None if block is None else block.parent
    return region


@final
class _Sweep:
    def __init__(self, root: Operation) -> None:
        self._root = root
        self._rw = Rewriter()
        domain = ConstantDomain(root)
        solver = Solver(root, domain)
        for value in solver.facts:
            if value.defining_op is not None and value.defining_op not in domain.knotted:
                apply_lingering_folds(value.defining_op, self._rw)
        self._demand = Demand(root, solver)
        self._removed: list[Value] = []  # they are gone from the IR, but may still have uses

    def run(self) -> bool:
        ops = self._root.walk()[1:]
        for op in ops:
            if op.parent is not None and self._is_dead(op):
                self._erase(op)
        ops = [op for op in ops if op.parent is not None]
        for block in dict.fromkeys(block for op in ops for block in op.successors):
            self._prune_block(block)
        for op in ops:
            if isinstance(op, RegionBranchLike):
                self._poison_forwarded(op)
        for function, calls in self._demand.calls.items():
            if function.parent is not None:
                self._prune_function(function, [each for each in calls if each.parent is not None])
        for value in self._removed:
            for use in value.uses():
                self._poison(use)
        return self._rw.changes > 0

    def _is_dead(self, op: Operation) -> bool:
        is_live, flags = self._demand.is_live, op.definition.flags
        if flags & SYMBOL or isinstance(op, CallLike) or any(map(is_live, op.results)):
            return False
        if isinstance(op, BranchLike):
            return not all(map(is_live, controlling_operands(op)))
        if flags & TERMINATOR or op.successors or (flags & UNREGISTERED and op.next is None):
            return False
        if isinstance(op, RegionBranchLike):
            lacks_operand = not all(map(is_live, controlling_operands(op))) and is_removable(op)
        else:  # if it has effects all the same, it never runs
            lacks_operand = not all(map(is_live, op.operands))
        return lacks_operand or effect_kinds(op) == 0

    def _erase(self, op: Operation) -> None:
        if op.definition.flags & TERMINATOR:
            self._rw.before(op).insert(ub.Unreachable())
        self._removed += op.results
        self._rw.discard(op)

    def _poison(self, use: Use) -> None:
        value = use.op.operands[use.index]
        poison = ub.Poison(value.type)
        poison.location = value.location
        self._rw.set_operand(use.op, use.index, self._rw.before(use.op).value(poison))

    def _prune_block(self, block: Block) -> None:
        """Drop each dead argument that is what keeps a dead value in use."""
        dead = self._demand.dead_positions(block.arguments)
        if not dead:
            return
        passed_dead: set[int] = set()
        for branch in block.branches:
            if not isinstance(branch, BranchLike):
                return
            for target, values in zip(branch.successors, branch.successor_operands(), strict=True):
                if target is block:
                    passed_dead |= self._demand.dead_positions(values)
        if dead := dead & passed_dead:
            self._removed += [block.arguments[position] for position in dead]
            erase_arguments(block, dead, self._rw)

    def _poison_forwarded(self, op: RegionBranchLike) -> None:
        is_needed: dict[Use, bool] = {}
        for edge in op.control_edges():
            uses = edge.source.operand_uses[op.first_forwarded(edge) :]
            inputs = edge.inputs if op.can_take(edge, REAL_CONSTANTS) else ()
            for use, input_ in zip(uses, inputs, strict=False):
                is_needed[use] = is_needed.get(use, False) or self._demand.is_live(input_)
        for use in sorted(is_needed, key=lambda use: use.index):
            if not (is_needed[use] and self._demand.is_live(use.op.operands[use.index])):
                self._poison(use)

    def _prune_function(self, function: FunctionLike, calls: list[CallLike]) -> None:
        entry, rw = function.body.entry, self._rw
        arguments = self._demand.dead_positions(entry.arguments)
        results = self._demand.dead_results(function)
        if not arguments and not results:
            return
        self._removed += [entry.arguments[position] for position in sorted(arguments)]
        erase_block_arguments(entry, arguments, rw)
        for end in returns_of(function.body):
            erase_operands(end, results, rw)
        old = function.function_type
        function.function_type = FunctionType(
            tuple(without(old.inputs, arguments)), tuple(without(old.results, results))
        )
        for owner in (function, *calls):
            _drop_attributes(owner, "arg_attrs", arguments)
            _drop_attributes(owner, "res_attrs", results)
        for call in calls:
            start = argument_span(call).start
            erase_operands(call, {start + position for position in arguments}, rw)
            if results:
                self._removed += [call.results[position] for position in sorted(results)]
                erase_results(call, results, rw)


def _drop_attributes(op: Operation, name: str, positions: set[int]) -> None:
    attributes = op.get_attribute(name)
    if positions and isinstance(attributes, ArrayAttr):
        kept = without(attributes.elements, positions)
        is_needed = any(isinstance(each, DictionaryAttr) and each.names for each in kept)
        op.set_attribute(name, ArrayAttr(tuple(kept)) if is_needed else None)
