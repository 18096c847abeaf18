"""Pieces of syntax that dialects share, and the directives that any format may name."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Final

from passopt.asm.parser import Parser
from passopt.asm.printer import Printer
from passopt.asm.scopes import OperandName
from passopt.asm.syntax import Directive
from passopt.ir.attributes import DYNAMIC
from passopt.ir.core import Operation, Region, Value
from passopt.ir.state import OpState
from passopt.support.integers import fits_int64


def mixed(static: Sequence[int], dynamic: Iterable[Value]) -> list[int | Value]:
    """One list of numbers and values, from the two that an op stores."""
    values = iter(dynamic)
    return [next(values) if number == DYNAMIC else number for number in static]


def check_mixed(
    op: Operation, noun: str, count: int, static: Sequence[int], dynamic: Sequence[Value]
) -> None:
    if len(static) != count:
        raise op.error(f"expected {count} {noun} values, got {len(static)}", prefix=False)
    if static.count(DYNAMIC) != len(dynamic):
        raise op.error(f"expected {static.count(DYNAMIC)} dynamic {noun} values", prefix=False)


def parse_index_list(parser: Parser, opener: str) -> tuple[list[OperandName], list[int]]:
    """`[%i, 4]`, as the operands, and the numbers with DYNAMIC in each operand's place."""
    dynamic: list[OperandName] = []

    def item() -> int:
        if parser.at_operand():
            dynamic.append(parser.operand())
            return DYNAMIC
        start = parser.position
        if not parser.at_integer():
            raise parser.syntax_error("expected SSA value or integer")
        number = parser.integer()
        if number == DYNAMIC or not fits_int64(number):
            raise parser.syntax_error("integer value too large", start)
        return number

    return dynamic, parser.separated(item, opener)


def print_index_list(
    printer: Printer, opener: str, dynamic: Sequence[Value], static: Sequence[int]
) -> None:
    texts = [
        printer.names.of(item) if isinstance(item, Value) else str(item)
        for item in mixed(static, dynamic)
    ]
    printer.write(f"{opener}{', '.join(texts)}{')' if opener == '(' else ']'}")


def parse_branches(parser: Parser, state: OpState) -> None:
    """`-> types { then } else { otherwise } {attributes}`"""
    state.result_types = parser.arrow_types()
    state.add_region(parser.region(state))
    state.add_region(parser.region(state) if parser.accept("else") else Region())
    parser.attribute_dictionary(state)


def print_branches(printer: Printer, op: Operation) -> None:
    """What `parse_branches` reads, but for the types."""
    printer.write(" ")
    printer.region(op.regions[0])
    if op.regions[1].blocks:
        printer.write(" else ")
        printer.region(op.regions[1])
    printer.attribute_dictionary(op, op.definition.property_index)


class IndexList(Directive):
    """`custom<DynamicIndexList>($values, $numbers)`: numbers and values in one list."""

    def __init__(self, opener: str) -> None:
        self.opener = opener

    def starts(self, parser: Parser) -> bool:
        return parser.at(self.opener)

    def parse(self, parser: Parser, state: OpState, known: list[Any]) -> list[Any]:
        return list(parse_index_list(parser, self.opener))

    def print(self, printer: Printer, arguments: list[Any]) -> None:
        print_index_list(printer, self.opener, arguments[0], arguments[1])


class ArrowTypes(Directive):
    """`custom<ArrowTypes>(type($results))`: ` -> i1`, ` -> (i1, i8)` or nothing, with its space."""

    def parse(self, parser: Parser, state: OpState, known: list[Any]) -> list[Any]:
        return [parser.arrow_types()]

    def print(self, printer: Printer, arguments: list[Any]) -> None:
        printer.arrow_types(arguments[0])


STANDARD_DIRECTIVES: Final[dict[str, Directive]] = {
    "ArrowTypes": ArrowTypes(),
    "DynamicIndexList": IndexList("["),
    "ParenthesizedIndexList": IndexList("("),
}
