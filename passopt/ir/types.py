"""The builtin types that have no shape."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, final

from passopt.ir.attribute import Renderer, Type
from passopt.support.floats import FORMATS, FloatFormat
from passopt.support.limits import Malformed

# Signedness, as the type's name spells it.
SIGNLESS: Final = "i"
SIGNED: Final = "si"
UNSIGNED: Final = "ui"

MAX_INTEGER_WIDTH: Final = (1 << 24) - 1


class ScalarType(Type):
    """An integer, index or float type."""

    width: int


@final
class IntegerType(ScalarType):
    """`i32`, `si8` or `ui64`."""

    __match_args__ = ("width", "signedness")
    signedness: str

    def __new__(cls, width: int, signedness: str = SIGNLESS) -> IntegerType:
        return super().__new__(cls, width, signedness)

    def initialize(self) -> None:
        if not 0 <= self.width <= MAX_INTEGER_WIDTH:
            raise Malformed(f"integer bitwidth is limited to {MAX_INTEGER_WIDTH} bits")

    def render(self, out: Renderer) -> str:
        return f"{self.signedness}{self.width}"


@final
class IndexType(ScalarType):
    """An integer as wide as the target's pointers. Its constants have 64 bits."""

    def initialize(self) -> None:
        self.width = 64

    def render(self, out: Renderer) -> str:
        return "index"


@final
class FloatType(ScalarType):
    """`f32`, `bf16`, `f8E4M3FN` and so on, by name."""

    __match_args__ = ("name",)
    name: str
    format: FloatFormat

    def __new__(cls, name: str) -> FloatType:
        return super().__new__(cls, name)

    def initialize(self) -> None:
        if self.name not in FORMATS:
            raise Malformed(f"there is no float type '{self.name}'")
        self.format = FORMATS[self.name]
        self.width = self.format.width

    def render(self, out: Renderer) -> str:
        return self.name


@final
class NoneType(Type):
    def render(self, out: Renderer) -> str:
        return "none"


@final
class ComplexType(Type):
    """`complex<f32>`"""

    __match_args__ = ("element_type",)
    element_type: Type

    def __new__(cls, element_type: Type) -> ComplexType:
        return super().__new__(cls, element_type)

    def initialize(self) -> None:
        if not isinstance(self.element_type, (IntegerType, FloatType)):
            raise Malformed("invalid element type for complex")

    def render(self, out: Renderer) -> str:
        return f"complex<{out.text(self.element_type)}>"


@final
class TupleType(Type):
    """`tuple<i32, f32>`"""

    __match_args__ = ("types",)
    types: tuple[Type, ...]

    def __new__(cls, types: Sequence[Type]) -> TupleType:
        return super().__new__(cls, tuple(types))

    def render(self, out: Renderer) -> str:
        return f"tuple<{out.join(self.types)}>"

    def alias(self) -> str | None:
        return "tuple" if len(self.types) > 16 else None


@final
class FunctionType(Type):
    """`(i32, f32) -> index`"""

    __match_args__ = ("inputs", "results")
    inputs: tuple[Type, ...]
    results: tuple[Type, ...]

    def __new__(cls, inputs: Sequence[Type], results: Sequence[Type]) -> FunctionType:
        return super().__new__(cls, tuple(inputs), tuple(results))

    def render(self, out: Renderer) -> str:
        return out.concatenate([f"({out.join(self.inputs)}) -> ", results_text(self.results, out)])


def results_text(types: tuple[Type, ...], out: Renderer) -> str:
    """What follows an arrow: a lone type goes without parentheses unless it is a function."""
    if len(types) == 1 and not isinstance(types[0], FunctionType):
        return out.text(types[0])
    return f"({out.join(types)})"


def is_signless_integer(type_: Type) -> bool:
    return isinstance(type_, IntegerType) and type_.signedness == SIGNLESS


def is_unsigned_integer(type_: Type) -> bool:
    return isinstance(type_, IntegerType) and type_.signedness == UNSIGNED


i1: Final = IntegerType(1)
i8: Final = IntegerType(8)
i16: Final = IntegerType(16)
i32: Final = IntegerType(32)
i64: Final = IntegerType(64)
index: Final = IndexType()
f16: Final = FloatType("f16")
bf16: Final = FloatType("bf16")
f32: Final = FloatType("f32")
f64: Final = FloatType("f64")
none: Final = NoneType()
