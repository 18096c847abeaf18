"""Patterns that simplify what a `RegionBranchLike` op passes along its control edges.

    %r:2 = scf.for ... iter_args(%x = %a, %y = %b) {        %r = scf.for ... iter_args(%y = %b) {
      %z = arith.addi %x, %y                          =>      %z = arith.addi %a, %y
      scf.yield %x, %z                                        scf.yield %z

An *input* is a result or an entry block's argument that gets its value along edges. The first two
patterns take the uses away from redundant inputs, and the third erases those that have none.
"""

from __future__ import annotations

from passopt.define.interfaces import CountedLoop, Edge, RegionBranchLike
from passopt.ir.core import Block, BlockArgument, Operation, OpResult, Use, Value
from passopt.ir.definition import ISOLATED
from passopt.rewrite.patterns import Pattern, Rewrite, RewriteSource
from passopt.rewrite.restructuring import erase_block_arguments, erase_operands, erase_results
from passopt.rewrite.rewriter import Rewriter


class RegionBranchPatterns(RewriteSource):
    """The patterns for these ops, which must stay valid when an input and its operands go."""

    def __init__(self, *roots: type[RegionBranchLike]) -> None:
        self._roots = roots

    def rewrites(self) -> list[Rewrite]:
        return [
            Pattern(self._roots, _bypass_invariant_inputs, "MakeRegionBranchOpSuccessorInputsDead"),
            Pattern(self._roots, _share_equal_inputs, "RemoveDuplicateSuccessorInputUses"),
            Pattern(self._roots, erase_unused_inputs, "RemoveDeadRegionBranchOpSuccessorInputs"),
        ]


def forwarded_operands(op: RegionBranchLike) -> dict[Value, list[Use]]:
    """For each input, the operand that each edge passes to it."""
    operands: dict[Value, list[Use]] = {}
    for edge in _edges_with_values(op):
        uses = edge.source.operand_uses[op.first_forwarded(edge) :]
        for input_, use in zip(edge.inputs, uses, strict=False):
            operands.setdefault(input_, []).append(use)
    return operands


def _edges_with_values(op: RegionBranchLike) -> list[Edge]:
    # Most loops and conditionals pass nothing, which shows without listing their edges.
    if not op.results and (
        isinstance(op, CountedLoop)
        or not any(region.blocks and region.entry.arguments for region in op.regions)
    ):
        return []
    return [edge for edge in op.control_edges() if edge.values]


def _bypass_invariant_inputs(op: RegionBranchLike, rw: Rewriter) -> None:
    edges = _edges_with_values(op)
    if not edges or op.definition.flags & ISOLATED:
        return
    for input_, origin in _sole_origins(edges).items():
        if origin is not None and (block := origin.block) is not None and block.parent_op is not op:
            rw.replace_uses(input_, origin)


def _sole_origins(edges: list[Edge]) -> dict[Value, Value | None]:
    """For each input, the one value that reaches it through other inputs, or None if several do."""
    inputs = {input_ for edge in edges for input_ in edge.inputs}
    receivers: dict[Value, list[Value]] = {}
    arrivals: list[tuple[Value, Value | None]] = []
    for edge in edges:
        for value, input_ in zip(edge.values, edge.inputs, strict=True):
            if value in inputs:
                receivers.setdefault(value, []).append(input_)
            else:
                arrivals.append((input_, value))
    origins: dict[Value, Value | None] = {}
    for input_, origin in arrivals:  # the list grows, by at most two rounds for each input
        if input_ in origins:
            if origins[input_] in (None, origin):
                continue
            origin = None
        origins[input_] = origin
        arrivals += [(receiver, origin) for receiver in receivers.get(input_, ())]
    return origins


def _share_equal_inputs(op: RegionBranchLike, rw: Rewriter) -> None:
    by_target: dict[object, list[Edge]] = {}
    for edge in _edges_with_values(op):
        if len(edge.values) > 1:
            by_target.setdefault(edge.target, []).append(edge)
    for edges in by_target.values():
        first_with: dict[tuple[Value, ...], Value] = {}
        received = list(zip(*(edge.values for edge in edges), strict=True))
        for input_, values in zip(edges[0].inputs, received, strict=True):
            rw.replace_uses(input_, first_with.setdefault(values, input_))


def erase_unused_inputs(op: RegionBranchLike, rw: Rewriter) -> None:
    operands = forwarded_operands(op)
    if all(input_.is_used for input_ in operands):
        return
    dead = _erasable(operands)
    dead_operands: dict[Operation, set[int]] = {}
    dead_arguments: dict[Block, set[int]] = {}
    for input_ in dead:
        for use in operands[input_]:
            dead_operands.setdefault(use.op, set()).add(use.index)
        if isinstance(input_, BlockArgument):
            dead_arguments.setdefault(input_.owner, set()).add(input_.index)
    for source, positions in dead_operands.items():
        erase_operands(source, positions, rw)
    for block, positions in dead_arguments.items():
        erase_block_arguments(block, positions, rw)
    if positions := {each.index for each in dead if isinstance(each, OpResult)}:
        erase_results(op, positions, rw)


def _erasable(operands: dict[Value, list[Use]]) -> list[Value]:
    """The unused inputs that share no operand with one that stays."""
    receivers: dict[Use, list[Value]] = {}
    for input_, uses in operands.items():
        for use in uses:
            receivers.setdefault(use, []).append(input_)
    pending = [input_ for input_ in operands if input_.is_used]
    staying = set(pending)
    while pending:
        for use in operands[pending.pop()]:
            tied = [each for each in receivers.pop(use, ()) if each not in staying]
            staying.update(tied)
            pending += tied
    return [input_ for input_ in operands if input_ not in staying]
