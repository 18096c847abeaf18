"""Attributes of the form `<key = value, ...>`, made from one line that lists their keys.

A key is `name:kind`, with `?` after it if it may be left out. A kind is one of `KINDS`, the name of
another attribute of the dialect, or a list of either: `[kind]` bare, or `{kind}` in braces.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from types import new_class
from typing import Any, ClassVar, NamedTuple, Self

from passopt.asm.attribute_parser import AttributeParser
from passopt.define.parametric import DialectAttribute
from passopt.dialects.llvm.attributes import (
    is_a,
    parse_choice,
    parse_dwarf,
    parse_short,
    short_text,
)
from passopt.dialects.llvm.types import parse_unsigned
from passopt.ir.attribute import Attribute, Renderer, Type
from passopt.ir.attributes import DistinctAttr, FloatAttr, IntegerAttr, SymbolRefAttr
from passopt.ir.locations import Location
from passopt.support.strings import keyword_or_quoted, quote


class Kind(NamedTuple):
    """How a value is written. `absent` is the one that stands for a key that is left out."""

    parse: Callable[[AttributeParser], Any]
    text: Callable[[Any, Renderer], str] = lambda value, _: str(value)
    absent: Any = None


def _whole(test: Callable[[Attribute], bool], parse: Any = AttributeParser.attribute) -> Kind:
    def checked(parser: AttributeParser) -> Attribute:
        start = parser.position
        attribute: Attribute = parse(parser)
        if not test(attribute):
            raise parser.error("invalid kind of attribute specified", start)
        return attribute

    return Kind(checked, lambda attribute, out: out.text(attribute))


def _instance(kind: type) -> Kind:
    return _whole(lambda attribute: isinstance(attribute, kind))


def _nested(mnemonic: str) -> Kind:
    whole = _whole(partial(is_a, mnemonic=mnemonic), partial(parse_short, mnemonic=mnemonic))
    return Kind(whole.parse, short_text)


def _family(prefix: str) -> Kind:
    return _whole(lambda attribute: getattr(attribute, "full_name", "").startswith(prefix))


def choice(noun: str, words: str) -> Kind:
    """The first word is the default."""
    choices = words.split()
    return Kind(lambda parser: parse_choice(parser, choices, noun), absent=choices[0])


def flags(noun: str, bits: dict[str, int]) -> Kind:
    """`"First|Second"`. A name for several bits must come before the names of each."""

    def parse(parser: AttributeParser) -> int:
        start = parser.position
        words = parser.string() if parser.at_string() else parser.keyword()
        value = 0
        for word in map(str.strip, words.split("|")):
            if word not in bits:
                problem = f"expected one of [{', '.join(bits)}] for {noun}, got: {words}"
                raise parser.error(problem, start)
            value |= bits[word]
        return value

    def text(value: int, out: Renderer) -> str:
        words = []
        for word, mask in bits.items():
            if mask and value & mask == mask:
                words.append(word)
                value &= ~mask
        return keyword_or_quoted("|".join(words))

    return Kind(parse, text, 0)


def _list(item: Kind, in_braces: bool) -> Kind:
    def parse(parser: AttributeParser) -> tuple[Any, ...]:
        if in_braces:
            return tuple(parser.separated(lambda: item.parse(parser), "{"))
        items = [item.parse(parser)]
        while _more_items(parser):
            items.append(item.parse(parser))
        return tuple(items)

    def text(items: Sequence[Any], out: Renderer) -> str:
        joined = out.concatenate([item.text(each, out) for each in items], ", ")
        return f"{{{joined}}}" if in_braces else joined

    return Kind(parse, text, ())


def _more_items(parser: AttributeParser) -> bool:
    """Passes a comma, unless a key follows it."""
    end = parser.last_end
    if parser.accept(",") and parser.peek_keyword() is None:
        return True
    parser.advance(end)
    return False


def _parse_bool(parser: AttributeParser) -> bool:
    if parser.at_integer():
        return parser.integer() != 0
    return parse_choice(parser, ("false", "true"), "a bool") == "true"


KINDS: dict[str, Kind] = {
    "int": Kind(partial(parse_unsigned, width=64), absent=0),
    "signed": Kind(AttributeParser.integer, absent=0),
    "maybe": Kind(partial(parse_unsigned, width=64)),  # where 0 is not the same as nothing
    "bool": Kind(_parse_bool, lambda value, _: str(value).lower(), False),
    "str": Kind(AttributeParser.string, lambda value, _: quote(value)),
    "any": _instance(Attribute),
    "type": _instance(Type),
    "number": _instance(IntegerAttr),
    "float": _instance(FloatAttr),
    "id": _instance(DistinctAttr),
    "symbol": _instance(SymbolRefAttr),
    "loc": _instance(Location),
    "node": _family("llvm.di_"),
    "tbaa": _family("llvm.tbaa_"),
    "tag": Kind(partial(parse_dwarf, family="TAG", noun="tag")),
    "encoding": Kind(partial(parse_dwarf, family="ATE", noun="encoding")),
    "language": Kind(partial(parse_dwarf, family="LANG", noun="language")),
    "convention": Kind(partial(parse_dwarf, family="CC", noun="calling convention")),
}


def _kind(name: str, kinds: dict[str, Kind]) -> Kind:
    if name[0] in "[{":
        return _list(_kind(name[1:-1], kinds), name[0] == "{")
    return kinds.get(name) or _nested(name)


class Aliased(DialectAttribute):
    """An attribute that is defined at the top of the file, under its own name."""

    def alias(self) -> str | None:
        return self.full_name.removeprefix("llvm.")


class Record(DialectAttribute):
    """Its parameters are its keys, in the order in which they are printed."""

    kinds: ClassVar[dict[str, Kind]]
    required: ClassVar[frozenset[str]]

    @classmethod
    def parse(cls, parser: AttributeParser) -> Self:
        given: dict[str, Any] = {}

        def entry() -> None:
            key = parser.peek_keyword()
            if key is None:
                raise parser.error("expected valid keyword")
            parser.keyword()
            parser.expect("=")
            if key in given or key not in cls.kinds:
                raise parser.error(f"duplicate or unknown struct parameter name: {key}")
            given[key] = cls.kinds[key].parse(parser)

        if cls.required or parser.at("<"):
            parser.separated(entry, "<")
        for key in cls.kinds:
            if key in cls.required and key not in given:
                raise parser.error(f"struct is missing required parameter: {key}")
        return cls(**given)

    def body(self, out: Renderer) -> str:
        entries = [
            f"{key} = {kind.text(value, out)}"
            for (key, kind), value in zip(self.kinds.items(), self.parameters, strict=True)
            if key in self.required or value != kind.absent
        ]
        return f"<{out.concatenate(entries, ', ')}>"


def record(mnemonic: str, keys: str, kinds: dict[str, Kind], *bases: type) -> type:
    specs = dict(key.split(":") for key in keys.split())
    own = {key: _kind(spec.rstrip("?"), kinds) for key, spec in specs.items()}
    optional = {key: own[key].absent for key, spec in specs.items() if spec.endswith("?")}
    namespace = {
        "__match_args__": tuple(own),
        "_defaults": optional,
        "kinds": own,
        "required": frozenset(own.keys() - optional),
    }
    title = mnemonic.title().replace("_", "")
    options = {"name": f"llvm.{mnemonic}"}
    return new_class(title, (*bases, Record), options, lambda body: body.update(namespace))
