"""Constants with a shape: dense, sparse and resource elements. A splat is never expanded."""

from __future__ import annotations

import struct
from typing import Final, final

from passopt.ir.attribute import Attribute, Renderer, Type
from passopt.ir.attributes import FloatAttr, IntegerAttr, TypedAttr, normalize, scalar_text
from passopt.ir.shaped import ShapedType
from passopt.ir.types import ComplexType, FloatType, ScalarType, is_unsigned_integer
from passopt.support.integers import to_unsigned
from passopt.support.limits import MAX_ATTRIBUTE_TEXT, TOO_LARGE, Malformed
from passopt.support.strings import hex_literal, keyword_or_quoted, quote

_STRUCT_CODES: Final = {8: "b", 16: "h", 32: "i", 64: "q"}
_ELIDED: Final = "dense_resource<__elided__>"


def require_static_shape(type_: ShapedType) -> None:
    if not type_.has_static_shape:
        raise Malformed("elements literal type must have static shape")


def scalar_part(element_type: Type) -> ScalarType | None:
    """The type of the numbers in an element: two of them for a complex, else one."""
    part = element_type.element_type if isinstance(element_type, ComplexType) else element_type
    return part if isinstance(part, ScalarType) else None


def _scalar_part(type_: ShapedType) -> ScalarType:
    part = scalar_part(type_.element_type)
    if part is None:
        raise Malformed(f"expected numbers as elements, but got '{type_.element_type}'")
    return part


def _byte_size(part: ScalarType) -> int:
    return (part.width + 7) // 8


def _element_size(type_: ShapedType) -> int:
    return _byte_size(_scalar_part(type_)) * (1 + int(isinstance(type_.element_type, ComplexType)))


def _struct_format(part: ScalarType, count: int) -> str | None:
    code = _STRUCT_CODES.get(part.width)
    if code is None:
        return None
    unsigned = isinstance(part, FloatType) or is_unsigned_integer(part)
    return f"<{count}{code.upper() if unsigned else code}"


def _nest(texts: list[str], shape: tuple[int, ...]) -> str:
    for size in reversed(shape):
        texts = [
            "[" + ", ".join(texts[start : start + size]) + "]"
            for start in range(0, len(texts), size)
        ]
    return texts[0]


class ElementsAttr(TypedAttr):
    """The base of the constants of shaped type, however their elements are stored."""

    @property
    def shaped_type(self) -> ShapedType:
        assert isinstance(self.type, ShapedType)
        return self.type

    def literal(self, out: Renderer) -> str:
        """The text without the type."""
        raise NotImplementedError

    def render(self, out: Renderer) -> str:
        return f"{self.literal(out)} : {out.text(self.shaped_type)}"

    def _is_elided(self, out: Renderer) -> bool:
        return 0 <= out.elide_elements_over < self.shaped_type.element_count


class DenseElementsAttr(ElementsAttr):
    is_splat: bool

    def body(self, out: Renderer, allow_hex: bool = True) -> str:
        """The text inside `dense<...>`."""
        texts = self._element_texts()
        if self.is_splat:
            return texts[0]
        return _nest(texts, self.shaped_type.shape) if texts else ""

    def literal(self, out: Renderer) -> str:
        return _ELIDED if not self.is_splat and self._is_elided(out) else f"dense<{self.body(out)}>"

    def _element_texts(self) -> list[str]:
        raise NotImplementedError


