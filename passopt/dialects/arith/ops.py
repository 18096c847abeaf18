"""Constants, arithmetic, comparisons and select."""

from collections.abc import Sequence
from typing import Any

from passopt.asm.parser import Parser
from passopt.asm.printer import Printer
from passopt.asm.syntax import Directive
from passopt.define.fields import SameType, TypeFrom, operand, output, prop
from passopt.define.op import Op, verifier
from passopt.define.property_kinds import AnyTypedAttr, UnitProp
from passopt.define.ranges import Bounded, is_positive, range_of
from passopt.define.trait import Trait
from passopt.define.traits import (
    Commutative,
    ConstantLike,
    Elementwise,
    NamedByOperands,
    NoMemoryEffect,
    Pure,
)
from passopt.define.type_constraints import BoolLike, FloatLike, SignlessIntegerLike, bool_like
from passopt.dialects.arith.attributes import (
    FastMath,
    FastMathProp,
    FloatPredicate,
    FloatPredicateProp,
    IntegerPredicate,
    IntegerPredicateProp,
    Overflow,
    OverflowProp,
)
from passopt.ir.attributes import FloatAttr, IntegerAttr, TypedAttr, scalar_text
from passopt.ir.constants import constant_int, constant_value
from passopt.ir.core import Value
from passopt.ir.definition import SIGNATURE, Check
from passopt.ir.elements import DenseElementsAttr, DenseNumbersAttr, ElementsAttr
from passopt.ir.shaped import ShapedType, VectorType
from passopt.ir.state import OpState
from passopt.ir.types import SIGNLESS, IntegerType, ScalarType, i1, index
from passopt.support.integers import integer_text, to_signed

Integers = SameType(SignlessIntegerLike)
Floats = SameType(FloatLike)


def bool_shaped_like(field: str) -> TypeFrom:
    summary = "result type has i1 element type and same shape as operands"
    return TypeFrom(field, bool_like, summary, BoolLike)


class Constant(Op, name="arith.constant", traits=[ConstantLike, Pure]):
    """An integer, a float, or a vector or tensor of them."""

    value: TypedAttr = prop(AnyTypedAttr)
    result: Value = output(TypeFrom("value", summary="all of {value, result} have same type"))
    syntax = "attr-dict $value"

    def result_names(self) -> Sequence[str]:
        value = self.value
        if not isinstance(value, IntegerAttr):
            return ("cst",)
        if value.type is i1:
            return (scalar_text(value.value, i1),)
        suffix = "" if value.type is index else f"_{value.type}"
        return (f"c{integer_text(value.value)}{suffix}",)

    @verifier(SIGNATURE)
    def _value_is_a_number(self) -> None:
        value = self.value
        type_ = value.type
        if isinstance(type_, IntegerType) and type_.signedness != SIGNLESS:
            raise self.error("integer return type must be signless")
        if not isinstance(value, (IntegerAttr, FloatAttr, ElementsAttr)):
            raise self.error("value must be an integer, float, or elements attribute")
        if isinstance(type_, VectorType) and any(type_.scalable):
            if not (isinstance(value, DenseElementsAttr) and value.is_splat):
                raise self.error(  # misspelt as in mlir-opt, whose message users' tests match
                    "intializing scalable vectors with elements attribute is not supported "
                    "unless it's a vector splat"
                )


class IntegerBinary(Op, traits=[Elementwise]):
    lhs: Value = operand(Integers)
    rhs: Value = operand(Integers)
    result: Value = output(Integers)
    syntax = "$lhs `,` $rhs attr-dict `:` type($result)"


class Wrapping(IntegerBinary, traits=[Pure]):
    flags: Overflow = prop(OverflowProp, name="overflowFlags", default=Overflow.none)
    syntax = "$lhs `,` $rhs (`overflow` `` $flags^)? attr-dict `:` type($result)"


class MaybeExact(IntegerBinary):
    """If `exact`, a result that drops nonzero bits is poison."""

    exact: bool = prop(UnitProp, name="isExact", default=False)
    syntax = "$lhs `,` $rhs (`exact` $exact^)? attr-dict `:` type($result)"


class AddI(Wrapping, name="arith.addi", traits=[Commutative]):
    """The sum, modulo 2**width."""


class SubI(Wrapping, name="arith.subi"):
    """The difference, modulo 2**width."""


