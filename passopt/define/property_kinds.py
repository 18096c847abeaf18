"""The standard kinds of property, each with the Python value that it is read and written as."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import Any

from passopt.asm.attribute_parser import AttributeParser
from passopt.define.type_constraints import AnyFunction
from passopt.ir import types
from passopt.ir.affine_maps import AffineMap, IntegerSet
from passopt.ir.attribute import Attribute, Type
from passopt.ir.attributes import (
    FALSE,
    TRUE,
    UNIT,
    ArrayAttr,
    DenseArrayAttr,
    DictionaryAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    TypedAttr,
    normalize,
    scalar_text,
)
from passopt.ir.constraint import AttrConstraint, BareSyntax, TypeConstraint
from passopt.ir.types import ScalarType
from passopt.support.strings import keyword_or_quoted, quote

_value = attrgetter("value")


def _is_a(kind: type) -> Callable[[Any], bool]:
    return partial(type.__instancecheck__, kind)  # `isinstance`, with no Python frame


def attribute_of(kind: type[Attribute], summary: str = "") -> AttrConstraint:
    """Any attribute of a class. The Python value is the attribute itself."""
    return AttrConstraint(summary or kind.__name__, _is_a(kind))


def type_of(constraint: TypeConstraint, summary: str) -> AttrConstraint:
    """A type that meets a constraint."""
    return AttrConstraint(summary, _is_a(Type), constraint.accepts)


def integer_of(type_: ScalarType, summary: str) -> AttrConstraint:
    """An `int`, written without its type."""

    def parse(parser: AttributeParser) -> Attribute:
        return IntegerAttr(parser.parse("number").number(parser, type_, "attribute"), type_)

    return AttrConstraint(
        summary,
        _is_a(IntegerAttr),
        lambda attribute: attribute.type is type_,
        _value,
        lambda value: IntegerAttr(value, type_),
        BareSyntax(AttributeParser.at_integer, parse, lambda a, _: scalar_text(a.value, type_)),
    )


def dense_array_of(element: ScalarType) -> AttrConstraint:
    """A `tuple[int, ...]`, written `[1, 2]`."""

    def encode(values: Any) -> Attribute:
        return DenseArrayAttr(element, tuple(normalize(value, element) for value in values))

    def parse(parser: AttributeParser) -> Attribute:
        literals = parser.separated(lambda: parser.parse("number"), "[")
        return encode(literal.number(parser, element, "type") for literal in literals)

    return AttrConstraint(
        f"{element} dense array attribute",
        lambda attribute: (
            isinstance(attribute, DenseArrayAttr) and attribute.element_type is element
        ),
        None,
        attrgetter("values"),
        encode,
        BareSyntax(lambda parser: parser.at("["), parse, lambda a, _: f"[{a.values_text()}]"),
    )


def array_of(member: AttrConstraint, summary: str) -> AttrConstraint:
    """A tuple of the values of `member`."""
    return AttrConstraint(
        summary,
        _is_a(ArrayAttr),
        lambda array: all(map(member.accepts, array.elements)),
        lambda array: tuple(map(member.decode, array.elements)),
        lambda values: ArrayAttr(tuple(map(member.encode, values))),
    )


def _string(syntax: BareSyntax) -> AttrConstraint:
    return AttrConstraint("string attribute", _is_a(StringAttr), None, _value, StringAttr, syntax)


def _at_symbol(parser: AttributeParser) -> bool:
    return parser.at("@")


AnyAttr = attribute_of(Attribute, "any attribute")
AnyTypedAttr = attribute_of(TypedAttr, "TypedAttr instance")
AffineMapProp = attribute_of(AffineMap, "AffineMap attribute")
IntegerSetProp = attribute_of(IntegerSet, "IntegerSet attribute")
DictionaryProp = attribute_of(DictionaryAttr, "dictionary of named attribute values")
FunctionTypeProp = type_of(AnyFunction, "type attribute of function type")
SymbolRefProp = attribute_of(SymbolRefAttr, "symbol reference attribute")

# Present or absent, as a `bool`. Declare it with `default=False`.
UnitProp = AttrConstraint(
    "unit attribute",
    lambda attribute: attribute is UNIT,
    decode=lambda _: True,
    encode=lambda value: UNIT if value else None,
)
BoolProp = AttrConstraint(
    "bool attribute",
    lambda attribute: attribute is TRUE or attribute is FALSE,
    decode=lambda attribute: attribute is TRUE,
    encode=lambda value: TRUE if value else FALSE,
)
I32Prop = integer_of(types.i32, "32-bit signless integer attribute")
I64Prop = integer_of(types.i64, "64-bit signless integer attribute")
IndexProp = integer_of(types.index, "index attribute")
DenseI32Prop = dense_array_of(types.i32)
DenseI64Prop = dense_array_of(types.i64)
I64ArrayProp = array_of(I64Prop, "64-bit integer array attribute")
DictionaryArrayProp = array_of(DictionaryProp, "Array of dictionary attributes")

StringProp = _string(
    BareSyntax(
        AttributeParser.at_string,
        lambda parser: StringAttr(parser.string()),
        lambda attribute, _: quote(attribute.value),
    )
)
# The name that a symbol defines: a string, written `@name`.
SymbolNameProp = _string(
    BareSyntax(
        _at_symbol,
        lambda parser: StringAttr(parser.symbol_name()),
        lambda attribute, _: "@" + keyword_or_quoted(attribute.value),
    )
)
# A reference to a symbol in the nearest table, as its name.
FlatSymbolRefProp = AttrConstraint(
    "flat symbol reference attribute",
    lambda attribute: isinstance(attribute, SymbolRefAttr) and not attribute.nested,
    decode=attrgetter("root"),
    encode=SymbolRefAttr,
    syntax=BareSyntax(
        _at_symbol,
        lambda parser: SymbolRefAttr(parser.symbol_name()),
        lambda attribute, out: out.text(attribute),
    ),
)
