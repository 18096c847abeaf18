"""The constants of the llvm dialect."""

from __future__ import annotations

from functools import cache
from math import prod

from passopt.define.fields import TypedOutput, prop, typed_output
from passopt.define.op import Op, verifier
from passopt.define.property_kinds import AnyAttr
from passopt.define.traits import ConstantLike, Pure
from passopt.dialects.llvm.attributes import PoisonAttr, UndefAttr, ZeroAttr
from passopt.dialects.llvm.constraints import Compatible, Token
from passopt.dialects.llvm.types import ArrayType, StructType, TargetType
from passopt.ir.attribute import Attribute, Type
from passopt.ir.attributes import ArrayAttr, FloatAttr, IntegerAttr, StringAttr, TypedAttr
from passopt.ir.constants import Constants, Folded, splat
from passopt.ir.definition import SIGNATURE
from passopt.ir.elements import DenseNumbersAttr, ElementsAttr
from passopt.ir.shaped import VectorType, element_type_of
from passopt.ir.types import (
    FloatType,
    IndexType,
    IntegerType,
    ScalarType,
    i64,
    is_signless_integer,
)
from passopt.support.strings import to_bytes


class Uniform(Op, traits=[Pure, ConstantLike]):
    """A constant that every type has."""

    result: TypedOutput = typed_output(Compatible)
    syntax = "attr-dict `:` type($result)"


class Undef(Uniform, name="llvm.mlir.undef"):
    """Any value of a type, perhaps another at each use."""

    def fold(self, known: Constants) -> Folded:
        return UndefAttr()


class Poison(Uniform, name="llvm.mlir.poison"):
    """The poison value of a type."""

    def fold(self, known: Constants) -> Folded:
        return PoisonAttr()


class Zero(Uniform, name="llvm.mlir.zero"):
    """The value of a type whose bits are all zero, such as the null pointer."""

    def fold(self, known: Constants) -> Folded:
        return splat(0, self.result.type) or ZeroAttr()

    @verifier(SIGNATURE)
    def _type_has_a_zero(self) -> None:
        if isinstance(self.result.type, TargetType) and not self.result.type.has_constants:
            raise self.error("target extension type does not support zero-initializer")


class NoneToken(Op, name="llvm.mlir.none", traits=[Pure]):
    """The empty token."""

    result: TypedOutput = typed_output(Token)
    syntax = "attr-dict `:` type($result)"


class Constant(Op, name="llvm.mlir.constant", traits=[Pure, ConstantLike]):
    """A number, a string or an aggregate. An integer may have another width than the result."""

    value: Attribute = prop(AnyAttr)
    result: TypedOutput = typed_output(Compatible)
    syntax = "`(` $value `)` attr-dict `:` type($result)"

    @staticmethod
    def of(value: TypedAttr) -> Constant:
        return Constant(value, value.type)

    @staticmethod
    def integer(number: int, type_: ScalarType = i64) -> Constant:
        return Constant(IntegerAttr(number, type_), type_)

    @verifier(SIGNATURE)
    def _value_fits(self) -> None:
        problem = _misfit(self.value, self.result.type)
        if problem:
            raise self.error(problem)


def holds_string(type_: Type, string: StringAttr) -> bool:
    if not isinstance(type_, ArrayType) or not isinstance(type_.element_type, IntegerType):
        return False
    return type_.element_type.width == 8 and type_.size == len(to_bytes(string.value))


def _misfit(value: Attribute, type_: Type) -> str:
    """Why the attribute cannot be a constant of the type, or nothing."""
    if isinstance(value, StringAttr):
        size = len(to_bytes(value.value))
        problem = f"expected array type of {size} i8 elements for the string constant"
        return "" if holds_string(type_, value) else problem
    if isinstance(type_, StructType):
        return _struct_misfit(value, type_)
    if isinstance(type_, TargetType):
        return "does not support target extension type."
    if isinstance(value, IntegerAttr):
        return "" if isinstance(type_, IntegerType) else "expected integer type"
    if isinstance(value, FloatAttr):
        return _float_misfit(value.type, type_)
    if isinstance(value, ElementsAttr):
        return _elements_misfit(value, type_)
    if not isinstance(value, ArrayAttr):
        return "only supports integer, float, string or elements attributes"
    if not isinstance(type_, ArrayType):
        return "expected array or struct type for array attribute"
    return _array_misfit(value, type_, 0)


