"""The rules of the intrinsics in `intrinsics.py` that their fields cannot state."""

from collections.abc import Callable, Mapping
from typing import Any

from passopt.asm.attribute_parser import AttributeParser
from passopt.define.op import Op
from passopt.define.trait import Trait
from passopt.define.type_constraints import exactly
from passopt.dialects.llvm.types import StructType, TokenType
from passopt.ir.attribute import Attribute
from passopt.ir.attributes import FloatAttr
from passopt.ir.constraint import AttrConstraint, BareSyntax
from passopt.ir.core import Region, Value
from passopt.ir.definition import SIGNATURE, Check
from passopt.ir.shaped import VectorType
from passopt.ir.types import ScalarType, f64

_MAX_VECTOR_BITS = 1 << 17


class TiedToItsFunction(Op):
    def can_inline(self, into: Region, values: Mapping[Value, Value]) -> bool:
        return False


def _rule(name: str, check: Callable[[Any], None]) -> Trait:
    return Trait(name, Check(check, SIGNATURE))


def _all_types_are_one(op: Any) -> None:
    if any(value.type is not op.result.type for value in op.operands):
        raise op.error("requires the same type for all operands and results")


def _gives_pair(op: Any) -> None:
    type_ = op.result.type
    if not isinstance(type_, StructType) or type_.elements != (op.x.type, op.x.type):
        raise op.error(
            "expected result type to be an homogeneous struct with two elements matching the "
            f"operand type, but got '{type_}'"
        )


def _check_part(op: Any, whole: VectorType, part: VectorType, verb: str) -> None:
    for vector in (whole, part):
        width = vector.element_type.width if isinstance(vector.element_type, ScalarType) else 64
        if vector.shape[0] * width > _MAX_VECTOR_BITS:
            raise op.error("failed to verify that vectors are not bigger than 2^17 bits.")
    if part.scalable[0] and not whole.scalable[0]:
        raise op.error(f"failed to verify that it is not {verb} fixed-length vectors.")


def _doubles(op: Any) -> None:
    type_, half = op.result.type, op.x.type
    if not isinstance(type_, VectorType) or (type_.shape, type_.scalable) != (
        (2 * half.shape[0],),
        half.scalable,
    ):
        raise op.error("failed to verify that result has twice as many elements as 'vec1'")


def _check_lanes(op: Any, vector: VectorType, position: int) -> None:
    expected = vector.with_element_type(op.pointer.type.element_type)
    if op.pointer.type is not expected:
        raise op.error(f"expected operand #{position} type to be '{expected}'")


def _parse_probability(parser: AttributeParser) -> Attribute:
    return FloatAttr(parser.parse("number").number(parser, f64, "attribute"), f64)


SameTypes = _rule("SameOperandsAndResultType", _all_types_are_one)
GivesPair = _rule("GivesPair", _gives_pair)
Doubles = _rule("Doubles", _doubles)
Extracts = _rule(
    "Extracts", lambda op: _check_part(op, op.x.type, op.result.type, "extracting scalable from")
)
Inserts = _rule(
    "Inserts", lambda op: _check_part(op, op.x.type, op.part.type, "inserting scalable into")
)
Gathers = _rule("Gathers", lambda op: _check_lanes(op, op.result.type, 1))
Scatters = _rule("Scatters", lambda op: _check_lanes(op, op.x.type, 2))

TheToken = exactly(TokenType(), "LLVM token type")
ProbabilityProp = AttrConstraint(
    "64-bit float attribute",
    lambda attribute: isinstance(attribute, FloatAttr),
    lambda attribute: attribute.type is f64,
    syntax=BareSyntax(
        AttributeParser.at_integer, _parse_probability, lambda a, _: a.format.text(a.bits)
    ),
)
