"""What the branches and switches of different dialects write and check alike."""

from __future__ import annotations

from collections.abc import Sequence

from passopt.asm.parser import Parser
from passopt.asm.printer import Printer
from passopt.asm.scopes import OperandName
from passopt.ir.attribute import Type
from passopt.ir.attributes import DenseArrayAttr
from passopt.ir.constraint import AttrConstraint
from passopt.ir.core import Block, Operation, Value
from passopt.ir.elements import DenseNumbersAttr
from passopt.ir.types import IndexType, IntegerType

CaseValuesProp = AttrConstraint(
    "integer elements attribute",
    lambda attribute: (
        isinstance(attribute, DenseNumbersAttr)
        and isinstance(attribute.shaped_type.element_type, (IntegerType, IndexType))
    ),
)


def parse_case_value(parser: Parser, flag_type: IntegerType) -> int:
    """A number that the type holds, as a signed or as an unsigned one."""
    start = parser.position
    number = parser.integer()
    if not -(1 << flag_type.width) <= number * 2 < 2 << flag_type.width:
        raise parser.syntax_error(f"case value is out of range for '{flag_type}'", start)
    return number


def parse_typed_operands(parser: Parser) -> tuple[list[OperandName], list[Type]]:
    """`%x, %y : i32, f32`"""
    operands = parser.operands()
    parser.expect(":")
    types = parser.types()
    if len(types) != len(operands):
        raise parser.syntax_error(f"expected {len(operands)} types, but got {len(types)}")
    return operands, types


def print_typed_operands(printer: Printer, values: Sequence[Value]) -> None:
    printer.values(values)
    printer.write(" : ")
    printer.types_of(values)


def parse_destination(parser: Parser) -> tuple[Block, list[OperandName], list[Type]]:
    """`^block`, or `^block(%x : i32)`."""
    block = parser.successor()
    if not parser.accept("("):
        return block, [], []
    operands, types = parse_typed_operands(parser)
    parser.expect(")")
    return block, operands, types


def print_destination(printer: Printer, block: Block, values: Sequence[Value]) -> None:
    printer.successor(block)
    if values:
        printer.write("(")
        print_typed_operands(printer, values)
        printer.write(")")


def check_branch_weights(op: Operation) -> None:
    weights = op.get_attribute("branch_weights")
    if not isinstance(weights, DenseArrayAttr) or not weights.values:
        return
    if len(weights.values) != len(op.successors):
        raise op.error(
            "expects number of branch weights to match number of successors: "
            f"{len(weights.values)} vs {len(op.successors)}",
            prefix=False,
        )
    if not any(weights.values):
        raise op.error("branch weights cannot all be zero", prefix=False)
