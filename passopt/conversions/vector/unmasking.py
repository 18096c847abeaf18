"""Gives the mask of a `vector.mask` to the transfer or the gather inside it.

vector.mask %m { vector.transfer_write %v, %b[%i] }   =>   vector.transfer_write %v, %b[%i], %m
"""

from passopt.conversions.vector.stages import rewrite_in_stages
from passopt.dialects import arith, func, vector
from passopt.dialects.vector.rewrites.queries import uniform_mask
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass
from passopt.rewrite.patterns import pattern
from passopt.rewrite.rewriter import Rewriter


@pattern(vector.Mask)
def move_mask_inside(masking: vector.Mask, rw: Rewriter) -> None:
    op, mask = masking.masked_op, masking.mask
    if not isinstance(op, (vector.Transfer, vector.Gather)) or masking.passthru is not None:
        return
    if op.mask is not None and not uniform_mask(op.mask):
        mask = rw.value(arith.AndI(mask, op.mask))
    with rw.modifying(op):
        op.mask = mask
    rw.replace_with_region(masking, masking.body)


class LowerVectorMask(
    Pass[func.Func], name="lower-vector-mask", display_name="LowerVectorMaskPass"
):
    """Take transfers and gathers out of vector.mask, giving them its mask."""

    def run(self, op: func.Func, analyses: Analyses) -> Preserved:
        return rewrite_in_stages(op, [move_mask_inside])
