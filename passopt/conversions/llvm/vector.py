"""From vector to llvm, for ops that `convert-vector-to-llvm` has made flat or that need not be."""

from passopt.conversions.llvm import vector_elements, vector_memory, vector_print, vector_reductions
from passopt.conversions.llvm.emitter import LLVMLowering

LOWERING = LLVMLowering("vector", vector_elements, vector_memory, vector_print, vector_reductions)
