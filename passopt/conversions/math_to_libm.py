"""Turns math ops into calls of C's math library, which it declares.

    %y = math.sin %x : f32      =>      %y = func.call @sinf(%x) : (f32) -> f32

Vectors are taken element by element, and f16 and bf16 go through f32.
"""

from collections.abc import Sequence
from itertools import product

from passopt.dialects import arith, builtin, func, math
from passopt.dialects.math.libm import libm_name
from passopt.ir.attributes import UNIT
from passopt.ir.core import Operation, Value
from passopt.ir.definition import SYMBOL_TABLE
from passopt.ir.shaped import VectorType
from passopt.ir.symbols import PRIVATE, SymbolTables
from passopt.ir.types import FunctionType, bf16, f16, f32, f64
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass
from passopt.rewrite.applicator import PatternSet
from passopt.rewrite.conversion import Target, convert
from passopt.rewrite.patterns import pattern
from passopt.rewrite.rewriter import Rewriter
from passopt.rewrite.type_converter import Unconvertible


class MathToLibm(
    Pass[builtin.Module], name="convert-math-to-libm", display_name="ConvertMathToLibmPass"
):
    """Turn math ops into calls of the C math library."""

    def run(self, op: builtin.Module, analyses: Analyses) -> Preserved:
        roots = arith.FloatUnary, arith.FloatBinary, math.Fma
        patterns = PatternSet([pattern(*roots, name="MathOpToLibmCall")(_Library().lower)])
        target = Target().legal("builtin", "arith", "func", "vector").illegal("math")
        return Preserved.NONE if convert(op, target, patterns).changed else Preserved.ALL


class _Library:
    """The functions that each module has declared."""

    def __init__(self) -> None:
        self._tables = SymbolTables()

    def lower(self, op: Operation, rw: Rewriter) -> None:
        # rsqrt is new in C23. MLIR's run-time library has it too.
        name = "rsqrt" if isinstance(op, math.Rsqrt) else libm_name(op)
        type_ = op.results[0].type
        element = type_.element_type if isinstance(type_, VectorType) else type_
        if name is None or element not in (f16, bf16, f32, f64):
            raise Unconvertible("the library has no such function")
        if isinstance(type_, VectorType) and any(type_.scalable):
            raise Unconvertible("a scalable vector cannot be taken element by element")
        native = f64 if element is f64 else f32
        signature = FunctionType((native,) * len(op.operands), (native,))
        callee = self._declare(op, name + "f" * (native is f32), signature)
        if isinstance(type_, VectorType):
            rw.replace(op, _call_for_each(rw, callee, op.operands, type_))
        else:
            rw.replace(op, _call(rw, callee, op.operands))

    def _declare(self, user: Operation, name: str, signature: FunctionType) -> func.Func:
        module = user
        while not module.definition.flags & SYMBOL_TABLE and module.parent_op is not None:
            module = module.parent_op
        table = self._tables.table(module)
        callee = table.get(name)
        if callee is None:
            callee = func.Func(name, signature, PRIVATE)
            callee.set_attribute("llvm.readnone", UNIT)
            table.add(callee)
            Rewriter().at_start(module.regions[0].entry).move(callee)
        if not isinstance(callee, func.Func) or callee.function_type is not signature:
            raise Unconvertible(f"@{name} exists already, and is no function of type '{signature}'")
        return callee


def _call(rw: Rewriter, callee: func.Func, operands: Sequence[Value]) -> Value:
    own, (native,) = operands[0].type, callee.function_type.results
    if own is not native:
        operands = [rw.value(arith.ExtF(value, native)) for value in operands]
    result = rw.value(func.Call(callee.sym_name, operands, [native]))
    return result if own is native else rw.value(arith.TruncF(result, own))


def _call_for_each(
    rw: Rewriter, callee: func.Func, operands: Sequence[Value], type_: VectorType
) -> Value:
    from passopt.dialects import vector

    result = rw.constant(0, type_)
    for position in product(*map(range, type_.shape)):
        elements = [rw.value(vector.Extract.at(value, position)) for value in operands]
        result = rw.value(vector.Insert.at(_call(rw, callee, elements), result, position))
    return result
