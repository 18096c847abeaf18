"""The builtin attributes, apart from elements, affine maps and locations."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, final

from passopt.ir.attribute import Attribute, Renderer, Type
from passopt.ir.types import (
    FloatType,
    ScalarType,
    f64,
    i1,
    i64,
    is_unsigned_integer,
    none,
)
from passopt.support.floats import FloatFormat
from passopt.support.integers import INT64_MIN, integer_text, to_signed, to_unsigned
from passopt.support.limits import Malformed
from passopt.support.strings import keyword_or_quoted, quote

# A size, stride or offset that is not known until run time. It is written `?`.
DYNAMIC: Final = INT64_MIN


def size_text(size: int) -> str:
    return "?" if size == DYNAMIC else str(size)


def normalize(number: int, type_: ScalarType) -> int:
    """How a scalar is stored: unsigned for floats' bits and unsigned types, else signed."""
    if isinstance(type_, FloatType) or is_unsigned_integer(type_):
        return to_unsigned(number, type_.width)
    return to_signed(number, type_.width)


def scalar_text(number: int, type_: ScalarType) -> str:
    """The literal for a normalized scalar."""
    if isinstance(type_, FloatType):
        return type_.format.text(number)
    if type_ is i1:
        return "true" if number else "false"
    return integer_text(number)


def with_type(text: str, type_: Type, out: Renderer) -> str:
    return text if type_ is none else f"{text} : {out.text(type_)}"


class TypedAttr(Attribute):
    """An attribute that can be the value of a constant."""

    type: Type


@final
class UnitAttr(Attribute):
    def render(self, out: Renderer) -> str:
        return "unit"


@final
class IntegerAttr(TypedAttr):
    """The value wraps to its type, and is signed unless the type is unsigned: `true` is -1."""

    __match_args__ = ("value", "type")
    value: int

    def __new__(cls, value: int, type: ScalarType = i64) -> IntegerAttr:
        if isinstance(type, FloatType):
            raise Malformed(f"an integer attribute cannot have type '{type}'")
        return super().__new__(cls, normalize(value, type), type)

    def render(self, out: Renderer) -> str:
        if self.type is i1:
            return scalar_text(self.value, i1)
        return f"{integer_text(self.value)} : {out.text(self.type)}"

    def render_in_array(self, out: Renderer) -> str:
        return str(self.value) if self.type is i64 else out.text(self)


@final
class FloatAttr(TypedAttr):
    """Holds the exact bit pattern. `FloatAttr.of` makes one from a Python float."""

    __match_args__ = ("bits", "type")
    bits: int
    format: FloatFormat

    def __new__(cls, bits: int, type: FloatType) -> FloatAttr:
        return super().__new__(cls, bits, type)

    def initialize(self) -> None:
        assert isinstance(self.type, FloatType)
        self.format = self.type.format

    @staticmethod
    def of(value: float, type: FloatType = f64) -> FloatAttr:
        return FloatAttr(type.format.from_float(value), type)

    @property
    def value(self) -> float:
        return self.format.to_float(self.bits)

    def render(self, out: Renderer) -> str:
        return f"{self.format.text(self.bits)} : {out.text(self.type)}"

    def render_in_array(self, out: Renderer) -> str:
        text = out.text(self)
        # Without its type, a hexadecimal float would read back as an integer.
        return text if text.startswith("0x") else text.removesuffix(" : f64")


@final
class StringAttr(TypedAttr):
    """`"text"`"""

    __match_args__ = ("value", "type")
    value: str

    def __new__(cls, value: str, type: Type = none) -> StringAttr:
        return super().__new__(cls, value, type)

    def render(self, out: Renderer) -> str:
        return with_type(quote(self.value), self.type, out)


@final
class ArrayAttr(Attribute):
    """`[1, "two", i3]`"""

    __match_args__ = ("elements",)
    elements: tuple[Attribute, ...]

    def __new__(cls, elements: Sequence[Attribute]) -> ArrayAttr:
        return super().__new__(cls, tuple(elements))

    def render(self, out: Renderer) -> str:
        texts = [element.render_in_array(out) for element in self.elements]
        return f"[{out.concatenate(texts, ', ')}]"