class MulI(Wrapping, Bounded, name="arith.muli", traits=[Commutative, NamedByOperands]):
    """The product, modulo 2**width."""

    def result_range(self, depth: int) -> tuple[int, int] | None:
        first, second = (range_of(operand, depth) for operand in self.operands)
        if first is None or second is None or not isinstance(self.result.type, ScalarType):
            return None
        products = [a * b for a in first for b in second]
        width = 32 if self.result.type is index else self.result.type.width
        fits = all(to_signed(each, width) == each for each in products)
        return (min(products), max(products)) if fits else None

    def result_names(self) -> Sequence[str]:
        if self.results[0].type is index:
            for factor, other in (self.operands, self.operands[::-1]):
                scale = other.defining_op
                if scale is not None and scale.name == "vector.vscale":
                    number = constant_int(factor)
                    return () if number is None else (f"c{number}_vscale",)
        return ()


class ShLI(Wrapping, name="arith.shli"):
    """A shift to the left."""


class ShRSI(MaybeExact, name="arith.shrsi", traits=[Pure]):
    """A shift to the right that keeps the sign."""


class ShRUI(MaybeExact, name="arith.shrui", traits=[Pure]):
    """A shift to the right that fills with zeros."""


class Division(IntegerBinary, traits=[NoMemoryEffect]):
    """Dividing by zero is undefined, and so is a signed quotient that overflows."""

    def can_speculate(self) -> bool:
        divisor = constant_value(self.rhs)
        if not isinstance(divisor, (IntegerAttr, DenseNumbersAttr)):
            # mlir-opt moves the other divisions only past a constant, and so do we.
            return isinstance(self, (RemSI, RemUI, FloorDivSI)) and is_positive(self.rhs)
        numbers = [divisor.value] if isinstance(divisor, IntegerAttr) else divisor.numbers()
        return 0 not in numbers and (self.name.endswith("ui") or -1 not in numbers)


class DivSI(MaybeExact, Division, name="arith.divsi"):
    """The signed quotient, rounded towards zero."""


class DivUI(MaybeExact, Division, name="arith.divui"):
    """The unsigned quotient, rounded down."""


class CeilDivSI(Division, name="arith.ceildivsi"):
    """The signed quotient, rounded up."""


class CeilDivUI(Division, name="arith.ceildivui"):
    """The unsigned quotient, rounded up."""


class FloorDivSI(Division, name="arith.floordivsi"):
    """The signed quotient, rounded down."""


class RemSI(Division, name="arith.remsi"):
    """The remainder of signed division."""


class RemUI(Division, name="arith.remui"):
    """The remainder of unsigned division."""


class AndI(IntegerBinary, name="arith.andi", traits=[Pure, Commutative]):
    """Bitwise and."""


class OrI(IntegerBinary, name="arith.ori", traits=[Pure, Commutative]):
    """Bitwise or."""


class XOrI(IntegerBinary, name="arith.xori", traits=[Pure, Commutative]):
    """Bitwise exclusive or."""


class MaxSI(IntegerBinary, name="arith.maxsi", traits=[Pure, Commutative]):
    """The signed maximum."""


class MaxUI(IntegerBinary, name="arith.maxui", traits=[Pure, Commutative]):
    """The unsigned maximum."""


class MinSI(IntegerBinary, name="arith.minsi", traits=[Pure, Commutative]):
    """The signed minimum."""


class MinUI(IntegerBinary, name="arith.minui", traits=[Pure, Commutative]):
    """The unsigned minimum."""


class AddUIExtended(Op, name="arith.addui_extended", traits=[Pure, Commutative, Elementwise]):
    """The unsigned sum, and its carry."""

    lhs: Value = operand(Integers)
    rhs: Value = operand(Integers)
    sum: Value = output(Integers)
    overflow: Value = output(TypeFrom("lhs", bool_like, constraint=BoolLike))
    syntax = "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)"

    def result_names(self) -> Sequence[str]:
        return ("sum", "overflow")


class MulExtended(Op, traits=[Pure, Commutative, Elementwise]):
    lhs: Value = operand(Integers)
    rhs: Value = operand(Integers)
    low: Value = output(Integers)
    high: Value = output(Integers)
    syntax = "$lhs `,` $rhs attr-dict `:` type($lhs)"

    def result_names(self) -> Sequence[str]:
        return ("low", "high")


