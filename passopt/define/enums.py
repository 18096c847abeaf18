"""Properties and attributes whose values are Python enums."""

from __future__ import annotations

from enum import Enum, Flag
from functools import reduce
from operator import or_
from typing import Any, ClassVar, Self

from passopt.asm.attribute_parser import AttributeParser
from passopt.define.parametric import DialectAttribute, parameter_type, parse_member, spelling
from passopt.ir.attribute import Renderer
from passopt.ir.attributes import IntegerAttr
from passopt.ir.constraint import AttrConstraint, BareSyntax
from passopt.ir.types import IntegerType, i64


def _at_member(kind: type[Enum], parser: AttributeParser) -> bool:
    word = parser.peek_keyword() or ""
    return parser.at_string() or word in kind.__members__ or word + "_" in kind.__members__


def integer_enum(kind: type[Enum], type_: IntegerType = i64, summary: str = "") -> AttrConstraint:
    """An enum that is stored as an integer, and written as a keyword."""
    attributes = {member: IntegerAttr(member.value, type_) for member in kind}
    members = {attribute: member for member, attribute in attributes.items()}
    words = {attribute: spelling(member) for attribute, member in members.items()}
    by_word = {word: attribute for attribute, word in words.items()}
    cases = ", ".join(str(member.value) for member in kind)

    def parse(parser: AttributeParser) -> IntegerAttr:
        word = parser.peek_keyword()
        if word in by_word:
            return by_word[parser.keyword()]
        return attributes[parse_member(parser, kind)]

    return AttrConstraint(
        summary or f"allowed {type_.width}-bit signless integer cases: {cases}",
        members.__contains__,
        decode=members.__getitem__,
        encode=attributes.__getitem__,
        syntax=BareSyntax(lambda parser: _at_member(kind, parser), parse, lambda a, _: words[a]),
    )


def dialect_attribute(
    kind: type[DialectAttribute], summary: str = "", unwrap: bool = False
) -> AttrConstraint:
    """An attribute of one class, which a custom form writes without its `#dialect.name`.

    With `unwrap`, the Python value is the attribute's one parameter.
    """

    def parse(parser: AttributeParser) -> Any:
        return parser.attribute() if parser.at("#") else kind.parse(parser)

    syntax = BareSyntax(
        lambda parser: parser.at("<") or parser.at("#"),
        parse,
        lambda attribute, out: attribute.body(out),
    )
    summary = summary or f"#{kind.full_name}"
    constraint = AttrConstraint(summary, lambda given: isinstance(given, kind), syntax=syntax)
    if unwrap:
        constraint.decode, constraint.encode = lambda attribute: attribute.parameters[0], kind
    return constraint


class FlagsAttribute(DialectAttribute):
    """A set of flags, `<first, second>`. A subclass annotates `value` with its `Flag` class."""

    value: Flag
    separator: ClassVar[str] = ", "

    @classmethod
    def parse(cls, parser: AttributeParser) -> Self:
        kind = parameter_type(cls, "value")
        parser.expect("<")
        members = parser.separated(lambda: parse_member(parser, kind))
        parser.expect(">")
        return cls(reduce(or_, members))

    def body(self, out: Renderer) -> str:
        # A member that names the whole set, such as `none` or `fast`, stands for it.
        is_named = self.value.name in type(self.value).__members__
        return f"<{self.separator.join(map(spelling, [self.value] if is_named else self.value))}>"
