"""Turning the regions of scf ops into blocks of the region around them."""

from passopt.dialects import cf, scf
from passopt.ir.core import Block, Operation, Region
from passopt.rewrite.rewriter import Rewriter
from passopt.rewrite.splicing import split_block_at


def exit_to(
    target: Block, region: Region, rw: Rewriter, location_of: Operation | None = None
) -> None:
    """Put a region's blocks before the target, and branch there wherever they yield."""
    for block in region.blocks:
        if isinstance(end := block.last, scf.Yield):
            rw.before(location_of or end).at_end(block).replace(
                end, cf.Branch(target, end.operands)
            )
    rw.move_blocks(region, target)


def inline_as_blocks(op: scf.ExecuteRegion, rw: Rewriter) -> None:
    head, rest = split_block_at(op, rw)
    rw.before(op).at_end(head).insert(cf.Branch(op.body.entry))
    exit_to(rest, op.body, rw)
    rw.replace(op, [rest.add_argument(result.type, op.location) for result in op.results])
