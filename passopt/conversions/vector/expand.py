"""Removes the ops that neither `convert-vector-to-scf` nor `convert-vector-to-llvm` takes."""

from passopt.conversions.vector.multi_reductions import Strategy, multi_reduction_lowering
from passopt.conversions.vector.stages import rewrite_in_stages
from passopt.conversions.vector.unmasking import move_mask_inside
from passopt.dialects import vector
from passopt.ir.core import Operation
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass


class VectorExpand(Pass[Operation], name="vector-expand"):
    """Do lower-vector-mask and lower-vector-multi-reduction, where they have work."""

    def run(self, op: Operation, analyses: Analyses) -> Preserved:
        if not any(isinstance(inner, (vector.Mask, vector.MultiReduction)) for inner in op.walk()):
            return Preserved.ALL
        patterns = move_mask_inside, multi_reduction_lowering(Strategy.inner_parallel)
        return rewrite_in_stages(op, patterns)
