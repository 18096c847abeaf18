"""What the ops of the llvm dialect ask of types. The summaries are mlir-opt's words."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from passopt.define.fields import Declaration
from passopt.define.property_kinds import type_of
from passopt.define.type_constraints import I1, SignlessInteger, instance_of
from passopt.dialects.llvm import types
from passopt.ir.attribute import Type
from passopt.ir.constraint import TypeConstraint
from passopt.ir.core import OpResult
from passopt.ir.definition import OPTIONAL


def vector_of(element: TypeConstraint) -> TypeConstraint:
    summary = f"LLVM dialect-compatible vector of {element.summary}"
    return Vector.where(summary, lambda vector: element.accepts(vector.element_type))


def _has_size(type_: Type) -> bool:
    if isinstance(type_, types.TargetType):
        return type_.fits_in_memory
    return not (isinstance(type_, types.StructType) and type_.is_opaque)


Compatible = TypeConstraint("LLVM dialect-compatible type", types.is_compatible_outside)
Float = TypeConstraint("floating point LLVM type", types.is_float)
Vector = TypeConstraint("LLVM dialect-compatible vector type", types.is_vector)
Pointer = instance_of(types.PointerType, "LLVM pointer type")
Token = instance_of(types.TokenType, "LLVM token type")
Aggregate = TypeConstraint(
    "LLVM aggregate type", lambda type_: isinstance(type_, (types.StructType, types.ArrayType))
)
Primitive = Compatible.where(
    "primitive LLVM type", lambda type_: not isinstance(type_, (types.VoidType, types.FuncType))
)
Sized = Primitive.where("LLVM type with size", _has_size)

Mask = vector_of(I1)
Bools = I1 | Mask
Integers = SignlessInteger | vector_of(SignlessInteger)
Floats = Float | vector_of(Float)
Pointers = Pointer | vector_of(Pointer)

TypeProp = type_of(TypeConstraint("any type", lambda _: True), "any type attribute")
FuncTypeProp = type_of(
    instance_of(types.FuncType, "LLVM function type"), "type attribute of LLVM function type"
)


def optional_output(*, default: tuple[()]) -> Any:
    """The result of a call, if it has one. The constructor takes no type or one, in a sequence."""
    return Declaration("result", OPTIONAL, Compatible, "", default)


class OptionalOutput:
    """The annotation of an `optional_output`."""

    if TYPE_CHECKING:

        def __get__(self, op: object, owner: object) -> OpResult | None: ...
        def __set__(self, op: object, value: Iterable[Type]) -> None: ...
