"""What the ops on buffers share."""

from typing import Any

from passopt.asm.parser import Parser
from passopt.asm.printer import Printer
from passopt.asm.syntax import Directive
from passopt.define.fields import AnyType, TypeFrom
from passopt.define.property_kinds import I32Prop, I64Prop
from passopt.define.trait import Trait
from passopt.ir.attributes import StridedLayout
from passopt.ir.constraint import TypeConstraint
from passopt.ir.core import Value
from passopt.ir.layouts import strided_layout
from passopt.ir.shaped import MemRefType, element_type_of
from passopt.ir.state import OpState

Alignment = I64Prop.where(
    f"{I64Prop.summary} whose value is positive and whose value is a power of two > 0",
    lambda value: value > 0 and value.bit_count() == 1,
)
Locality = I32Prop.where(
    f"{I32Prop.summary} whose minimum value is 0 whose maximum value is 3",
    lambda value: 0 <= value <= 3,
)


# The op's first result is the memory of its first operand.
IsView = Trait("IsView")


def element_of_memref(summary: str = "", constraint: TypeConstraint = AnyType) -> TypeFrom:
    """The element type of the field called `memref`."""
    return TypeFrom("memref", element_type_of, summary, constraint)


def memref_type(value: Value) -> MemRefType:
    """The type of a value whose constraint makes it a ranked memref."""
    assert isinstance(value.type, MemRefType)
    return value.type


def strides_of(type_: MemRefType) -> StridedLayout:
    """The layout of a type whose constraint makes it strided."""
    layout = strided_layout(type_)
    assert layout is not None
    return layout


class PrefetchHints(Directive):
    """`read, locality<3>, data`, for `$is_write, $locality, $is_data`."""

    def parse(self, parser: Parser, state: OpState, known: list[Any]) -> list[Any]:
        is_write = self._either(parser, "rw specifier", "read", "write") == "write"
        for token in (",", "locality", "<"):
            parser.expect(token)
        locality = parser.integer()
        for token in (">", ","):
            parser.expect(token)
        return [is_write, locality, self._either(parser, "cache type", "data", "instr") == "data"]

    def _either(self, parser: Parser, noun: str, first: str, second: str) -> str:
        if parser.peek_keyword() not in (first, second):
            raise parser.syntax_error(f"{noun} has to be '{first}' or '{second}'")
        return parser.keyword()

    def print(self, printer: Printer, arguments: list[Any]) -> None:
        is_write, locality, is_data = arguments
        kind, cache = "write" if is_write else "read", "data" if is_data else "instr"
        printer.write(f"{kind}, locality<{locality}>, {cache}")
