"""Lowers vector ops: first to ops on flat vectors, and then those to the llvm dialect.

%w = vector.fma %a, %b, %c : vector<2x4xf32>   =>   two `llvm.intr.fmuladd` on vector<4xf32>,
                                                    between rows of `!llvm.array<2 x vector<4xf32>>`
"""

from enum import Enum
from functools import partial

from passopt.conversions.vector import contraction, masking, reshaping, unrolling
from passopt.conversions.vector.stages import rewrite_in_stages
from passopt.dialects import vector
from passopt.dialects.vector.rewrites import masks, reshapes, slices
from passopt.ir.core import Operation
from passopt.ir.types import i32, i64
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass, option
from passopt.rewrite.patterns import Member, pattern


class ContractLowering(Enum):
    dot, llvmintr, outerproduct, parallelarith = range(4)


class TransposeLowering(Enum):
    eltwise, llvmintr, shuffle1d, shuffle16x16 = range(4)


_ALWAYS: list[Member] = [
    masks.create_mask_folder,
    masks.masked_load_folder,
    masks.masked_store_folder,
    masks.gather_folder,
    masks.scatter_folder,
    masks.expand_load_folder,
    masks.compress_store_folder,
    slices.strided_slice_constant_mask_folder,
    reshapes.transpose_folder,
    unrolling,
    masking,
    contraction.lower_outer_product,
    reshaping.lower_shape_cast,
    reshaping.lower_scalable_shape_cast,
    reshaping.transpose_of_row_or_column,
]
_CONTRACTS: dict[ContractLowering, Member] = {
    ContractLowering.dot: contraction.contract_to_dot_products,
    ContractLowering.outerproduct: contraction.contract_to_outer_products,
    ContractLowering.parallelarith: contraction.contract_to_elementwise,
}


class VectorToLLVM(Pass[Operation], name="convert-vector-to-llvm", display_name="ConvertVectorToLLVMPass"):
    """Lower the vector dialect to the llvm dialect."""

    reassociate_fp_reductions: bool = option("Let LLVM reorder float reductions", default=False)
    force_32bit_vector_indices: bool = option("Assume that lane numbers fit 32 bits", default=True)
    use_vector_alignment: bool = option("Align accesses to whole vectors, not elements", default=False)
    enable_amx: bool = option("Not supported", default=False)
    enable_arm_neon: bool = option("Not supported", default=False)
    enable_arm_sve: bool = option("Not supported", default=False)
    enable_arm_i8mm: bool = option("Not supported", default=False)
    enable_arm_bf16: bool = option("Not supported", default=False)
    enable_x86vector: bool = option("Not supported", default=False)
    vector_contract_lowering: ContractLowering = option("What contractions become", default=ContractLowering.dot)
    vector_transpose_lowering: TransposeLowering = option("What transposes become", default=TransposeLowering.eltwise)

    def run(self, op: Operation, analyses: Analyses) -> Preserved:
        return rewrite_in_stages(op, self._flattening())

    def _flattening(self) -> list[Member]:
        lane = i32 if self.force_32bit_vector_indices else i64
        patterns = [*_ALWAYS, _CONTRACTS[self.vector_contract_lowering], contraction.unroll_contract]
        if self.vector_transpose_lowering is not TransposeLowering.eltwise:
            patterns.append(reshaping.transpose_by_shuffle)
        compare = pattern(vector.CreateMask, name="CompareLanes")(partial(masking.compare_lanes, lane))
        return [*patterns, reshaping.transpose_by_element, compare]
