"""The ops of the llvm dialect that read and replace parts of structs, arrays and vectors."""

from __future__ import annotations

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from passopt.asm.parser import Parser
from passopt.asm.printer import Printer
from passopt.asm.syntax import Directive
from passopt.define.describe import all_same_message
from passopt.define.fields import (
    SameType,
    TypedOutput,
    TypeFrom,
    operand,
    output,
    prop,
    typed_output,
)
from passopt.define.op import Op, verifier
from passopt.define.property_kinds import DenseI32Prop, DenseI64Prop
from passopt.define.traits import Pure
from passopt.define.type_constraints import SignlessInteger
from passopt.dialects.llvm.constraints import Aggregate, Compatible, Primitive, Vector
from passopt.dialects.llvm.syntax import MemberSyntax
from passopt.dialects.llvm.types import is_vector, type_at
from passopt.ir.attribute import Type
from passopt.ir.core import Value
from passopt.ir.definition import SIGNATURE
from passopt.ir.shaped import VectorType
from passopt.ir.state import OpState
from passopt.support.limits import Malformed


def _member_type(op: ExtractValue | InsertValue) -> Type:
    try:
        return type_at(op.container.type, tuple(op.position))
    except Malformed as problem:
        raise op.error(str(problem)) from None


class ExtractValue(Op, name="llvm.extractvalue", traits=[Pure]):
    """A member of a struct or an array."""

    container: Value = operand(Aggregate)
    position: Sequence[int] = prop(DenseI64Prop)
    result: TypedOutput = typed_output(Compatible)
    syntax = MemberSyntax(inserts=False)

    @staticmethod
    def at(container: Value, *position: int) -> ExtractValue:
        return ExtractValue(container, position, type_at(container.type, position))

    @verifier(SIGNATURE)
    def _gives_the_member(self) -> None:
        if self.result.type is not _member_type(self):
            raise self.error(
                f"Type mismatch: extracting from '{self.container.type}' should produce "
                f"'{_member_type(self)}' but this op returns '{self.result.type}'"
            )


_A = SameType(Aggregate)


class InsertValue(Op, name="llvm.insertvalue", traits=[Pure]):
    """A struct or an array with one member replaced."""

    container: Value = operand(_A)
    value: Value = operand(Primitive)
    position: Sequence[int] = prop(DenseI64Prop)
    result: Value = output(_A, name="res")
    syntax = MemberSyntax(inserts=True)

    @verifier(SIGNATURE)
    def _value_fits(self) -> None:
        if self.value.type is not _member_type(self):
            raise self.error(
                f"Type mismatch: cannot insert '{self.value.type}' into '{self.container.type}'"
            )


_element = attrgetter("element_type")


class ExtractElement(Op, name="llvm.extractelement", traits=[Pure]):
    """An element of a vector."""

    vector: Value = operand(Vector)
    position: Value = operand(SignlessInteger)
    result: Value = output(
        TypeFrom("vector", _element, "result type matches vector element type", Compatible)
    )
    syntax = "$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)"


_V = SameType(Vector, all_same_message("res", "vector"))


class InsertElement(Op, name="llvm.insertelement", traits=[Pure]):
    """A vector with one element replaced."""

    vector: Value = operand(_V)
    value: Value = operand(
        TypeFrom("vector", _element, "argument type matches vector element type", Primitive)
    )
    position: Value = operand(SignlessInteger)
    result: Value = output(_V)
    syntax = "$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)"


def _shuffled_type(source: Type, mask: Sequence[int]) -> Type:
    assert isinstance(source, VectorType)
    return VectorType((len(mask),), source.element_type, source.scalable)


class _ShuffledType(Directive):
    """Is written as nothing."""

    def parse(self, parser: Parser, state: OpState, known: list[Any]) -> list[Any]:
        if not is_vector(known[0]):
            raise parser.syntax_error("expected an LLVM compatible vector type")
        return [_shuffled_type(*known)]

    def print(self, printer: Printer, arguments: list[Any]) -> None:
        pass


_Shuffled = SameType(Vector, all_same_message("v1", "v2"))


class ShuffleVector(Op, name="llvm.shufflevector", traits=[Pure]):
    """The elements that the mask picks from two vectors laid end to end; -1 picks poison."""

    first: Value = operand(_Shuffled, name="v1")
    second: Value = operand(_Shuffled, name="v2")
    mask: Sequence[int] = prop(DenseI32Prop)
    result: TypedOutput = typed_output(Vector)
    directives = {"ShuffledType": _ShuffledType()}
    syntax = """
        $first `,` $second $mask attr-dict `:` type($first)
        custom<ShuffledType>(ref(type($first)), ref($mask), type($result))
    """

    @staticmethod
    def of(first: Value, second: Value, mask: Sequence[int]) -> ShuffleVector:
        return ShuffleVector(first, second, mask, _shuffled_type(first.type, mask))

    @verifier(SIGNATURE)
    def _scalable_ones_only_splat(self) -> None:
        source = self.first.type
        if isinstance(source, VectorType) and source.scalable[0] and any(self.mask):
            raise self.error("expected a splat operation for scalable vectors")
