"""The attributes of the complex dialect."""

from __future__ import annotations

from typing import Self

from passopt.asm.attribute_parser import AttributeParser
from passopt.define.parametric import DialectAttribute
from passopt.ir.attribute import Renderer, Type
from passopt.ir.attributes import FloatAttr
from passopt.ir.types import ComplexType, FloatType, f64


class NumberAttr(DialectAttribute, name="complex.number"):
    """`#complex.number<:f32 1.0, 2.0>`"""

    real: FloatAttr
    imaginary: FloatAttr

    @classmethod
    def parse_typed(cls, parser: AttributeParser, type_: Type) -> Self:
        """A type that follows is not needed, since the body names the type of the parts."""
        parser.expect("<")
        parser.expect(":")
        start = parser.position
        element = parser.type()
        if not isinstance(element, FloatType):
            message = "element type of the complex attribute must be float like type."
            raise parser.error(message, start)
        real = _parse_part(parser, element)
        parser.expect(",")
        imaginary = _parse_part(parser, element)
        parser.expect(">")
        return cls(real, imaginary)

    def body(self, out: Renderer) -> str:
        parts = ", ".join(part.format.text(part.bits) for part in (self.real, self.imaginary))
        return f"<:{out.text(self.real.type)} {parts}>"

    def render(self, out: Renderer) -> str:
        return f"{super().render(out)} : {out.text(ComplexType(self.real.type))}"


def _parse_part(parser: AttributeParser, element: FloatType) -> FloatAttr:
    """A part is read as a double, unless it is the bits of a narrower float as they are printed."""
    literal = parser.parse("number")
    is_own_bits = literal.text.startswith("0x") and len(literal.text) <= 2 + element.width // 4
    if is_own_bits:
        return FloatAttr(literal.number(parser, element, "type"), element)
    return FloatAttr.of(FloatAttr(literal.number(parser, f64, "type"), f64).value, element)