def _struct_misfit(value: Attribute, type_: StructType) -> str:
    if not isinstance(value, ArrayAttr):
        return "expected array attribute for struct type"
    if len(value.elements) != len(type_.elements):
        return f"expected array attribute of size {len(type_.elements)}"
    for index, (element, member) in enumerate(zip(value.elements, type_.elements, strict=True)):
        if not is_signless_integer(member) and not isinstance(member, (IndexType, FloatType)):
            return "expected struct element types to be floating point type or integer type"
        if not isinstance(element, (IntegerAttr, FloatAttr)):
            return "expected element of array attribute to be floating point or integer"
        if element.type is not member:
            return f"struct element at index {index} is of wrong type"
    return ""


def _float_misfit(given: Type, type_: Type) -> str:
    """An integer may hold the bits of a float that LLVM lacks."""
    assert isinstance(given, FloatType)
    if isinstance(type_, FloatType) and type_ is not given:
        return "attribute and type have different float semantics"
    if isinstance(type_, IntegerType) and type_.width != given.width:
        return f"expected integer type of width {given.width}"
    return ""


def _elements_misfit(value: ElementsAttr, type_: Type) -> str:
    if not isinstance(type_, (ArrayType, VectorType)):
        return "expected vector or array type"
    count = 1
    innermost: Type = type_
    while isinstance(innermost, ArrayType):
        count, innermost = count * innermost.size, innermost.element_type
    if isinstance(innermost, VectorType):
        if any(innermost.scalable):
            is_splat = isinstance(value, DenseNumbersAttr) and value.is_splat
            return "" if is_splat else "scalable vector type requires a splat attribute"
        count *= prod(innermost.shape)
    if count != value.shaped_type.element_count:
        return (
            "type and attribute have a different number of elements: "
            f"{count} vs. {value.shaped_type.element_count}"
        )
    given, element = value.shaped_type.element_type, element_type_of(innermost)
    if isinstance(given, FloatType):
        return _float_misfit(given, element)
    if isinstance(given, IntegerType) and not isinstance(element, IntegerType):
        return "expected integer element type for integer elements attribute"
    return ""


@cache
def _array_misfit(value: ArrayAttr, type_: ArrayType, dimension: int) -> str:
    """Only structs, however deep inside arrays, are written as nested lists."""
    if len(value.elements) != type_.size:
        return (
            f"array attribute size does not match array type size in dimension {dimension}: "
            f"{len(value.elements)} vs. {type_.size}"
        )
    inner = type_.element_type
    if not isinstance(inner, (ArrayType, StructType)):
        return "for array with an array attribute must have a struct element type"
    seen: set[Attribute] = {ZeroAttr(), UndefAttr()}
    for index, element in enumerate(value.elements):
        if element in seen:
            continue
        seen.add(element)
        if not isinstance(element, ArrayAttr):
            is_array = isinstance(inner, ArrayType)
            what = f"sub-array in dimension {dimension}" if is_array else "struct element"
            return (
                f"nested attribute for {what} at index {index} must be a zero, or undef, or array "
                "attribute"
            )
        if isinstance(inner, ArrayType):
            if problem := _array_misfit(element, inner, dimension + 1):
                return problem
        elif len(element.elements) != len(inner.elements):
            return (
                f"nested array attribute size for struct element at index {index} must match "
                f"struct size: {len(element.elements)} vs. {len(inner.elements)}"
            )
    return ""
