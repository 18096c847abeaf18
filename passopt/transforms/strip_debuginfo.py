"""Forgets where the IR came from.

%a = arith.addi %x, %y : i32 loc("f.py":3:1)    =>    %a = arith.addi %x, %y : i32 loc(unknown)
"""

from passopt.ir.core import Operation
from passopt.ir.locations import UNKNOWN_LOCATION
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass


class StripDebugInfo(Pass[Operation], name="strip-debuginfo", local=True):
    """Make the location of every op and block argument unknown."""

    def run(self, op: Operation, analyses: Analyses) -> Preserved:
        for inner in op.walk():
            inner.origin = UNKNOWN_LOCATION
            for region in inner.regions:
                for block in region.blocks:
                    for argument in block.arguments:
                        argument.origin = UNKNOWN_LOCATION
        return Preserved.NONE