@final
class DenseNumbersAttr(DenseElementsAttr):
    """Little-endian data, each number in whole bytes; a splat holds one element.

    Floats go in and come out as their bits. A complex element is two numbers.
    """

    __match_args__ = ("type", "data")
    data: bytes

    def __new__(cls, type: ShapedType, data: bytes) -> DenseNumbersAttr:
        size = _element_size(type)
        if size and len(data) > size and data[size:] == data[:-size]:
            data = data[:size]
        return super().__new__(cls, type, data)

    def initialize(self) -> None:
        size = _element_size(self.shaped_type)
        self.is_splat = len(self.data) == size
        require_static_shape(self.shaped_type)
        if not self.is_splat and len(self.data) != size * self.shaped_type.element_count:
            raise Malformed(f"elements hex data size is invalid for provided type: '{self.type}'")

    @staticmethod
    def of(type: ShapedType, numbers: list[int]) -> DenseNumbersAttr:
        part = _scalar_part(type)
        layout = _struct_format(part, len(numbers))
        if layout is not None:
            data = struct.pack(layout, *[normalize(number, part) for number in numbers])
        else:
            size = _byte_size(part)
            if size > 16 and size * len(numbers) > MAX_ATTRIBUTE_TEXT:
                raise Malformed(TOO_LARGE)
            data = b"".join([to_unsigned(n, part.width).to_bytes(size, "little") for n in numbers])
        return DenseNumbersAttr(type, data)

    @staticmethod
    def from_raw(type: ShapedType, raw: bytes) -> DenseNumbersAttr:
        """From the bytes of a hexadecimal literal, where one-bit elements are packed."""
        if not _is_packed(type):
            return DenseNumbersAttr(type, raw)
        if raw in (b"\x00", b"\xff"):
            return DenseNumbersAttr(type, bytes([raw[0] & 1]))
        count = type.element_count
        if len(raw) != (count + 7) // 8:
            raise Malformed(f"elements hex data size is invalid for provided type: '{type}'")
        return DenseNumbersAttr(type, bytes([raw[n >> 3] >> (n & 7) & 1 for n in range(count)]))

    def raw(self) -> bytes:
        """The bytes of a hexadecimal literal."""
        if not _is_packed(self.shaped_type):
            return self.data
        packed = [0] * ((len(self.data) + 7) // 8)
        for position in range(len(self.data)):
            packed[position >> 3] |= self.data[position] << (position & 7)
        return bytes(packed)

    def numbers(self) -> list[int]:
        """The numbers held: those of one element for a splat, else all in row-major order."""
        part, data = _scalar_part(self.shaped_type), self.data
        size = _byte_size(part)
        if size == 0:
            return [0] * (1 + int(isinstance(self.shaped_type.element_type, ComplexType)))
        layout = _struct_format(part, len(data) // size)
        if layout is not None:
            return list(struct.unpack(layout, data))
        return [
            normalize(int.from_bytes(data[start : start + size], "little"), part)
            for start in range(0, len(data), size)
        ]

    def expanded_numbers(self) -> list[int]:
        """The numbers of every element, even of a splat."""
        count = self.shaped_type.element_count if self.is_splat else 1
        if count > MAX_ATTRIBUTE_TEXT // 8:
            raise Malformed(TOO_LARGE)
        return self.numbers() * count

    def splat_value(self) -> Attribute | None:
        """The one scalar that every element equals, if there is one."""
        element = self.shaped_type.element_type
        if not self.is_splat or not isinstance(element, ScalarType):
            return None
        number = self.numbers()[0]
        if isinstance(element, FloatType):
            return FloatAttr(number, element)
        return IntegerAttr(number, element)

    def body(self, out: Renderer, allow_hex: bool = True) -> str:
        if (
            allow_hex
            and not self.is_splat
            and 0 <= out.hex_elements_over < self.shaped_type.element_count
        ):
            return hex_literal(self.raw())
        return super().body(out)

    def _element_texts(self) -> list[str]:
        part = _scalar_part(self.shaped_type)
        if part.width == 1:
            texts = ["true" if number else "false" for number in self.numbers()]
        else:
            texts = [scalar_text(number, part) for number in self.numbers()]
        if isinstance(self.shaped_type.element_type, ComplexType):
            return [f"({texts[start]},{texts[start + 1]})" for start in range(0, len(texts), 2)]
        return texts


def _is_packed(type_: ShapedType) -> bool:
    element = type_.element_type
    return isinstance(element, ScalarType) and element.width == 1


@final
class DenseStringsAttr(DenseElementsAttr):
    __match_args__ = ("type", "strings")
    strings: tuple[str, ...]

    def __new__(cls, type: ShapedType, strings: tuple[str, ...]) -> DenseStringsAttr:
        return super().__new__(cls, type, strings[:1] if len(set(strings)) == 1 else strings)

    def initialize(self) -> None:
        self.is_splat = len(self.strings) == 1

    def _element_texts(self) -> list[str]:
        return [quote(string) for string in self.strings]


@final
class SparseElementsAttr(ElementsAttr):
    """Zero everywhere, but for `values` at `indices`."""

    __match_args__ = ("type", "indices", "values")
    indices: DenseNumbersAttr
    values: DenseElementsAttr

    def __new__(
        cls, type: ShapedType, indices: DenseNumbersAttr, values: DenseElementsAttr
    ) -> SparseElementsAttr:
        return super().__new__(cls, type, indices, values)

    def initialize(self) -> None:
        shape, index_shape = self.shaped_type.shape, self.indices.shaped_type.shape
        value_shape = self.values.shaped_type.shape
        if len(value_shape) != 1:
            raise Malformed("expected 1-d tensor for sparse element values")
        flat = len(shape) == 1 and index_shape == value_shape
        if not flat and index_shape != (value_shape[0], len(shape)):
            raise Malformed(
                f"expected shape ({list(shape)}); inferred shape of indices literal "
                f"({list(index_shape)}); inferred shape of values literal ({list(value_shape)})"
            )
        numbers = self.indices.numbers() * (len(shape) if self.indices.is_splat else 1)
        for position, number in enumerate(numbers):
            if not 0 <= number < shape[position % len(shape)]:
                row = position // len(shape)
                point = numbers[row * len(shape) : (row + 1) * len(shape)]
                raise Malformed(
                    f"sparse index #{row} is not contained within the value shape, "
                    f"with index={point}, and type='{self.type}'"
                )

    def literal(self, out: Renderer) -> str:
        if any(not part.is_splat and part._is_elided(out) for part in (self.indices, self.values)):
            return _ELIDED
        if self.indices.shaped_type.element_count == 0:
            return "sparse<>"
        return f"sparse<{self.indices.body(out, False)}, {self.values.body(out)}>"


@final
class Resource:
    """Named data in the `{-# ... #-}` section of a file. It may be declared and never given."""

    def __init__(self, name: str, data: bytes | None = None, alignment: int = 1) -> None:
        self.name = name
        self.data = data
        self.alignment = alignment


@final
class DenseResourceAttr(ElementsAttr):
    __match_args__ = ("type", "resource")
    resource: Resource

    def __new__(cls, type: ShapedType, resource: Resource) -> DenseResourceAttr:
        return super().__new__(cls, type, resource)

    def literal(self, out: Renderer) -> str:
        return f"dense_resource<{keyword_or_quoted(out.resource_name(self.resource))}>"
