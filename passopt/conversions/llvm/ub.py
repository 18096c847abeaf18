"""From ub to llvm."""

from passopt.conversions.llvm.emitter import Emitter, LLVMLowering, lowering
from passopt.dialects import llvm, ub
from passopt.ir.core import Operation
from passopt.rewrite.type_converter import Unconvertible


@lowering(ub.Poison)
def lower_poison(op: ub.Poison, b: Emitter) -> Operation:
    if op.value is not ub.PoisonAttr():
        raise Unconvertible(f"llvm has no poison like {op.value}")
    return llvm.Poison(b.types.convert(op.result.type))


@lowering(ub.Unreachable)
def lower_unreachable(op: ub.Unreachable, b: Emitter) -> Operation:
    return llvm.Unreachable()


LOWERING = LLVMLowering("ub", lower_poison, lower_unreachable)
