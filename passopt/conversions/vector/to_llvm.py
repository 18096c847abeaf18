"""Lowers vector ops: first to ops on flat vectors, and then those to the llvm dialect.

%w = vector.fma %a, %b, %c : vector<2x4xf32>   =>   two `llvm.intr.fmuladd` on vector<4xf32>,
                                                    between rows of `!llvm.array<2 x vector<4xf32>>`
"""

from enum import Enum
from functools import partial

from passopt.conversions.llvm.passes import ToLLVM
from passopt.conversions.vector import contraction, masking, matrices, reshaping, unrolling
from passopt.conversions.vector.stages import rewrite_in_stages
from passopt.dialects import vector
from passopt.dialects.vector.rewrites import masks, reshapes, slices
from passopt.ir.core import Operation
from passopt.ir.types import i32, i64
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import option
from passopt.rewrite.conversion import Target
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
    ContractLowering.llvmintr: matrices.contract_to_intrinsic,
    ContractLowering.outerproduct: contraction.contract_to_outer_products,
    ContractLowering.parallelarith: contraction.contract_to_elementwise,
}
_TRANSPOSES: dict[TransposeLowering, list[Member]] = {
    TransposeLowering.eltwise: [],
    TransposeLowering.llvmintr: [matrices.transpose_to_intrinsic],
    TransposeLowering.shuffle1d: [reshaping.transpose_by_shuffle],
    TransposeLowering.shuffle16x16: [reshaping.transpose_by_shuffle],
}


class VectorToLLVM(ToLLVM, name="convert-vector-to-llvm", display_name="ConvertVectorToLLVMPass"):
    """Lower the vector dialect to the llvm dialect."""

    sources = ("vector",)
    reassociate_fp_reductions: bool = option("Let LLVM reorder float reductions", default=False)
    force_32bit_vector_indices: bool = option("Assume that lane numbers fit 32 bits", default=True)
    use_vector_alignment: bool = option(
        "Align accesses to whole vectors, not elements", default=False
    )
    enable_amx: bool = option("Not supported", default=False)
    enable_arm_neon: bool = option("Not supported", default=False)
    enable_arm_sve: bool = option("Not supported", default=False)
    enable_arm_i8mm: bool = option("Not supported", default=False)
    enable_arm_bf16: bool = option("Not supported", default=False)
    enable_x86vector: bool = option("Not supported", default=False)
    vector_contract_lowering: ContractLowering = option(
        "What contractions become", default=ContractLowering.dot
    )
    vector_transpose_lowering: TransposeLowering = option(
        "What transposes become", default=TransposeLowering.eltwise
    )

    def run(self, op: Operation, analyses: Analyses) -> Preserved:
        for extension in ("amx", "arm_neon", "arm_sve", "arm_i8mm", "arm_bf16", "x86vector"):
            if getattr(self, f"enable_{extension}"):
                flag = f"enable-{extension.replace('_', '-')}"
                raise op.error(f"convert-vector-to-llvm does not support {flag}", prefix=False)
        flattened = rewrite_in_stages(op, self._flattening())
        return flattened if super().run(op, analyses) is Preserved.ALL else Preserved.NONE

    def target(self) -> Target:
        return super().target().legal("arith", "memref")

    def _flattening(self) -> list[Member]:
        lane = i32 if self.force_32bit_vector_indices else i64
        patterns = [
            *_ALWAYS,
            _CONTRACTS[self.vector_contract_lowering],
            contraction.unroll_contract,
        ]
        patterns += _TRANSPOSES[self.vector_transpose_lowering]
        compare = pattern(vector.CreateMask, name="CompareLanes")(
            partial(masking.compare_lanes, lane)
        )
        return [*patterns, reshaping.transpose_by_element, compare]
