"""The driver that the vector lowerings share."""

from collections.abc import Iterable

from passopt.conversions.unrolling_limit import require_unrollable
from passopt.dialects.vector.rewrites.masks import inline_full_mask
from passopt.ir.core import Operation
from passopt.pm.analysis import Preserved
from passopt.rewrite.applicator import PatternSet
from passopt.rewrite.greedy import RegionSimplification, apply_greedily
from passopt.rewrite.patterns import Member


def rewrite_in_stages(root: Operation, *stages: Iterable[Member]) -> Preserved:
    """Apply each set of patterns until nothing changes, last op first, as mlir-opt's passes do."""
    changed = False
    for op in root.walk():
        if op.definition.dialect == "vector":
            require_unrollable(op)
    for patterns in stages:
        chosen = PatternSet([inline_full_mask, *patterns])
        changed |= apply_greedily(
            root, chosen, top_down=False, regions=RegionSimplification.aggressive, may_cycle=False
        ).changed
    return Preserved.NONE if changed else Preserved.ALL
