"""Turns transfers of several dimensions, and prints of vectors, into loops.

%v = vector.transfer_read %m[%i, %j], %pad        scf.for %row = %c0 to %c2 step %c1 {
    : memref<?x?xf32>, vector<2x4xf32>      =>      scf.if %inside { (read one vector<4xf32>) }
                                                    else { (a row of %pad) } }
"""

from passopt.conversions.vector import permutations
from passopt.conversions.vector.print_loops import decompose_print
from passopt.conversions.vector.stages import rewrite_in_stages
from passopt.conversions.vector.transfer_loops import TransferSplitter, transfer_by_element
from passopt.dialects import vector
from passopt.ir.core import Operation
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass, option
from passopt.rewrite.patterns import Member, pattern


class VectorToSCF(Pass[Operation], name="convert-vector-to-scf", display_name="ConvertVectorToSCF"):
    """Lower vector transfers and prints to loops over flat vectors and scalars."""

    full_unroll: bool = option("Unroll the loops over rows", default=False)
    target_rank: int = option("The rank that transfers keep", default=1, within=range(1 << 32))
    lower_tensors: bool = option("Lower transfers on tensors too", default=False)
    lower_scalable: bool = option("Not supported", default=False)

    def initialize(self) -> None:
        splitter = TransferSplitter(self.target_rank, self.lower_tensors)
        split = splitter.unrolled if self.full_unroll else splitter.with_loops
        self._patterns: list[Member] = [pattern(vector.Transfer)(split), decompose_print]
        if self.target_rank == 1:
            self._patterns.append(transfer_by_element)

    def run(self, op: Operation, analyses: Analyses) -> Preserved:
        if self.lower_scalable:
            raise op.error("convert-vector-to-scf does not support lower-scalable", prefix=False)
        return rewrite_in_stages(op, [permutations], self._patterns)
