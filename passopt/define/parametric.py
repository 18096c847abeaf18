"""A dialect's own types and attributes."""

from __future__ import annotations

import sys
from enum import Enum
from functools import cache
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, ClassVar, Self, dataclass_transform, get_args, get_type_hints

from passopt.asm.attribute_parser import AttributeParser
from passopt.define.mistakes import check_name
from passopt.ir.attribute import Attribute, Renderer, Type
from passopt.ir.opaque import dialect_text
from passopt.ir.types import none
from passopt.support.strings import keyword_or_quoted, quote

if TYPE_CHECKING:
    _Mixin = Attribute
else:
    _Mixin = object  # a class may have only one compiled base


@dataclass_transform(frozen_default=True, eq_default=False)
class _Parametric(_Mixin):
    """Each annotated field is a parameter: an int, a bool, a str, an enum, a type or an attribute,
    or a `tuple[T, ...]` of one of those.

    The default syntax is `<first, [second, third]>`. For another, override `parse` and `body`.
    """

    full_name: ClassVar[str] = ""
    _defaults: ClassVar[dict[str, Any]] = {}

    def __init_subclass__(cls, name: str = "") -> None:
        check_name(name)
        annotations = cls.__annotations__
        own = [field for field, hint in annotations.items() if "ClassVar" not in str(hint)]
        cls.full_name = name
        cls.__match_args__ = tuple(dict.fromkeys([*cls.__match_args__, *own]))  # type: ignore[misc]
        cls._defaults = cls._defaults | {key: vars(cls)[key] for key in own if key in vars(cls)}

    def __new__(cls, *arguments: Any, **keywords: Any) -> Self:
        fields = cls.__match_args__
        if keywords or len(arguments) != len(fields):
            given = cls._defaults | dict(zip(fields, arguments, strict=False)) | keywords
            if len(arguments) > len(fields) or given.keys() != set(fields):
                raise TypeError(f"{cls.__name__} takes the parameters {', '.join(fields)}")
            arguments = tuple(given[field] for field in fields)
        return super().__new__(cls, *arguments)

    @classmethod
    def parse(cls, parser: AttributeParser) -> Self:
        """Read what follows the name."""
        values = []
        for position, field in enumerate(cls.__match_args__):
            parser.expect("," if position else "<")
            values.append(_parse_parameter(parser, parameter_type(cls, field)))
        if values:
            parser.expect(">")
        return cls(*values)

    def body(self, out: Renderer) -> str:
        """The text that follows the name. Nested types and attributes go through `out.text`."""
        texts = [_parameter_text(parameter, out) for parameter in self.parameters]
        return f"<{out.concatenate(texts, ', ')}>" if texts else ""

    def render(self, out: Renderer) -> str:
        dialect, _, mnemonic = self.full_name.partition(".")
        sigil = "!" if isinstance(self, Type) else "#"
        return dialect_text(sigil, dialect, mnemonic + self.body(out))


class DialectType(_Parametric, Type):
    """`class Vec(DialectType, name="demo.vec"): size: int` is `!demo.vec<4>`."""


class DialectAttribute(_Parametric, Attribute):
    """`class Tag(DialectAttribute, name="demo.tag"): text: str` is `#demo.tag<"a">`."""

    @classmethod
    def parse_typed(cls, parser: AttributeParser, type_: Type) -> Self:
        """Override this instead of `parse` for an attribute that is followed by `: type`."""
        if type_ is not none:
            raise parser.error(f"'#{cls.full_name}' takes no type, but got '{type_}'")
        return cls.parse(parser)


def parameter_type(owner: type, field: str) -> Any:
    """The annotation of a field, evaluated if it is a string."""
    return _annotation(owner, field)  # mypy will not pass `cls` to a cached function


@cache
def _annotation(owner: type, field: str) -> Any:
    declarer = next(base for base in owner.__mro__ if field in base.__annotations__)
    alone = SimpleNamespace(__annotations__={field: declarer.__annotations__[field]})
    return get_type_hints(alone, vars(sys.modules[declarer.__module__]), vars(declarer))[field]


def spelling(member: Enum) -> str:
    """An enum's keyword is its name, less the underscore that a Python keyword needs."""
    return str(member.name).rstrip("_")


def parse_member(parser: AttributeParser, kind: type[Enum]) -> Any:
    """A member of an enum, as a keyword or in quotes."""
    start = parser.position
    word = parser.string() if parser.at_string() else parser.keyword()
    member = kind.__members__.get(word, kind.__members__.get(word + "_"))
    if member is None:
        choices = ", ".join(name.rstrip("_") for name in kind.__members__)
        raise parser.syntax_error(f"expected one of [{choices}], but got '{word}'", start)
    return member


def _parse_parameter(parser: AttributeParser, hint: Any) -> Any:
    if hint is bool:
        if parser.accept("true"):
            return True
        parser.expect("false")
        return False
    if hint in (int, str):
        return parser.integer() if hint is int else parser.string()
    if isinstance(hint, type) and issubclass(hint, (Enum, Attribute)):
        return parse_member(parser, hint) if issubclass(hint, Enum) else parser.parse_as(hint)
    if get_args(hint)[1:] == (...,):
        return tuple(parser.separated(lambda: _parse_parameter(parser, get_args(hint)[0]), "["))
    from inspect import formatannotation

    raise TypeError(
        f"a parameter of type {formatannotation(hint)} needs its own `parse` and `body`; "
        "for a float use FloatAttr, and for a list tuple[T, ...]"
    )


def _parameter_text(parameter: object, out: Renderer) -> str:
    if isinstance(parameter, Attribute):
        return out.text(parameter)
    if isinstance(parameter, tuple):
        return f"[{out.concatenate([_parameter_text(each, out) for each in parameter], ', ')}]"
    if isinstance(parameter, Enum):
        return keyword_or_quoted(spelling(parameter))
    return quote(parameter) if isinstance(parameter, str) else str(parameter).lower()
