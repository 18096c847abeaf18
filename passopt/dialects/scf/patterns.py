"""The canonicalisation patterns of the scf dialect, under mlir-opt's names."""

from passopt.define.functions import FunctionLike
from passopt.define.traits import SingleBlock
from passopt.dialects import scf
from passopt.dialects.scf import for_patterns, if_patterns, parallel_patterns, while_patterns
from passopt.dialects.scf.blocks import inline_as_blocks
from passopt.ir.constants import constant_int
from passopt.rewrite.patterns import Rewrites, pattern
from passopt.rewrite.region_branches import RegionBranchPatterns
from passopt.rewrite.rewriter import Rewriter


@pattern(scf.IndexSwitch)
def fold_constant_case(op: scf.IndexSwitch, rw: Rewriter) -> None:
    if (number := constant_int(op.index)) is not None:
        rw.replace_with_region(op, op.region_for(number))


@pattern(scf.ExecuteRegion)
def single_block_execute_inliner(op: scf.ExecuteRegion, rw: Rewriter) -> None:
    if len(op.body.blocks) == 1 and not op.no_inline and isinstance(op.body.entry.last, scf.Yield):
        rw.replace_with_region(op, op.body)


@pattern(scf.ExecuteRegion)
def multi_block_execute_inliner(op: scf.ExecuteRegion, rw: Rewriter) -> None:
    parent = op.parent_op
    if op.no_inline or not isinstance(parent, (FunctionLike, scf.ExecuteRegion)):
        return
    if not parent.has_trait(SingleBlock):
        inline_as_blocks(op, rw)


REWRITES = Rewrites(
    "scf",
    if_patterns,
    for_patterns,
    while_patterns,
    parallel_patterns,
    fold_constant_case,
    single_block_execute_inliner,
    multi_block_execute_inliner,
    RegionBranchPatterns(scf.ExecuteRegion, scf.For, scf.If, scf.IndexSwitch, scf.While),
)
