"""The ops and the attribute of the index dialect."""

from collections.abc import Sequence
from enum import Enum
from operator import attrgetter
from typing import Self

from passopt.asm.attribute_parser import AttributeParser
from passopt.define.fields import TypedOutput, operand, output, prop, typed_output
from passopt.define.interfaces import CastLike
from passopt.define.op import Op
from passopt.define.parametric import DialectAttribute, parse_member
from passopt.define.property_kinds import BoolProp, IndexProp
from passopt.define.traits import Commutative, ConstantLike, NoMemoryEffect, Pure
from passopt.define.type_constraints import I1, AnyInteger, Index
from passopt.ir.attribute import Renderer, Type
from passopt.ir.constraint import AttrConstraint, BareSyntax
from passopt.ir.core import Value
from passopt.ir.types import index


class Binary(Op):
    lhs: Value = operand(Index)
    rhs: Value = operand(Index)
    result: Value = output(Index)
    syntax = "$lhs `,` $rhs attr-dict"


class Division(Binary, traits=[NoMemoryEffect]):
    """Undefined for a divisor of zero, so it is not speculatable."""


class Add(Binary, name="index.add", traits=[Pure, Commutative]):
    """The sum."""


class Sub(Binary, name="index.sub", traits=[Pure]):
    """The difference."""


class Mul(Binary, name="index.mul", traits=[Pure, Commutative]):
    """The product."""


class DivS(Division, name="index.divs"):
    """The signed quotient, rounded towards zero."""


class DivU(Division, name="index.divu"):
    """The unsigned quotient, rounded down."""


class CeilDivS(Division, name="index.ceildivs"):
    """The signed quotient, rounded up."""


class CeilDivU(Division, name="index.ceildivu"):
    """The unsigned quotient, rounded up."""


class FloorDivS(Division, name="index.floordivs"):
    """The signed quotient, rounded down."""


class RemS(Division, name="index.rems"):
    """The remainder of signed division."""


class RemU(Division, name="index.remu"):
    """The remainder of unsigned division."""


class MaxS(Binary, name="index.maxs", traits=[Pure, Commutative]):
    """The signed maximum."""


class MaxU(Binary, name="index.maxu", traits=[Pure, Commutative]):
    """The unsigned maximum."""


class MinS(Binary, name="index.mins", traits=[Pure, Commutative]):
    """The signed minimum."""


class MinU(Binary, name="index.minu", traits=[Pure, Commutative]):
    """The unsigned minimum."""


class Shl(Binary, name="index.shl", traits=[Pure]):
    """A shift to the left."""


class ShrS(Binary, name="index.shrs", traits=[Pure]):
    """A shift to the right that keeps the sign."""


class ShrU(Binary, name="index.shru", traits=[Pure]):
    """A shift to the right that fills with zeros."""


class And(Binary, name="index.and", traits=[Pure, Commutative]):
    """Bitwise and."""


class Or(Binary, name="index.or", traits=[Pure, Commutative]):
    """Bitwise or."""


class XOr(Binary, name="index.xor", traits=[Pure, Commutative]):
    """Bitwise exclusive or."""


class Cast(CastLike, traits=[Pure]):
    input: Value = operand(AnyInteger | Index)
    result: TypedOutput = typed_output(AnyInteger | Index)
    syntax = "$input attr-dict `:` type($input) `to` type($result)"

    @staticmethod
    def can_cast(source: Type, target: Type) -> bool:
        return (source is index) != (target is index)


class CastS(Cast, name="index.casts"):
    """Between an index and an integer, extending the sign."""


class CastU(Cast, name="index.castu"):
    """Between an index and an integer, extending with zeros."""


class Predicate(Enum):
    eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge = range(10)


class PredicateAttr(DialectAttribute, name="index.cmp_predicate"):
    """`#index<cmp_predicate eq>`"""

    value: Predicate

    @classmethod
    def parse(cls, parser: AttributeParser) -> Self:
        return cls(parse_member(parser, Predicate))

    def body(self, out: Renderer) -> str:
        return f" {self.value.name}"


_PredicateProp = AttrConstraint(
    "index comparison predicate kind",
    lambda attribute: isinstance(attribute, PredicateAttr),
    decode=attrgetter("value"),
    encode=PredicateAttr,
    syntax=BareSyntax(lambda _: True, PredicateAttr.parse, PredicateAttr.body),
)


class Cmp(Op, name="index.cmp", traits=[Pure]):
    """Compares two indices."""

    predicate: Predicate = prop(_PredicateProp, name="pred")
    lhs: Value = operand(Index)
    rhs: Value = operand(Index)
    result: Value = output(I1)
    syntax = "`` $predicate `(` $lhs `,` $rhs `)` attr-dict"


class SizeOf(Op, name="index.sizeof", traits=[Pure]):
    """The width of the index type on the target, in bits."""

    result: Value = output(Index)
    syntax = "attr-dict"


class Constant(Op, name="index.constant", traits=[ConstantLike, Pure]):
    """An index constant."""

    value: int = prop(IndexProp)
    result: Value = output(Index)
    syntax = "attr-dict $value"

    def result_names(self) -> Sequence[str]:
        return (f"idx{self.value}",)


class BoolConstant(Op, name="index.bool.constant", traits=[ConstantLike, Pure]):
    """The result of a comparison that is known."""

    value: bool = prop(BoolProp)
    result: Value = output(I1)
    syntax = "attr-dict $value"

    def result_names(self) -> Sequence[str]:
        return ("true" if self.value else "false",)
