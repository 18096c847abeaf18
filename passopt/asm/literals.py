"""Number and elements literals. They come before the type that gives them a meaning."""

from __future__ import annotations

from typing import final

from passopt.asm.attribute_parser import AttributeParser
from passopt.ir.attribute import Type
from passopt.ir.elements import (
    DenseElementsAttr,
    DenseNumbersAttr,
    DenseResourceAttr,
    DenseStringsAttr,
    ElementsAttr,
    Resource,
    SparseElementsAttr,
    require_static_shape,
    scalar_part,
)
from passopt.ir.shaped import RankedTensorType, ShapedType
from passopt.ir.types import (
    SIGNED,
    UNSIGNED,
    ComplexType,
    FloatType,
    IntegerType,
    ScalarType,
    i64,
)
from passopt.support.integers import parse_integer
from passopt.support.limits import MAX_NESTING, TOO_DEEP, Malformed
from passopt.support.strings import hex_bytes, unquote


@final
class Scalar:
    """A number, a boolean or a string, as written."""

    def __init__(self, text: str, negative: bool, offset: int) -> None:
        self.text = text
        self.negative = negative
        self.offset = offset

    def is_float(self) -> bool:
        return "." in self.text and not self.is_string()

    def is_string(self) -> bool:
        return ord(self.text[0]) == ord('"')

    def is_boolean(self) -> bool:
        return ord(self.text[0]) > ord("9")

    def number(self, parser: AttributeParser, type_: ScalarType, what: str) -> int:
        """The value in a type: an integer, or a float's bits. `what` is for a range error."""
        if self.is_string():
            raise parser.error(f"expected a number, but got {self.text}", self.offset)
        if self.is_boolean():
            if type_.width != 1:
                raise parser.error("expected i1 type for 'true' or 'false' values", self.offset)
            return int(self.text == "true")
        if isinstance(type_, FloatType):
            return self._float_bits(parser, type_)
        if self.is_float():
            raise parser.error("expected integer elements, but parsed floating-point", self.offset)
        signedness = type_.signedness if isinstance(type_, IntegerType) else SIGNED
        if self.negative and signedness == UNSIGNED:
            message = "negative integer literal not valid for unsigned integer type"
            raise parser.error(message, self.offset)
        value = parse_integer(self.text)
        value = -value if self.negative else value
        has_sign = value < 0 or signedness == SIGNED
        if value and (~value if value < 0 else value).bit_length() + int(has_sign) > type_.width:
            raise parser.error(f"integer constant out of range for {what}", self.offset)
        return value

    def _float_bits(self, parser: AttributeParser, type_: FloatType) -> int:
        if self.is_float():
            return type_.format.from_decimal(self.negative, self.text)
        if not self.text.startswith("0x"):
            message = "unexpected decimal integer literal for a floating point value"
            raise parser.error(message, self.offset).note(
                "add a trailing dot to make the literal a float"
            )
        if self.negative:
            message = "hexadecimal float literal should not have a leading minus"
            raise parser.error(message, self.offset)
        bits = parse_integer(self.text)
        if bits >> type_.width:
            raise parser.error("hexadecimal float constant out of range for type", self.offset)
        return bits


@final
class Nest:
    """Bracketed elements, flattened. A complex one is two scalars."""

    def __init__(self, scalars: list[Scalar], shape: tuple[int, ...], is_complex: bool) -> None:
        self.scalars = scalars
        self.shape = shape
        self.is_complex = is_complex


class ElementsLiteral:
    """`dense<...>` and the like, waiting for a type."""

    def with_type(self, parser: AttributeParser, type_: Type) -> ElementsAttr:
        if not isinstance(type_, ShapedType):
            if isinstance(self, ResourceLiteral):
                raise Malformed("`dense_resource` expected a shaped type")
            raise Malformed("elements literal must be a shaped type")
        return self.build(parser, type_)

    def build(self, parser: AttributeParser, type_: ShapedType) -> ElementsAttr:
        raise NotImplementedError


