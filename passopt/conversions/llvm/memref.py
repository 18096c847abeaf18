"""From memref to llvm. `expand-strided-metadata` must have removed subviews and reshapes."""

from passopt.conversions.llvm import memref_access, memref_allocation, memref_views
from passopt.conversions.llvm.emitter import LLVMLowering

LOWERING = LLVMLowering("memref", memref_allocation, memref_access, memref_views)
