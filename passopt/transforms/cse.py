"""Common sub-expression elimination.

    %a = arith.addi %x, %y : i32                %a = arith.addi %x, %y : i32
    %b = arith.addi %y, %x : i32        =>      return %a, %a : i32, i32
    return %a, %b : i32, i32

`redundancy.py` finds the ops that can go.
"""

from passopt.analyses.dominance import dominance
from passopt.ir.core import Operation
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass, statistic
from passopt.transforms.redundancy import remove_redundant_ops

_CONTROL_FLOW = Preserved(dominance)


class CSE(Pass[Operation], name="cse", local=True):
    """Eliminate common sub-expressions, and unused ops that have no effect."""

    merged: int = statistic("Number of operations CSE'd", name="num-cse'd")
    dead: int = statistic("Number of operations DCE'd", name="num-dce'd")

    def run(self, op: Operation, analyses: Analyses) -> Preserved:
        merged, dead = remove_redundant_ops(op, analyses.get(dominance))
        self.merged += merged
        self.dead += dead
        return _CONTROL_FLOW if merged or dead else Preserved.ALL