@final
class DenseLiteral(ElementsLiteral):
    def __init__(self, content: Scalar | Nest | None) -> None:
        self.nest = Nest([content], (), False) if isinstance(content, Scalar) else content

    def build(self, parser: AttributeParser, type_: ShapedType) -> DenseElementsAttr:
        require_static_shape(type_)
        nest, part = self.nest, scalar_part(type_.element_type)
        if nest is None:
            if type_.element_count:
                raise Malformed(f"parsed zero elements, but type ('{type_}') expected at least 1")
            nest = Nest([], (), False)
        elif nest.shape and nest.shape != type_.shape:
            raise Malformed(
                f"inferred shape of elements literal ({list(nest.shape)}) "
                f"does not match type ({list(type_.shape)})"
            )
        scalars = nest.scalars
        if part is None:
            for scalar in scalars:
                if not scalar.is_string():
                    raise parser.error(f"expected string token, got {scalar.text}", scalar.offset)
            return DenseStringsAttr(type_, tuple([unquote(scalar.text) for scalar in scalars]))
        if not nest.shape and len(scalars) == 1 and scalars[0].is_string():
            raw = hex_bytes(scalars[0].text[1:-1])
            if raw is None:
                message = "expected string containing hex digits starting with `0x`"
                raise parser.error(message, scalars[0].offset)
            return DenseNumbersAttr.from_raw(type_, raw)
        if scalars and nest.is_complex != isinstance(type_.element_type, ComplexType):
            raise Malformed(f"the elements of the literal do not match type ('{type_}')")
        return DenseNumbersAttr.of(type_, [item.number(parser, part, "type") for item in scalars])


@final
class SparseLiteral(ElementsLiteral):
    def __init__(self, indices: DenseLiteral, values: DenseLiteral) -> None:
        self.indices = indices
        self.values = values

    def build(self, parser: AttributeParser, type_: ShapedType) -> ElementsAttr:
        require_static_shape(type_)
        nest = self.indices.nest
        shape = (0, type_.rank) if nest is None else nest.shape or (1, type_.rank)
        indices = self.indices.build(parser, RankedTensorType(shape, i64))
        assert isinstance(indices, DenseNumbersAttr)
        nest = self.values.nest
        shape = nest.shape if nest is not None and nest.shape else shape[:1]
        values = self.values.build(parser, RankedTensorType(shape, type_.element_type))
        return SparseElementsAttr(type_, indices, values)


@final
class ResourceLiteral(ElementsLiteral):
    def __init__(self, resource: Resource) -> None:
        self.resource = resource

    def build(self, parser: AttributeParser, type_: ShapedType) -> ElementsAttr:
        return DenseResourceAttr(type_, self.resource)


# Actions for the rules of `grammars/ir.lark`.


def positive(parser: AttributeParser, text: str) -> Scalar:
    return Scalar(text, False, parser.start)


def negative(parser: AttributeParser, text: str) -> Scalar:
    return Scalar(text, True, parser.child_offset(1))


def complex_literal(parser: AttributeParser, real: Scalar, imaginary: Scalar) -> Nest:
    return Nest([real, imaginary], (), True)


def nested_literal(parser: AttributeParser, items: list[Scalar | Nest] | None) -> Nest:
    scalars: list[Scalar] = []
    first = items[0] if items else None
    inner = first if isinstance(first, Nest) else Nest([], (), False)
    if len(inner.shape) >= MAX_NESTING:
        raise Malformed(TOO_DEEP)
    for item in items or []:
        if isinstance(item, Scalar):
            alike = isinstance(first, Scalar)
            scalars.append(item)
        else:
            alike = item.shape == inner.shape and item.is_complex == inner.is_complex
            scalars += item.scalars
        if not alike:
            raise Malformed("tensor literal is invalid; ranks are not consistent between elements")
    return Nest(scalars, (len(items or []), *inner.shape), inner.is_complex)


def dense_elements(parser: AttributeParser, content: Scalar | Nest | None) -> ElementsLiteral:
    return DenseLiteral(content)


def sparse_elements(
    parser: AttributeParser, indices: Scalar | Nest | None, values: Scalar | Nest | None
) -> ElementsLiteral:
    return SparseLiteral(DenseLiteral(indices), DenseLiteral(values))


def resource_elements(parser: AttributeParser, name: str) -> ElementsLiteral:
    return ResourceLiteral(parser.resources.setdefault(name, Resource(name)))


def elements_attribute(
    parser: AttributeParser, literal: ElementsLiteral, type_: Type
) -> ElementsAttr:
    return literal.with_type(parser, type_)
