"""How maps and their operands are written, and the custom form of `affine.for`."""

from __future__ import annotations

from typing import Any, Final, final

from passopt.asm.parser import AffineOperands, Argument, Parser
from passopt.asm.printer import Printer
from passopt.asm.scopes import OperandName
from passopt.asm.syntax import Directive, Syntax
from passopt.ir.affine import AffineConstant, symbol
from passopt.ir.affine_maps import AffineMap, IntegerSet
from passopt.ir.attribute import Attribute
from passopt.ir.attributes import IntegerAttr
from passopt.ir.core import Operation, Value
from passopt.ir.fields import operands_of
from passopt.ir.state import OpState
from passopt.ir.types import index
from passopt.support.integers import fits_int64

_ONE_SYMBOL: Final = AffineMap(0, 1, (symbol(0),))
_LOOP_PROPERTIES: Final = ("lowerBoundMap", "upperBoundMap", "step")


def parse_application(
    parser: Parser, kind: Any, strict: bool = True
) -> tuple[Any, list[OperandName]]:
    """`#map(%dimensions)[%symbols]`, for a map or a set. Unless `strict`, only the total counts."""
    start = parser.position
    applied = parser.parse_as(kind)
    dimensions = parser.operands("(")
    symbols = parser.operands("[") if parser.at("[") else []
    noun = "integer set" if kind is IntegerSet else "affine map"
    for role, found, expected in (
        ("dim", len(dimensions), applied.dimensions),
        ("symbol", len(symbols), applied.symbols),
    ):
        if strict and found != expected:
            message = f"{role} operand count and {noun} {role} count must match"
            raise parser.syntax_error(message, start)
    return applied, dimensions + symbols


def print_application(printer: Printer, applied: Any, operands: list[Value]) -> None:
    dimensions: int = applied.dimensions
    printer.attribute(applied)
    printer.value_list(operands[:dimensions])
    if len(operands) > dimensions:
        printer.value_list(operands[dimensions:], "[")


@final
class Application(Directive):
    """`custom<Application>($map, $operands)`"""

    def __init__(self, strict: bool) -> None:
        self.strict = strict

    def parse(self, parser: Parser, state: OpState, known: list[Any]) -> list[Any]:
        return list(parse_application(parser, AffineMap, self.strict))

    def print(self, printer: Printer, arguments: list[Any]) -> None:
        print_application(printer, arguments[0], arguments[1])


def parse_subscripts(parser: Parser) -> tuple[AffineMap, list[OperandName]]:
    """`[%i + 1, symbol(%n)]`"""
    operands = AffineOperands()
    results = parser.affine_expressions(operands)
    dimensions, symbols = operands.dimensions, operands.symbols
    return AffineMap(len(dimensions), len(symbols), results), dimensions + symbols


def print_subscripts(printer: Printer, access: AffineMap, operands: list[Value]) -> None:
    printer.write("[")
    printer.affine_expressions(access.results, operands, access.dimensions)
    printer.write("]")


@final
class Subscripts(Directive):
    """`custom<Subscripts>($map, $indices)`"""

    def parse(self, parser: Parser, state: OpState, known: list[Any]) -> list[Any]:
        access, operands = parse_subscripts(parser)
        return [access, operands]

    def print(self, printer: Printer, arguments: list[Any]) -> None:
        print_subscripts(printer, arguments[0], arguments[1])


def _parse_number(parser: Parser) -> int:
    start = parser.position
    number = parser.integer()
    if not fits_int64(number):
        raise parser.error("integer constant out of range for attribute", start)
    return number


def _parse_bound(parser: Parser, state: OpState, prefix: str) -> AffineMap:
    start, has_prefix = parser.position, parser.accept(prefix)
    operands: list[OperandName] = []
    if parser.at_integer():
        bound = AffineMap.constant(_parse_number(parser))
    elif parser.at_operand():
        bound, operands = _ONE_SYMBOL, [parser.operand()]
    else:
        bound, operands = parse_application(parser, AffineMap)
        if len(bound.results) > 1 and not has_prefix:
            side = "lower" if prefix == "max" else "upper"
            raise parser.syntax_error(
                f"{side} loop bound affine map with multiple results requires '{prefix}' prefix",
                start,
            )
    state.add_operands(parser.resolve_each(operands, index))
    return bound


def _print_bound(printer: Printer, loop: Operation, field: int, prefix: str) -> None:
    bound = loop.get_attribute(_LOOP_PROPERTIES[field])
    assert isinstance(bound, AffineMap)
    first = bound.results[0]
    if len(bound.results) > 1:
        printer.write(prefix + " ")
    elif bound is _ONE_SYMBOL:
        printer.value(operands_of(loop, field)[0])
        return
    elif isinstance(first, AffineConstant) and not bound.inputs:
        printer.write(str(first.value))
        return
    print_application(printer, bound, operands_of(loop, field))


@final
class ForSyntax(Syntax):
    """`%i = max #map(%a) to %n step 2 iter_args(%x = %y) -> (f32) { body }`"""

    def parse(self, parser: Parser, state: OpState) -> None:
        counter = parser.argument(index)
        parser.expect("=")
        lower = _parse_bound(parser, state, "max")
        if not parser.accept("to"):
            raise parser.syntax_error("expected 'to' between bounds")
        upper = _parse_bound(parser, state, "min")
        start = parser.position
        step = _parse_number(parser) if parser.accept("step") else 1
        if step < 0:
            message = "expected step to be representable as a positive signed integer"
            raise parser.syntax_error(message, start)
        values: list[Attribute] = [lower, upper, IntegerAttr(step, index)]
        for position, name in enumerate(_LOOP_PROPERTIES):
            state.set_property_at(state.definition.property_index[name], values[position])
        carried: list[Argument] = []
        inits: list[OperandName] = []
        if parser.accept("iter_args"):
            carried, inits = parser.assignments()
            state.result_types = parser.arrow_types()
        state.add_operands(parser.bind(carried, inits, state.result_types))
        state.add_region(parser.region(state, [counter, *carried]))
        parser.attribute_dictionary(state)

    def print(self, printer: Printer, op: Any) -> None:
        loop: Operation = op
        arguments = loop.regions[0].entry.arguments
        printer.write(" ")
        printer.value(arguments[0])
        printer.argument_location(arguments[0])
        printer.write(" = ")
        _print_bound(printer, loop, 0, "max")
        printer.write(" to ")
        _print_bound(printer, loop, 1, "min")
        step = loop.get_attribute("step")
        if isinstance(step, IntegerAttr) and step.value != 1:
            printer.write(f" step {step.value}")
        if loop.results:
            printer.assignments(" iter_args", arguments[1:], operands_of(loop, 2))
            printer.parenthesized_types(loop.results)
        printer.write(" ")
        printer.region(loop.regions[0], entry_arguments=False)
        printer.attribute_dictionary(loop, _LOOP_PROPERTIES)
