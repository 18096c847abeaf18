"""Actions for the rules of `grammars/ir.lark` that make attributes and locations."""

from __future__ import annotations

import sys

from passopt.asm.attribute_parser import AttributeParser
from passopt.asm.literals import Scalar
from passopt.asm.parser import LocationAlias
from passopt.ir import attributes, locations
from passopt.ir.attribute import Attribute, Type
from passopt.ir.locations import Location
from passopt.ir.types import FloatType, IndexType, ScalarType, f64, i1, i64, none
from passopt.support.integers import parse_integer, to_signed
from passopt.support.limits import Malformed
from passopt.support.strings import unquote


def string_value(parser: AttributeParser, literal: str) -> str:
    return unquote(literal)


def number_attribute(parser: AttributeParser, literal: Scalar, type_: Type | None) -> Attribute:
    if type_ is None:
        type_ = f64 if literal.is_float() else i64
    if isinstance(type_, FloatType):
        return attributes.FloatAttr(literal.number(parser, type_, "attribute"), type_)
    if literal.is_float():
        raise Malformed("floating point value not valid for specified type")
    if not isinstance(type_, ScalarType):
        raise Malformed("integer literal not valid for specified type")
    return attributes.IntegerAttr(literal.number(parser, type_, "attribute"), type_)


def boolean_attribute(parser: AttributeParser, word: str) -> Attribute:
    return attributes.TRUE if word == "true" else attributes.FALSE


def string_attribute(parser: AttributeParser, literal: str, type_: Type | None) -> Attribute:
    return attributes.StringAttr(unquote(literal), type_ or none)


def unit_attribute(parser: AttributeParser) -> Attribute:
    return attributes.UNIT


def array_attribute(parser: AttributeParser, elements: list[Attribute] | None) -> Attribute:
    return attributes.ArrayAttr(tuple(elements or []))


def dense_array_attribute(
    parser: AttributeParser, element: Type, literals: list[Scalar] | None
) -> Attribute:
    at_type = parser.child_offset(2)
    if not isinstance(element, ScalarType) or isinstance(element, IndexType):
        raise parser.error(f"expected integer or float type, got: '{element}'", at_type)
    if element.width % 8 and element is not i1:
        raise parser.error("element type bitwidth must be a multiple of 8", at_type)
    for literal in literals or []:
        if element is i1 and not literal.is_boolean():
            raise parser.error("expected 'true' or 'false' values for i1 type", literal.offset)
    numbers = [literal.number(parser, element, "type") for literal in literals or []]
    values = tuple([attributes.normalize(number, element) for number in numbers])
    return attributes.DenseArrayAttr(element, values)


def dynamic_size(parser: AttributeParser) -> int:
    return attributes.DYNAMIC


def static_size(parser: AttributeParser, literal: Scalar) -> int:
    size = -1 if literal.is_float() else parse_integer(literal.text)
    if size < 0 or to_signed(size, 64) != size:
        raise Malformed("expected a 64-bit signed integer or '?'")
    return -size if literal.negative else size


def strided_layout(
    parser: AttributeParser, strides: list[int] | None, offset: int | None
) -> Attribute:
    return attributes.StridedLayout(tuple(strides or []), offset or 0)


def distinct_attribute(
    parser: AttributeParser, digits: str, referenced: Attribute | None
) -> Attribute:
    referenced = referenced or attributes.UNIT
    number = parse_integer(digits)
    found = parser.distinct.get(number)
    if found is None:
        found = parser.distinct[number] = attributes.DistinctAttr(referenced)
    if found.referenced is not referenced:
        raise Malformed(
            f"referenced attribute does not match previous definition: {found.referenced}"
        )
    return found


def symbol_name(parser: AttributeParser, token: str) -> str:
    return unquote(token[1:]) if token.startswith('@"') else token[1:]


def symbol_reference(parser: AttributeParser, path: list[str]) -> Attribute:
    return attributes.SymbolRefAttr(path[0], tuple(path[1:]))


def alias(parser: AttributeParser, name: str) -> Attribute:
    found = parser.aliases.get(name)
    if found is None:
        raise Malformed(f"undefined symbol alias id '{name[1:]}'")
    return found


def dictionary_entry(
    parser: AttributeParser, name: str, value: Attribute | None
) -> tuple[str, Attribute, int]:
    if not name:
        raise Malformed("expected valid attribute name")
    return name, value or attributes.UNIT, parser.start


def dictionary(
    parser: AttributeParser, entries: list[tuple[str, Attribute, int]] | None
) -> Attribute:
    by_name: dict[str, Attribute] = {}
    for name, value, offset in entries or []:
        if name in by_name:
            raise parser.error(f"duplicate key '{name}' in dictionary attribute", offset)
        by_name[name] = value
    return attributes.DictionaryAttr.of(by_name)


def unknown_location(parser: AttributeParser) -> Location:
    return locations.UNKNOWN_LOCATION


def name_location(parser: AttributeParser, name: str, child: Location | None) -> Location:
    return locations.NameLoc(unquote(name), child or locations.UNKNOWN_LOCATION)


def _coordinate(digits: str | None) -> int:
    value = parse_integer(digits or "0")
    if value >> 32:
        raise Malformed("expected a line or column number that fits 32 bits in FileLineColRange")
    return value


def file_location(
    parser: AttributeParser,
    file: str,
    line: str,
    column: str | None,
    end_line: str | None,
    end_column: str | None,
) -> Location:
    end: tuple[int, ...] = ()
    if end_column is not None:
        end = (_coordinate(end_line or line), _coordinate(end_column))
    return locations.FileLoc(sys.intern(unquote(file)), _coordinate(line), _coordinate(column), end)


def call_site_location(parser: AttributeParser, callee: Location, caller: Location) -> Location:
    return locations.CallSiteLoc(callee, caller)


def fused_location(
    parser: AttributeParser, metadata: Attribute | None, parts: list[Location] | None
) -> Location:
    return locations.fuse(parts or [], metadata)


def location_alias(parser: AttributeParser, name: str) -> Location:
    found = alias(parser, name)
    if not isinstance(found, Location):
        raise Malformed(f"expected location attribute, but got{found}")
    return found


def deferred_location(parser: AttributeParser, name: str) -> LocationAlias:
    return LocationAlias(name, parser.child_offset(2))
