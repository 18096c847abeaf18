"""The ops of the cf dialect."""

from collections.abc import Sequence
from typing import Any

from passopt.asm.parser import Parser
from passopt.asm.printer import Printer
from passopt.asm.scopes import OperandName
from passopt.asm.syntax import Directive
from passopt.define.branch_syntax import (
    CaseValuesProp,
    check_branch_weights,
    parse_case_value,
    parse_destination,
    print_destination,
)
from passopt.define.fields import operand, operand_groups, prop, successor, successors, variadic
from passopt.define.interfaces import BranchLike
from passopt.define.op import Op, verifier
from passopt.define.property_kinds import DenseI32Prop, StringProp
from passopt.define.traits import MemoryEffects, Pure
from passopt.define.type_constraints import I1, AnyInteger
from passopt.ir.attribute import Type
from passopt.ir.constants import Constants
from passopt.ir.core import Block, Value
from passopt.ir.definition import SIGNATURE
from passopt.ir.effects import WRITE
from passopt.ir.elements import DenseNumbersAttr
from passopt.ir.shaped import VectorType
from passopt.ir.state import OpState
from passopt.ir.types import IntegerType
from passopt.support.integers import integer_text, to_unsigned


class Assert(Op, name="cf.assert", traits=[MemoryEffects(WRITE)]):
    """Stops the program with a message unless the condition holds."""

    condition: Value = operand(I1)
    message: str = prop(StringProp, name="msg")
    syntax = "$condition `,` $message attr-dict"


class Branch(BranchLike, name="cf.br", traits=[Pure]):
    """Goes to a block."""

    dest: Block = successor()
    arguments: Sequence[Value] = variadic(default=())
    syntax = "$dest (`(` $arguments^ `:` type($arguments) `)`)? attr-dict"

    def successor_operands(self) -> Sequence[Sequence[Value]]:
        return [self.operands]


class CondBranch(BranchLike, name="cf.cond_br", traits=[Pure]):
    """Goes to one of two blocks."""

    condition: Value = operand(I1)
    true_dest: Block = successor()
    false_dest: Block = successor()
    true_arguments: Sequence[Value] = variadic(default=())
    false_arguments: Sequence[Value] = variadic(default=())
    weights: Sequence[int] | None = prop(DenseI32Prop, name="branch_weights", default=None)
    syntax = """
        $condition (`weights` `(` $weights^ `)`)? `,`
        $true_dest (`(` $true_arguments^ `:` type($true_arguments) `)`)? `,`
        $false_dest (`(` $false_arguments^ `:` type($false_arguments) `)`)? attr-dict
    """

    def successor_operands(self) -> Sequence[Sequence[Value]]:
        return [self.true_arguments, self.false_arguments]

    def taken_successor(self, known: Constants) -> int | None:
        condition = known.integer(self.condition)
        return None if condition is None else int(not condition)

    _weights_fit = verifier(SIGNATURE)(check_branch_weights)


class _Cases(Directive):
    """`default: ^a(%x : i32), 7: ^b`, a line each."""

    def parse(self, parser: Parser, state: OpState, known: list[Any]) -> list[Any]:
        (flag_type,) = known
        if not isinstance(flag_type, IntegerType):
            raise parser.syntax_error(
                f"'flag' must be integer, but got '{flag_type}'", state.offset
            )
        parser.expect("default")
        default = self._destination(parser)
        numbers, cases = [], []
        while parser.accept(","):
            numbers.append(parse_case_value(parser, flag_type))
            cases.append(self._destination(parser))
        if not cases:
            return [*default, None, [], [], []]
        values = DenseNumbersAttr.of(VectorType((len(numbers),), flag_type), numbers)
        return [*default, values, *zip(*cases, strict=True)]

    def _destination(self, parser: Parser) -> tuple[Block, list[OperandName], list[Type]]:
        parser.expect(":")
        return parse_destination(parser)

    def print(self, printer: Printer, arguments: list[Any]) -> None:
        flag_type, default, default_operands, _, values, blocks, operands, _ = arguments
        self._print_case(printer, "default", default, default_operands)
        numbers = [] if values is None else values.expanded_numbers()
        for number, block, group in zip(numbers, blocks, operands, strict=True):
            printer.write(",")
            printer.newline()
            label = integer_text(to_unsigned(number, flag_type.width))
            self._print_case(printer, label, block, group)
        if values is not None:
            printer.newline()

    def _print_case(self, printer: Printer, label: str, block: Block, values: list[Value]) -> None:
        printer.write(f"  {label}: ")
        print_destination(printer, block, values)


class Switch(BranchLike, name="cf.switch", traits=[Pure]):
    """Goes to the block of the case that equals the flag, or to the default."""

    flag: Value = operand(AnyInteger)
    default_dest: Block = successor()
    default_arguments: Sequence[Value] = variadic(default=())
    case_values: DenseNumbersAttr | None = prop(CaseValuesProp, default=None)
    case_dests: Sequence[Block] = successors(default=())
    case_arguments: Sequence[Sequence[Value]] = operand_groups(
        sizes="case_operand_segments", name="caseOperands", default=()
    )
    directives = {"Cases": _Cases()}
    syntax = r"""
        $flag `:` type($flag) `,` `[` `\n`
        custom<Cases>(ref(type($flag)), $default_dest, $default_arguments, type($default_arguments),
                      $case_values, $case_dests, $case_arguments, type($case_arguments))
        `]` attr-dict
    """

    def successor_operands(self) -> Sequence[Sequence[Value]]:
        return [self.default_arguments, *self.case_arguments]

    def case_numbers(self) -> list[int]:
        """The flag's value for each case, as the bits of its type."""
        values = self.case_values
        numbers = [] if values is None else values.expanded_numbers()
        return [self._bits(number) for number in numbers]

    def successor_for(self, flag: int) -> int:
        """The number of the successor for this value of the flag. The default is 0."""
        numbers, bits = self.case_numbers(), self._bits(flag)
        return numbers.index(bits) + 1 if bits in numbers else 0

    def taken_successor(self, known: Constants) -> int | None:
        if len(self.successors) == 1:
            return 0
        flag = known.integer(self.flag)
        return None if flag is None else self.successor_for(flag)

    def _bits(self, number: int) -> int:
        type_ = self.flag.type
        assert isinstance(type_, IntegerType)
        return to_unsigned(number, type_.width)

    @verifier(SIGNATURE)
    def _cases_match(self) -> None:
        values, count = self.case_values, len(self.case_dests)
        if values is not None and values.shaped_type.element_type is not self.flag.type:
            raise self.error(
                f"'flag' type ('{self.flag.type}') should match case value type "
                f"('{values.shaped_type.element_type}')"
            )
        for noun, found in (
            ("values", 0 if values is None else values.shaped_type.element_count),
            ("operand groups", len(self.case_arguments)),
        ):
            if found != count:
                raise self.error(
                    f"number of case {noun} ({found}) should match number of case destinations "
                    f"({count})"
                )
