"""Removes the casts that conversions leave, once both sides of them have been converted.

%a = builtin.unrealized_conversion_cast %x : i64 to index
%b = builtin.unrealized_conversion_cast %a : index to i64      =>      (%x in place of %b)
"""

from passopt.dialects.builtin import UnrealizedConversionCast
from passopt.ir.core import Operation
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass
from passopt.rewrite.casts import reconcile


class ReconcileCasts(
    Pass[Operation],
    name="reconcile-unrealized-casts",
    local=True,
    display_name="ReconcileUnrealizedCastsPass",
):
    """Remove unrealized conversion casts that cancel out or are unused."""

    def run(self, op: Operation, analyses: Analyses) -> Preserved:
        casts: list[Operation] = [*op.walk(UnrealizedConversionCast, post_order=True)]
        reconcile(casts)
        return Preserved.NONE if casts else Preserved.ALL
