"""Spells out the maps and the body of each named structured op.

linalg.add ins(%a, %b : ...) outs(%c : ...)    =>    linalg.generic {indexing_maps = ...} ... {
                                                     ^bb0(%x: f32, %y: f32, %out: f32):
                                                       %sum = arith.addf %x, %y : f32
                                                       linalg.yield %sum : f32
                                                     }
"""

from passopt.dialects import linalg
from passopt.ir.core import Operation
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass
from passopt.rewrite.applicator import PatternSet
from passopt.rewrite.greedy import RegionSimplification, apply_greedily
from passopt.rewrite.patterns import pattern
from passopt.rewrite.rewriter import Rewriter


def rewrite_bottom_up(root: Operation, patterns: PatternSet) -> Preserved:
    """Apply patterns as mlir-opt's linalg passes do, which also fold and simplify all else."""
    simplification = RegionSimplification.aggressive
    outcome = apply_greedily(root, patterns, top_down=False, regions=simplification)
    return Preserved.NONE if outcome.changed else Preserved.ALL


@pattern(linalg.Structured, name="LinalgGeneralizationPattern")
def generalize(op: linalg.Structured, rw: Rewriter) -> None:
    if isinstance(op, linalg.Generic):
        return
    generic = linalg.Generic(
        op.input_values(), op.destinations(), op.operand_maps(), op.iterator_kinds()
    )
    generic.body.remove(generic.body.entry)
    rw.move_blocks(op.regions[0], rw.insert(generic).body)
    rw.replace(op, generic)


_PATTERNS = PatternSet([generalize])


class GeneralizeNamedOps(
    Pass[Operation], name="linalg-generalize-named-ops", display_name="LinalgGeneralizeNamedOpsPass"
):
    """Turn named structured ops into linalg.generic."""

    def run(self, op: Operation, analyses: Analyses) -> Preserved:
        return rewrite_bottom_up(op, _PATTERNS)
