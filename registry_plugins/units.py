"""A dialect with a type, an attribute and ops in their own syntax: numbers that carry a unit.

%road = units.tag #units.prefix<kilo> %x : !units.quantity<f32 in "m">
%both = units.add %road, %road : !units.quantity<f32 in "m">
"""

from enum import Enum
from typing import Self

from passopt import api


class Scale(Enum):
    milli, one, kilo = range(3)


class Prefix(api.DialectAttribute, name="units.prefix"):
    """What to multiply a number by. It has the default syntax."""

    scale: Scale


class Quantity(api.DialectType, name="units.quantity"):
    """A number of some unit. It has a syntax of its own."""

    number: api.Type
    unit: str

    @classmethod
    def parse(cls, parser: api.AttributeParser) -> Self:
        parser.expect("<")
        number = parser.parse_as(api.FloatType)
        parser.expect("in")
        unit = parser.string()
        parser.expect(">")
        return cls(number, unit)

    def body(self, out: api.Renderer) -> str:
        return f"<{out.text(self.number)} in {api.StringAttr(self.unit)}>"


AnyQuantity = api.instance_of(Quantity, "a quantity")
T = api.SameType(AnyQuantity)


class Tag(api.Op, name="units.tag", traits=[api.Pure]):
    """Gives a number a unit."""

    number: api.Value = api.operand(
        api.TypeFrom("result", lambda type_: type_.number, "the number's type is the quantity's")
    )
    prefix: Prefix = api.prop(api.attribute_of(Prefix, "a prefix"))
    result: api.Value = api.typed_output(AnyQuantity)
    syntax = "qualified($prefix) $number attr-dict `:` qualified(type($result))"


class Add(api.Op, name="units.add", traits=[api.Pure, api.Commutative]):
    """The sum of two quantities of one unit."""

    lhs: api.Value = api.operand(T)
    rhs: api.Value = api.operand(T)
    result: api.Value = api.output(T)
    syntax = "$lhs `,` $rhs attr-dict `:` qualified(type($lhs))"


PLUGIN = api.Plugin(Prefix, Quantity, Tag, Add, api_version=1)