class MulSIExtended(MulExtended, name="arith.mulsi_extended"):
    """Both halves of the signed product."""


class MulUIExtended(MulExtended, name="arith.mului_extended"):
    """Both halves of the unsigned product."""


class FloatUnary(Op, traits=[Pure, Elementwise]):
    input: Value = operand(Floats)
    fastmath: FastMath = prop(FastMathProp, default=FastMath.none)
    result: Value = output(Floats)
    syntax = "$input (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"


class FloatBinary(Op, traits=[Pure, Elementwise]):
    lhs: Value = operand(Floats)
    rhs: Value = operand(Floats)
    fastmath: FastMath = prop(FastMathProp, default=FastMath.none)
    result: Value = output(Floats)
    syntax = "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"


class NegF(FloatUnary, name="arith.negf"):
    """The operand with its sign flipped."""


class AddF(FloatBinary, name="arith.addf", traits=[Commutative]):
    """The sum."""


class SubF(FloatBinary, name="arith.subf"):
    """The difference."""


class MulF(FloatBinary, name="arith.mulf", traits=[Commutative]):
    """The product."""


class DivF(FloatBinary, name="arith.divf"):
    """The quotient."""


class RemF(FloatBinary, name="arith.remf"):
    """The remainder, with the sign of the dividend."""


class MaximumF(FloatBinary, name="arith.maximumf", traits=[Commutative]):
    """The larger, or NaN if either is."""


class MinimumF(FloatBinary, name="arith.minimumf", traits=[Commutative]):
    """The smaller, or NaN if either is."""


class MaxNumF(FloatBinary, name="arith.maxnumf", traits=[Commutative]):
    """The larger, ignoring a NaN."""


class MinNumF(FloatBinary, name="arith.minnumf", traits=[Commutative]):
    """The smaller, ignoring a NaN."""


class CmpI(Op, name="arith.cmpi", traits=[Pure, Elementwise]):
    """Compares integers."""

    predicate: IntegerPredicate = prop(IntegerPredicateProp)
    lhs: Value = operand(Integers)
    rhs: Value = operand(Integers)
    result: Value = output(bool_shaped_like("lhs"))
    syntax = "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)"


class CmpF(Op, name="arith.cmpf", traits=[Pure, Elementwise]):
    """Compares floats."""

    predicate: FloatPredicate = prop(FloatPredicateProp)
    lhs: Value = operand(Floats)
    rhs: Value = operand(Floats)
    fastmath: FastMath = prop(FastMathProp, default=FastMath.none)
    result: Value = output(bool_shaped_like("lhs"))
    syntax = "$predicate `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)"


class _SelectTypes(Directive):
    """The result's type, after that of the condition unless it is i1."""

    def parse(self, parser: Parser, state: OpState, known: list[Any]) -> list[Any]:
        first = parser.type()
        return [first, parser.type()] if parser.accept(",") else [i1, first]

    def print(self, printer: Printer, arguments: list[Any]) -> None:
        printer.types(arguments if isinstance(arguments[0], ShapedType) else arguments[1:])


def _check_condition_shape(op: "Select") -> None:
    condition, result = op.condition.type, op.result.type
    if isinstance(condition, ShapedType):
        if not isinstance(result, ShapedType) or condition.shape != result.shape:
            raise op.error("failed to verify that condition is signless i1 or has matching shape")


_ConditionFits = Trait("ConditionFits", Check(_check_condition_shape, SIGNATURE))
_Choices = SameType()


class Select(Op, name="arith.select", traits=[Pure, _ConditionFits, Elementwise]):
    """One of two values. A shaped condition chooses for each element."""

    condition: Value = operand(BoolLike)
    true_value: Value = operand(_Choices)
    false_value: Value = operand(_Choices)
    result: Value = output(_Choices)
    directives = {"Types": _SelectTypes()}
    syntax = """
        $condition `,` $true_value `,` $false_value attr-dict `:`
        custom<Types>(type($condition), type($result))
    """

    @verifier(SIGNATURE)
    def _condition_is_like_the_result(self) -> None:
        condition, result = self.condition.type, self.result.type
        if condition not in (i1, bool_like(result)):
            raise self.error(
                "expected condition type to have the same shape as the result type, expected "
                f"'{bool_like(result)}', but got '{condition}'"
            )
