"""The search behind `cse`.

Two ops are *equal* if they have one signature, the same operands (in any order, if commutative),
and equivalent regions. An op without effects is replaced by an equal one that dominates it. An op
that only reads is replaced by an equal one earlier in its block, if nothing between may write;
as in mlir-opt, the reading must be its own, and not that of the ops inside it.
"""

from __future__ import annotations

from typing import final

from passopt.ir.core import Block, Operation, Region, Value
from passopt.ir.definition import COMMUTATIVE, ISOLATED, RECURSIVE_EFFECTS, TERMINATOR, UNREGISTERED
from passopt.ir.dominance import Dominance, DominatorNode, is_graph_region
from passopt.ir.effects import READ, WRITE, effect_kinds, is_trivially_dead
from passopt.ir.equivalence import equivalent, fingerprint
from passopt.ir.locations import UNKNOWN_LOCATION
from passopt.ir.signature import signature_of


def remove_redundant_ops(root: Operation, dominance: Dominance) -> tuple[int, int]:
    """Returns how many ops were merged into others, and how many were dead."""
    search = _Search(dominance)
    search.regions_of(root)
    # Erasing as we go would make more ops dead than mlir-opt finds.
    for op in search.doomed:
        op.erase()
    return search.merged, len(search.doomed) - search.merged


@final
class _Known:
    """An op that later equal ones can use. It hides `outer` for as long as it is in scope."""

    def __init__(self, key: object, op: Operation, writes: int, outer: _Known | None) -> None:
        self.key = key
        self.op = op
        self.writes = writes  # how many ops before it in its block may write
        self.outer = outer


@final
class _Search:
    def __init__(self, dominance: Dominance) -> None:
        self.dominance = dominance
        self.doomed: list[Operation] = []
        self.merged = 0
        self._known: dict[object, _Known] = {}
        self._in_scope: list[_Known] = []
        self._graph_ops: dict[int, set[Operation]] = {}  # known ones, by their number of operands

    def regions_of(self, op: Operation) -> None:
        outer = self._known
        if op.definition.flags & (ISOLATED | UNREGISTERED):
            self._known = {}
        for region in op.regions:
            self._region(region)
        self._known = outer

    def _region(self, region: Region) -> None:
        start = len(self._in_scope)
        if len(region.blocks) == 1:
            self._block(region.blocks[0], is_graph_region(region))
        elif region.blocks:
            path: list[tuple[DominatorNode, int]] = []
            for node in self.dominance.tree(region).values():
                while path and path[-1][0] is not node.parent:
                    self._forget_since(path.pop()[1])
                path.append((node, len(self._in_scope)))
                self._block(node.block, False)
        self._forget_since(start)

    def _forget_since(self, size: int) -> None:
        while len(self._in_scope) > size:
            known = self._in_scope.pop()
            if known.outer is None:
                del self._known[known.key]
            else:
                self._known[known.key] = known.outer

    def _block(self, block: Block, is_graph: bool) -> None:
        writes = 0
        op = block.first
        while op is not None:
            if op.regions:
                self.regions_of(op)
            flags = op.definition.flags
            if not flags & TERMINATOR:
                effects = effect_kinds(op)
                if is_trivially_dead(op):
                    self.doomed.append(op)
                elif effects == 0 or (effects == READ and not flags & RECURSIVE_EFFECTS):
                    self._merge_or_record(op, writes, effects == READ, is_graph)
                if effects & WRITE:
                    writes += 1
            op = op.next

    def _merge_or_record(self, op: Operation, writes: int, reads: bool, is_graph: bool) -> None:
        if any(len(region.blocks) > 1 for region in op.regions):
            return
        key = _key(op)
        outer = known = self._known.get(key)
        while known is not None and op.regions and not equivalent(known.op, op, commute=True):
            known = known.outer
        if known is not None:
            if not reads or (known.op.parent is op.parent and known.writes == writes):
                self._replace(op, known.op, is_graph)
                return
        known = self._known[key] = _Known(key, op, writes, outer)
        self._in_scope.append(known)
        if is_graph:
            self._graph_ops.setdefault(len(op.operands), set()).add(op)

    def _is_known_in_graph(self, op: Operation) -> bool:
        alike = self._graph_ops.get(len(op.operands))  # spares making the key of a very wide op
        return alike is not None and (op in alike or (not op.regions and _key(op) in self._known))

    def _replace(self, op: Operation, existing: Operation, is_graph: bool) -> None:
        if existing.origin is UNKNOWN_LOCATION:
            existing.origin, existing.offset = op.origin, op.offset
        for result in op.results:
            replacement = existing.results[result.index]
            if not is_graph:
                result.replace_all_uses_with(replacement)
                continue
            # A user that came first is known under its present operands, so it must keep them.
            for use in result.uses():
                if not self._is_known_in_graph(use.op):
                    use.op.set_operand(use.index, replacement)
        if not op.is_used():
            self.doomed.append(op)
            self.merged += 1


def _key(op: Operation) -> object:
    """Equal ops have equal keys. Without regions, the converse holds too."""
    signature, operands = signature_of(op), op.operands
    if op.regions:
        return signature, fingerprint(op)
    if not operands:
        return signature
    if op.definition.flags & COMMUTATIVE:
        operands = _in_fixed_order(operands)
    parts: list[object] = [signature]
    parts.extend(operands)
    return tuple(parts)


def _in_fixed_order(operands: list[Value]) -> list[Value]:
    if len(operands) != 2:
        return sorted(operands, key=id)
    return operands if id(operands[0]) < id(operands[1]) else [operands[1], operands[0]]
