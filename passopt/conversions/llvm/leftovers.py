"""Fails if a lowering has left anything that LLVM cannot take, and says what would convert it."""

from passopt import registry
from passopt.ir.core import Operation
from passopt.ir.shaped import TensorType
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass
from passopt.rewrite.casts import CAST

_THROUGH_MLIR_OPT = "mlir-opt's --{}; the mlir-opt plugin pass can run it"
# By op or by dialect.
_CONVERTERS = {
    "affine": "lower-affine",
    "arith": "arith-expand or convert-arith-to-llvm",
    "bufferization": _THROUGH_MLIR_OPT.format("convert-bufferization-to-memref"),
    "complex": _THROUGH_MLIR_OPT.format("convert-complex-to-standard"),
    "linalg": "convert-linalg-to-loops",
    "math": _THROUGH_MLIR_OPT.format("math-expand-ops or --convert-math-to-funcs"),
    "memref": "expand-strided-metadata or finalize-memref-to-llvm",
    "memref.realloc": _THROUGH_MLIR_OPT.format("expand-realloc"),
    "scf": "convert-scf-to-cf",
    "vector": "convert-vector-to-scf or convert-vector-to-llvm",
}


class RequireLLVM(Pass[Operation], name="require-llvm"):
    """Fail if any op is not in the llvm dialect."""

    def run(self, op: Operation, analyses: Analyses) -> Preserved:
        left = [
            each
            for each in op.walk()
            if each.definition.dialect != "llvm" and each.name != "builtin.module"
        ]
        if not left:
            return Preserved.ALL
        # A cast, or a function, is usually left because of some other op.
        culprit = min(left, key=lambda each: (each.name == CAST, each.definition.dialect == "func"))
        others = sorted({each.name for each in left} - {culprit.name, CAST})
        rest = f"; also left: {', '.join(others)}" if others else ""
        raise culprit.error("was not lowered to llvm").hint(_advice(culprit) + rest)


def _advice(op: Operation) -> str:
    types = [each.type for each in (*op.operands, *op.results)]
    signature = op.get_attribute("function_type")
    types += [*getattr(signature, "inputs", ()), *getattr(signature, "results", ())]
    if any(isinstance(each, TensorType) for each in types):
        return "tensors are converted by " + _THROUGH_MLIR_OPT.format("one-shot-bufferize")
    dialect = op.definition.dialect
    converter = _CONVERTERS.get(op.name) or _CONVERTERS.get(dialect)
    if converter is None and dialect in registry.LLVM_LOWERINGS:
        converter = "convert-to-llvm"
    if converter is None:
        return "no pass converts it; a plugin can add an LLVMLowering for its dialect"
    return f"such ops are converted by {converter}"
