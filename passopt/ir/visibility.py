"""Checks that each op can see the values that it uses: isolation and dominance."""

from __future__ import annotations

from passopt.ir.core import Block, BlockArgument, Operation, OpResult, Region, Value
from passopt.ir.definition import ISOLATED
from passopt.ir.diagnostics import DiagnosticError
from passopt.ir.dominance import Dominance


def check_isolation(root: Operation) -> None:
    """No op inside `root` uses a value from outside its own top region."""
    for region in root.regions:
        _check_isolation(region, {region}, root)


def _check_isolation(region: Region, enclosing: set[Region], root: Operation) -> None:
    nested: list[Region] = []
    for block in region.blocks:
        op = block.first
        while op is not None:
            for value in op.operands:
                home = value.block
                if home is block:
                    continue
                if home is None or home.parent is None:
                    raise op.error("operation's operand is unlinked", prefix=False)
                if home.parent not in enclosing and not _has_ancestor_in(home, enclosing):
                    raise op.error("using value defined outside the region").note(
                        "required by region isolation constraints", root.origin, root.offset
                    )
            if not op.definition.flags & ISOLATED:
                for inner in op.regions:
                    nested.append(inner)
            op = op.next
    for inner in reversed(nested):
        enclosing.add(inner)
        _check_isolation(inner, enclosing, root)
        enclosing.remove(inner)


def _has_ancestor_in(block: Block | None, regions: set[Region]) -> bool:
    while block is not None and block.parent not in regions:
        owner = block.parent_op
        block = None if owner is None else owner.parent
    return block is not None


def check_dominance(root: Operation, recursive: bool) -> None:
    """Each value used in a reachable block is defined on every path to its use."""
    _check_dominance(root, Dominance(), recursive)


def _check_dominance(owner: Operation, dominance: Dominance, recursive: bool) -> None:
    nested: list[Operation] = []
    for region in owner.regions:
        for block in region.blocks:
            op = block.first
            while op is not None:
                for value in op.operands:
                    if not dominance.value_dominates(value, op) and dominance.is_reachable(block):
                        raise _not_dominated(op, value)
                if recursive and op.regions and not op.definition.flags & ISOLATED:
                    nested.append(op)
                op = op.next
    for child in reversed(nested):
        _check_dominance(child, dominance, recursive)


def _not_dominated(op: Operation, value: Value) -> DiagnosticError:
    failure = op.error(f"operand #{op.operands.index(value)} does not dominate this use", False)
    home, block = value.block, op.parent
    if home is None or block is None or home.parent is None or block.parent is None:
        return failure.note("operand is defined by an op or block that is not in the IR")
    if home.parent is block.parent:
        place = "in the same region"
    elif _has_ancestor_in(block, {home.parent}):
        place = "in a parent region"
    elif _has_ancestor_in(home, {block.parent}):
        place = "in a child region"
    else:
        place = "neither in a parent nor in a child region"
    if isinstance(value, OpResult):
        place = "in the same block" if home is block else place
        message = f"operand defined here (op {'is ' if 'neither' in place else ''}{place})"
        return failure.note(message, value.op.origin, value.op.offset)
    assert isinstance(value, BlockArgument)
    number = home.parent.blocks.index(home)
    owner = home.parent.parent or op
    message = f"operand defined as a block argument (block #{number} {place})"
    return failure.note(message, owner.origin, owner.offset)
