"""Where branches go, and where control goes on to from there."""

from collections.abc import Sequence
from typing import NamedTuple

from passopt.define.interfaces import BranchLike
from passopt.dialects import cf
from passopt.ir.core import Block, BlockArgument, Operation, Value
from passopt.rewrite.rewriter import Rewriter

# How far we follow a chain of `cf.br` for each branch into it, so that ladders take linear time.
_REACH = 32


class Target(NamedTuple):
    block: Block
    values: Sequence[Value]


def targets_of(op: BranchLike) -> list[Target]:
    return list(map(Target, op.successors, op.successor_operands()))


def jump(op: Operation, target: Target, rw: Rewriter) -> None:
    """Replace a terminator with an unconditional branch."""
    rw.before(op).replace(op, cf.Branch(*target))


def only_branch_to(block: Block | None) -> Operation | None:
    """The op that branches to a block, if just one edge leads there."""
    if block is None or len(block.branches) != 1:
        return None
    ((op, edges),) = block.branches.items()
    return op if edges == 1 else None


def is_pass_through(block: Block) -> bool:
    """Whether the block only branches on, and nothing else uses its arguments."""
    op = block.first
    return isinstance(op, cf.Branch) and all(
        _is_only_user(op, argument) for argument in block.arguments
    )


def _is_only_user(op: Operation, value: Value) -> bool:
    use = value.first_use
    while use is not None and use.op is op:
        use = use.next
    return use is None


def bypass(target: Target, rw: Rewriter) -> Target:
    """The first target from here on that is not a pass-through. A long path is shortened too."""
    path: dict[Block, None] = {}
    block = target.block
    while block not in path and is_pass_through(block):
        path[block] = None
        (block,) = block.successors()
    if not path or _spins(block):
        return target
    if len(path) > _REACH:
        for each in reversed(list(path)[:-1]):
            branch = each.terminator
            with rw.modifying(branch):
                further = _through(Target(branch.successors[0], branch.operands))
                branch.set_operands(further.values)
                branch.set_successors([further.block])
    while target.block is not block:
        target = _through(target)
    return target


def _through(target: Target) -> Target:
    block, passed = target
    values = [
        passed[value.index] if isinstance(value, BlockArgument) and value.owner is block else value
        for value in block.terminator.operands
    ]
    return Target(block.terminator.successors[0], values)


def _spins(block: Block) -> bool:
    """Whether unconditional branches lead from here into a cycle, which has no end to skip to."""
    seen: set[Block] = set()
    while block not in seen and isinstance(block.last, cf.Branch):
        if len(seen) >= _REACH and not is_pass_through(block):
            return False
        seen.add(block)
        (block,) = block.successors()
    return block in seen
