"""From arith to llvm."""

from typing import Any

from passopt.conversions.arith_expand import divisions
from passopt.conversions.llvm.elementwise import by_rows, constant_like, like, one_to_one
from passopt.conversions.llvm.emitter import Emitter, LLVMLowering, lowering
from passopt.dialects import arith, llvm
from passopt.ir.attribute import Type
from passopt.ir.attributes import NO_ATTRIBUTES, IntegerAttr
from passopt.ir.core import Operation, Value
from passopt.ir.shaped import MemRefType, ShapedType, VectorType, element_type_of
from passopt.ir.types import IntegerType, i64
from passopt.rewrite.type_converter import Unconvertible

ONE_TO_ONE = one_to_one(
    {
        arith.AddF: "fadd", arith.SubF: "fsub", arith.MulF: "fmul", arith.DivF: "fdiv",
        arith.RemF: "frem", arith.NegF: "fneg",
        arith.MaximumF: "intr.maximum", arith.MinimumF: "intr.minimum",
        arith.MaxNumF: "intr.maxnum", arith.MinNumF: "intr.minnum",
        arith.AddI: "add", arith.SubI: "sub", arith.MulI: "mul",
        arith.DivSI: "sdiv", arith.DivUI: "udiv", arith.RemSI: "srem", arith.RemUI: "urem",
        arith.AndI: "and", arith.OrI: "or", arith.XOrI: "xor",
        arith.ShLI: "shl", arith.ShRSI: "ashr", arith.ShRUI: "lshr",
        arith.MaxSI: "intr.smax", arith.MinSI: "intr.smin",
        arith.MaxUI: "intr.umax", arith.MinUI: "intr.umin",
        arith.ExtSI: "sext", arith.ExtUI: "zext", arith.TruncI: "trunc", arith.ExtF: "fpext",
        arith.SIToFP: "sitofp", arith.UIToFP: "uitofp",
        arith.FPToSI: "fptosi", arith.FPToUI: "fptoui",
    }
)  # fmt: skip

_ROUNDING_MODES = {"toward_zero": 0, "to_nearest_even": 1, "upward": 2, "downward": 3}
_NEAREST_AWAY, _IGNORE_EXCEPTIONS = 4, 0


@lowering(arith.Constant)
def lower_constant(op: arith.Constant, b: Emitter) -> Operation:
    if isinstance(op.result.type, MemRefType):
        raise Unconvertible("a constant memref has no storage; use a memref.global")
    constant = llvm.Constant(op.value, b.types.convert(op.result.type))
    constant.attributes = op.attributes
    return constant


@lowering(arith.CmpI, arith.CmpF)
def lower_comparison(op: arith.CmpI | arith.CmpF, b: Emitter) -> Value:
    def build(result: Type, operands: list[Value]) -> Value:
        comparison = like(op, "icmp" if isinstance(op, arith.CmpI) else "fcmp", operands, result)
        comparison.attributes = NO_ATTRIBUTES
        return b.value(comparison)

    return by_rows(op, b, build)


@lowering(arith.Select)
def lower_select(op: arith.Select, b: Emitter) -> Any:
    if not isinstance(op.condition.type, ShapedType):
        return like(op, "select", b.rw.converted(op.operands), b[op.true_value].type)
    return by_rows(op, b, lambda result, operands: b.value(like(op, "select", operands, result)))


@lowering(arith.TruncF)
def lower_truncf(op: arith.TruncF, b: Emitter) -> Value:
    def build(result: Type, operands: list[Value]) -> Value:
        if op.rounding is None:
            return b.value(like(op, "fptrunc", operands, result))
        narrow = like(op, "intr.experimental.constrained.fptrunc", operands, result, flags=False)
        mode = _ROUNDING_MODES.get(op.rounding.name, _NEAREST_AWAY)
        narrow.set_attribute("roundingmode", IntegerAttr(mode, i64))
        narrow.set_attribute("fpExceptionBehavior", IntegerAttr(_IGNORE_EXCEPTIONS, i64))
        return b.value(narrow)

    return by_rows(op, b, build)


@lowering(arith.Bitcast)
def lower_bitcast(op: arith.Bitcast, b: Emitter) -> Value:
    if b[op.input].type is b.types.convert(op.result.type):
        return b[op.input]
    return by_rows(op, b, lambda result, operands: b.value(like(op, "bitcast", operands, result)))


@lowering(arith.IndexConversion)
def lower_index_cast(op: arith.IndexConversion, b: Emitter) -> Value:
    ends = {b.types.convert(element_type_of(each.type)) for each in (op.input, op.result)}
    if len(ends) == 1:
        return b[op.input]
    if isinstance(op.input.type, MemRefType):
        raise Unconvertible("the elements of a memref cannot change their width")
    signed = isinstance(op, arith.IndexCast)
    return by_rows(op, b, lambda result, operands: b.resize(operands[0], result, signed))


def _operands_of_one_dimension(op: Operation, b: Emitter) -> list[Value]:
    operands = [b[each] for each in op.operands]
    if isinstance(operands[0].type, llvm.ArrayType):
        raise Unconvertible("it is lowered for vectors of one dimension only")
    return operands


@lowering(arith.AddUIExtended)
def lower_add_with_carry(op: arith.AddUIExtended, b: Emitter) -> list[Value]:
    pair = llvm.StructType(tuple(b.rw.result_types(op)))
    both = b.value(llvm.intrinsic("uadd.with.overflow")(*_operands_of_one_dimension(op, b), pair))
    return [b.extract(both, 0), b.extract(both, 1)]


@lowering(arith.MulExtended)
def lower_wide_product(op: arith.MulExtended, b: Emitter) -> list[Value]:
    lhs, rhs = _operands_of_one_dimension(op, b)
    narrow: Any = lhs.type
    width = getattr(narrow, "element_type", narrow).width
    wide: Type = IntegerType(2 * width)
    wide = narrow.with_element_type(wide) if isinstance(narrow, VectorType) else wide
    signed = isinstance(op, arith.MulSIExtended)
    product = b.mul(b.resize(lhs, wide, signed), b.resize(rhs, wide, signed))
    low = b.resize(product, narrow)
    return [low, b.resize(b.value(llvm.LShr(product, constant_like(b, width, wide))), narrow)]


LOWERING = LLVMLowering(
    "arith",
    ONE_TO_ONE,
    divisions,
    *(lower_constant, lower_comparison, lower_select, lower_truncf, lower_bitcast),
    *(lower_index_cast, lower_add_with_carry, lower_wide_product),
)
