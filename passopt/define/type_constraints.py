"""The standard constraints on types. Their summaries are the words of mlir-opt's errors."""

from __future__ import annotations

from passopt.ir import types
from passopt.ir.attribute import Type
from passopt.ir.constraint import TypeConstraint
from passopt.ir.layouts import strided_layout
from passopt.ir.shaped import (
    BaseMemRefType,
    MemRefType,
    RankedTensorType,
    ShapedType,
    TensorType,
    VectorType,
)
from passopt.ir.types import FloatType, FunctionType, IntegerType, is_signless_integer


def exactly(type_: Type, summary: str = "") -> TypeConstraint:
    """One type, which formats and constructors then infer."""
    return TypeConstraint(summary or f"'{type_}'", lambda candidate: candidate is type_, only=type_)


def instance_of(kind: type[Type], summary: str = "") -> TypeConstraint:
    """Any type of a class."""
    name = getattr(kind, "full_name", "")
    summary = summary or (f"!{name}" if name else kind.__name__)
    return TypeConstraint(summary, lambda candidate: isinstance(candidate, kind))


Types = TypeConstraint | Type | type[Type]


def as_constraint(given: Types) -> TypeConstraint:
    """A type stands for itself, and a class for all its types."""
    if isinstance(given, TypeConstraint):
        return given
    if isinstance(given, Type):
        return exactly(given)
    if isinstance(given, type) and issubclass(given, Type):
        return instance_of(given)
    raise TypeError(f"expected a type, a class of types or a TypeConstraint, but got {given!r}")


def container_of(kind: type[ShapedType], noun: str, element: TypeConstraint) -> TypeConstraint:
    """Shaped types of a class, whose elements meet a constraint."""
    return TypeConstraint(
        f"{noun} of {element.summary} values",
        lambda candidate: isinstance(candidate, kind) and element.accepts(candidate.element_type),
    )


def like(element: TypeConstraint, summary: str) -> TypeConstraint:
    """The scalars that `element` accepts, and vectors and tensors of them."""

    def test(candidate: Type) -> bool:
        if isinstance(candidate, (VectorType, TensorType)):
            return element.accepts(candidate.element_type)
        return element.accepts(candidate)

    return TypeConstraint(summary, test)


def bool_like(type_: Type) -> Type:
    """The type with the same shape and i1 elements."""
    return type_.with_element_type(types.i1) if isinstance(type_, ShapedType) else types.i1


I1 = exactly(types.i1, "1-bit signless integer")
I8 = exactly(types.i8, "8-bit signless integer")
I32 = exactly(types.i32, "32-bit signless integer")
I64 = exactly(types.i64, "64-bit signless integer")
Index = exactly(types.index, "index")
F32 = exactly(types.f32, "32-bit float")
F64 = exactly(types.f64, "64-bit float")

AnyInteger = instance_of(IntegerType, "integer")
AnyFloat = instance_of(FloatType, "floating-point")
AnyFunction = instance_of(FunctionType, "function type")
SignlessInteger = TypeConstraint("signless integer", is_signless_integer)
SignlessIntegerOrIndex = SignlessInteger | Index

BoolLike = like(I1, "bool-like")
FloatLike = like(AnyFloat, "floating-point-like")
SignlessIntegerLike = like(SignlessIntegerOrIndex, "signless-integer-like")
FixedWidthIntegerLike = like(SignlessInteger, "signless-fixed-width-integer-like")

AnyVector = instance_of(VectorType, "vector of any type values").where(
    "vector of any type values", lambda vector: vector.rank > 0
)
AnyTensor = instance_of(TensorType, "tensor of any type values")
AnyRankedTensor = instance_of(RankedTensorType, "ranked tensor of any type values")
AnyMemRef = instance_of(MemRefType, "memref of any type values")
AnyBaseMemRef = instance_of(BaseMemRefType, "ranked or unranked memref of any type values")
StridedMemRef = AnyMemRef.where(
    "strided memref of any type values", lambda memref: strided_layout(memref) is not None
)
