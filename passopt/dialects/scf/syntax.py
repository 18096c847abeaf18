"""The custom forms of scf's sequential ops."""

from __future__ import annotations

from typing import Any, final

from passopt.asm.parser import Argument, Parser
from passopt.asm.printer import Printer
from passopt.asm.scopes import OperandName
from passopt.asm.syntax import Directive, Syntax
from passopt.define.directives import parse_branches, print_branches
from passopt.ir.attribute import Type
from passopt.ir.core import Operation, Region
from passopt.ir.state import OpState
from passopt.ir.types import FunctionType, i1, index


@final
class ForSyntax(Syntax):
    """`unsigned %i = %a to %b step %s iter_args(%x = %y) -> (f32) : i32 { body }`"""

    def parse(self, parser: Parser, state: OpState) -> None:
        if parser.accept("unsigned"):
            state.set("unsignedCmp", True)
        counter = parser.argument(index)
        bounds: list[OperandName] = []
        for token in ("=", "to", "step"):
            parser.expect(token)
            bounds.append(parser.operand())
        carried: list[Argument] = []
        inits: list[OperandName] = []
        if parser.accept("iter_args"):
            carried, inits = parser.assignments()
            state.result_types = parser.arrow_types()
        if parser.accept(":"):
            counter.type = parser.type()
        for bound in bounds:
            state.add_operand(parser.resolve(bound, counter.type))
        state.add_operands(parser.bind(carried, inits, state.result_types))
        state.add_region(parser.region(state, [counter, *carried]))
        parser.attribute_dictionary(state)

    def print(self, printer: Printer, op: Any) -> None:
        loop: Operation = op
        operands, body, name = loop.operands, loop.regions[0], printer.names.of
        arguments = body.blocks[0].arguments
        if loop.get_attribute("unsignedCmp") is not None:
            printer.write(" unsigned")
        printer.write(
            f" {name(arguments[0])} = {name(operands[0])} to {name(operands[1])}"
            f" step {name(operands[2])}"
        )
        if loop.results:
            printer.assignments(" iter_args", arguments[1:], operands[3:])
            printer.parenthesized_types(loop.results)
        printer.write(" ")
        if arguments[0].type is not index:
            printer.write(f" : {printer.out.text(arguments[0].type)} ")
        printer.region(body, entry_arguments=False)
        printer.attribute_dictionary(loop, ("unsignedCmp",))


@final
class IfSyntax(Syntax):
    """`%condition -> (types) { then } else { otherwise }`"""

    def parse(self, parser: Parser, state: OpState) -> None:
        state.add_operand(parser.resolve(parser.operand(), i1))
        parse_branches(parser, state)

    def print(self, printer: Printer, op: Any) -> None:
        printer.write(" ")
        printer.value(op.operands[0])
        printer.parenthesized_types(op.results)
        print_branches(printer, op)


@final
class WhileSyntax(Syntax):
    """`(%x = %y) : (inputs) -> results { before } do { after }`"""

    def parse(self, parser: Parser, state: OpState) -> None:
        carried: list[Argument] = []
        inits: list[OperandName] = []
        if parser.at("("):
            carried, inits = parser.assignments()
        parser.expect(":")
        start = parser.position
        type_: FunctionType = parser.parse_as(FunctionType)
        inputs: list[Type] = list(type_.inputs)
        if len(inputs) != len(inits):
            counts = f"expected {len(inits)} got {len(inputs)}"
            raise parser.syntax_error(f"expected as many input types as operands ({counts})", start)
        state.result_types = list(type_.results)
        state.add_operands(parser.bind(carried, inits, inputs))
        state.add_region(parser.region(state, carried))
        parser.expect("do")
        state.add_region(parser.region(state))
        parser.attribute_dictionary(state, keyword=True)

    def print(self, printer: Printer, op: Any) -> None:
        loop: Operation = op
        printer.assignments(" ", loop.regions[0].entry.arguments, loop.operands)
        printer.write(" : ")
        printer.functional_type([v.type for v in loop.operands], [v.type for v in loop.results])
        printer.write(" ")
        printer.region(loop.regions[0], entry_arguments=False)
        printer.write(" do ")
        printer.region(loop.regions[1])
        printer.attribute_dictionary(loop, keyword=True)


@final
class SwitchCases(Directive):
    """`case 1 { ... }`, a line each."""

    def parse(self, parser: Parser, state: OpState, known: list[Any]) -> list[Any]:
        numbers: list[int] = []
        regions: list[Region] = []
        while parser.accept("case"):
            numbers.append(parser.parse("number").number(parser, index, "a case"))
            regions.append(parser.region(state))
        return [numbers, regions]

    def print(self, printer: Printer, arguments: list[Any]) -> None:
        for number, region in zip(arguments[0], arguments[1], strict=True):
            printer.newline()
            printer.write(f"case {number} ")
            printer.region(region, terminator=True)