@final
class DenseArrayAttr(Attribute):
    """`array<i32: 1, 2>`. Floats are held as their bits."""

    __match_args__ = ("element_type", "values")
    element_type: ScalarType
    values: tuple[int, ...]

    def __new__(cls, element_type: ScalarType, values: tuple[int, ...]) -> DenseArrayAttr:
        return super().__new__(cls, element_type, values)

    def values_text(self) -> str:
        return ", ".join([scalar_text(value, self.element_type) for value in self.values])

    def render(self, out: Renderer) -> str:
        type_ = out.text(self.element_type)
        return f"array<{type_}: {self.values_text()}>" if self.values else f"array<{type_}>"


@final
class DictionaryAttr(Attribute):
    """Attributes by name, in sorted order. `DictionaryAttr.of` makes one from a dict."""

    __match_args__ = ("names", "values")
    names: tuple[str, ...]
    values: tuple[Attribute, ...]

    def __new__(cls, names: tuple[str, ...], values: tuple[Attribute, ...]) -> DictionaryAttr:
        return super().__new__(cls, names, values)

    @staticmethod
    def of(entries: dict[str, Attribute]) -> DictionaryAttr:
        names = sorted(entries)
        return DictionaryAttr(tuple(names), tuple([entries[name] for name in names]))

    def get(self, name: str) -> Attribute | None:
        for position in range(len(self.names)):
            if self.names[position] == name:
                return self.values[position]
        return None

    def with_entry(self, name: str, value: Attribute | None) -> DictionaryAttr:
        """This dictionary with an entry set, or removed for None."""
        entries = self.to_dict()
        if value is None:
            entries.pop(name, None)
        else:
            entries[name] = value
        return DictionaryAttr.of(entries)

    def to_dict(self) -> dict[str, Attribute]:
        return {name: self.values[position] for position, name in enumerate(self.names)}

    def render(self, out: Renderer) -> str:
        entries: list[str] = []
        for position, name in enumerate(self.names):
            key, value = keyword_or_quoted(name), self.values[position]
            entries.append(key if value is UNIT else f"{key} = {out.text(value)}")
        return "{" + out.concatenate(entries, ", ") + "}"


@final
class SymbolRefAttr(Attribute):
    """`@root`, or `@root::@nested::@leaf`."""

    __match_args__ = ("root", "nested")
    root: str
    nested: tuple[str, ...]

    def __new__(cls, root: str, nested: tuple[str, ...] = ()) -> SymbolRefAttr:
        return super().__new__(cls, root, nested)

    def initialize(self) -> None:
        self.refers_to_symbols = True

    def render(self, out: Renderer) -> str:
        return "::".join(["@" + keyword_or_quoted(name) for name in (self.root, *self.nested)])


@final
class StridedLayout(Attribute):
    """`strided<[8, 1], offset: ?>`"""

    __match_args__ = ("strides", "offset")
    strides: tuple[int, ...]
    offset: int

    def __new__(cls, strides: tuple[int, ...], offset: int = 0) -> StridedLayout:
        return super().__new__(cls, strides, offset)

    def render(self, out: Renderer) -> str:
        strides = ", ".join([size_text(stride) for stride in self.strides])
        offset = f", offset: {size_text(self.offset)}" if self.offset else ""
        return f"strided<[{strides}]{offset}>"


@final
class DistinctAttr(Attribute):
    """Equal only to itself. `identity` is any object that no other distinct attribute holds."""

    __match_args__ = ("referenced", "identity")
    referenced: Attribute
    identity: object

    def __new__(cls, referenced: Attribute, identity: object = None) -> DistinctAttr:
        return super().__new__(cls, referenced, object() if identity is None else identity)

    def render(self, out: Renderer) -> str:
        number = out.distinct_number(self)
        return f"distinct[{number}]<{'' if self.referenced is UNIT else out.text(self.referenced)}>"

    def alias(self) -> str | None:
        return None if self.referenced is UNIT else "distinct"


UNIT: Final = UnitAttr()
TRUE: Final = IntegerAttr(1, i1)
FALSE: Final = IntegerAttr(0, i1)
NO_ATTRIBUTES: Final = DictionaryAttr((), ())
