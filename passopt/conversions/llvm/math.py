"""From math to llvm's intrinsics. `convert-math-to-libm` has the functions that they lack."""

from passopt.conversions.llvm.elementwise import (
    by_rows,
    constant_like,
    like,
    one_to_one,
    require_llvm_floats,
)
from passopt.conversions.llvm.emitter import Emitter, LLVMLowering, lowering
from passopt.dialects import llvm, math
from passopt.ir.attribute import Type
from passopt.ir.core import Operation, Value
from passopt.rewrite.type_converter import Unconvertible

_SAME_NAMES = """
    acos asin atan atan2 ceil copysign cos cosh ctpop exp exp2 floor fma log log10 log2 round
    roundeven sin sinh sqrt tan tanh trunc
"""
ONE_TO_ONE = one_to_one(
    {math.DIALECT.ops[f"math.{name}"]: f"intr.{name}" for name in _SAME_NAMES.split()}
    | {math.AbsF: "intr.fabs", math.PowF: "intr.pow", math.FPowI: "intr.powi"}
)

# Each takes a flag, which would make some operand poison.
_COUNTS: dict[type, str] = {
    math.AbsI: "abs",
    math.CountLeadingZeros: "ctlz",
    math.CountTrailingZeros: "cttz",
}
# The bits of `is.fpclass`.
_CLASSES: dict[type, int] = {math.IsNaN: 0b11, math.IsFinite: 0b0111111000}


@lowering(*_COUNTS)
def lower_count(op: Operation, b: Emitter) -> Value:
    kind = llvm.intrinsic(_COUNTS[type(op)])
    return by_rows(op, b, lambda _, operands: b.value(kind(*operands, False)))


@lowering(*_CLASSES)
def lower_classification(op: Operation, b: Emitter) -> Value:
    kind, bits = llvm.intrinsic("is.fpclass"), _CLASSES[type(op)]
    return by_rows(op, b, lambda result, operands: b.value(kind(*operands, bits, result)))


@lowering(math.ExpM1, math.Log1p, math.Rsqrt)
def lower_with_one(op: Operation, b: Emitter) -> Value:
    if isinstance(op, math.Log1p) and not b.types.option("approximate_log1p", True):
        raise Unconvertible("approximate-log1p is off")

    def build(result: Type, operands: list[Value]) -> Value:
        def emit(name: str, *inputs: Value) -> Value:
            return b.value(like(op, name, inputs, result))

        one = constant_like(b, 1.0, result)
        if isinstance(op, math.ExpM1):
            return emit("fsub", emit("intr.exp", *operands), one)
        if isinstance(op, math.Log1p):
            return emit("intr.log", emit("fadd", one, *operands))
        return emit("fdiv", one, emit("intr.sqrt", *operands))

    return by_rows(op, b, build)


@lowering(math.SinCos)
def lower_sincos(op: math.SinCos, b: Emitter) -> list[Value]:
    require_llvm_floats(op)
    x = b[op.input]
    if isinstance(x.type, llvm.ArrayType):
        raise Unconvertible("it is lowered for vectors of one dimension only")
    both = b.value(like(op, "intr.sincos", [x], llvm.StructType((x.type, x.type))))
    return [b.extract(both, 0), b.extract(both, 1)]


LOWERING = LLVMLowering(
    "math", ONE_TO_ONE, lower_count, lower_classification, lower_with_one, lower_sincos
)
