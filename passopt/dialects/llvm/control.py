"""The terminators of the llvm dialect that stay within a function."""

from collections.abc import Sequence
from typing import Any

from passopt.asm.parser import Parser
from passopt.asm.printer import Printer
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
from passopt.define.property_kinds import DenseI32Prop
from passopt.define.traits import Pure, Terminator
from passopt.define.type_constraints import I1, SignlessInteger
from passopt.dialects.llvm.attributes import metadata
from passopt.dialects.llvm.constraints import Compatible, Pointer
from passopt.ir.attribute import Attribute
from passopt.ir.core import Block, Value
from passopt.ir.definition import SIGNATURE
from passopt.ir.elements import DenseNumbersAttr
from passopt.ir.shaped import VectorType
from passopt.ir.state import OpState
from passopt.ir.types import IntegerType
from passopt.support.integers import integer_text

_LoopAnnotation = metadata("loop_annotation")


class Branch(BranchLike, name="llvm.br", traits=[Pure]):
    """Goes to a block."""

    dest: Block = successor()
    arguments: Sequence[Value] = variadic(Compatible, default=())
    loop_annotation: Attribute | None = prop(_LoopAnnotation, default=None)
    syntax = "$dest (`(` $arguments^ `:` type($arguments) `)`)? attr-dict"


class CondBranch(BranchLike, name="llvm.cond_br", traits=[Pure]):
    """Goes to one of two blocks."""

    condition: Value = operand(I1)
    true_dest: Block = successor()
    false_dest: Block = successor()
    true_arguments: Sequence[Value] = variadic(Compatible, default=())
    false_arguments: Sequence[Value] = variadic(Compatible, default=())
    weights: Sequence[int] | None = prop(DenseI32Prop, name="branch_weights", default=None)
    loop_annotation: Attribute | None = prop(_LoopAnnotation, default=None)
    syntax = """
        $condition (`weights` `(` $weights^ `)`)? `,`
        $true_dest (`(` $true_arguments^ `:` type($true_arguments) `)`)? `,`
        $false_dest (`(` $false_arguments^ `:` type($false_arguments) `)`)? attr-dict
    """

    _weights_fit = verifier(SIGNATURE)(check_branch_weights)


def _columns(rows: list[Any]) -> list[Any]:
    """The blocks, the operands and the types of some destinations."""
    return list(zip(*rows, strict=True)) or [[], [], []]


class _Cases(Directive):
    """`[7: ^a(%x : i32), 8: ^b]`, a line each."""

    def parse(self, parser: Parser, state: OpState, known: list[Any]) -> list[Any]:
        (flag_type,) = known
        numbers: list[int] = []

        def case() -> Any:
            if not isinstance(flag_type, IntegerType):
                problem = f"'value' must be signless integer, but got '{flag_type}'"
                raise parser.syntax_error(problem, state.offset)
            numbers.append(parse_case_value(parser, flag_type))
            parser.expect(":")
            return parse_destination(parser)

        cases = parser.separated(case, "[")
        if not cases:
            return [None, [], [], []]
        return [
            DenseNumbersAttr.of(VectorType((len(cases),), flag_type), numbers),
            *_columns(cases),
        ]

    def print(self, printer: Printer, arguments: list[Any]) -> None:
        _, values, blocks, groups, _ = arguments
        printer.write("[")
        for index, number in enumerate([] if values is None else values.expanded_numbers()):
            printer.write("," * bool(index))
            printer.newline()
            printer.write(f"  {integer_text(number)}: ")
            print_destination(printer, blocks[index], groups[index])
        printer.newline()
        printer.write("]")


class Switch(BranchLike, name="llvm.switch", traits=[Pure]):
    """Goes to the block of the case that equals the flag, or to the default."""

    flag: Value = operand(SignlessInteger)
    default_dest: Block = successor()
    default_arguments: Sequence[Value] = variadic(default=())
    case_values: DenseNumbersAttr | None = prop(CaseValuesProp, default=None)
    case_dests: Sequence[Block] = successors(default=())
    case_arguments: Sequence[Sequence[Value]] = operand_groups(
        sizes="case_operand_segments", name="caseOperands", default=()
    )
    weights: Sequence[int] | None = prop(DenseI32Prop, name="branch_weights", default=None)
    directives = {"Cases": _Cases()}
    syntax = """
        $flag `:` type($flag) `,`
        $default_dest (`(` $default_arguments^ `:` type($default_arguments) `)`)?
        custom<Cases>(ref(type($flag)), $case_values, $case_dests, $case_arguments,
                      type($case_arguments))
        attr-dict
    """

    def successor_operands(self) -> Sequence[Sequence[Value]]:
        return [self.default_arguments, *self.case_arguments]

    @verifier(SIGNATURE)
    def _cases_match(self) -> None:
        check_branch_weights(self)
        values = None if self.case_values is None else self.case_values.shaped_type
        if len(self.case_dests) != (0 if values is None else values.element_count):
            raise self.error("expects number of case values to match number of case destinations")
        if values is not None and values.element_type is not self.flag.type:
            raise self.error("expects case value type to match condition value type", prefix=False)
        _check_groups(self, self.case_arguments, self.case_dests)


def _check_groups(op: Op, groups: Sequence[Sequence[Value]], blocks: Sequence[Block]) -> None:
    if len(groups) != len(blocks):
        raise op.error(f"has {len(groups)} groups of operands for {len(blocks)} destinations")


class _Destinations(Directive):
    """`[^a(%x : i32), ^b]`, a line each."""

    def parse(self, parser: Parser, state: OpState, known: list[Any]) -> list[Any]:
        return _columns(parser.separated(lambda: parse_destination(parser), "["))

    def print(self, printer: Printer, arguments: list[Any]) -> None:
        blocks, groups, _ = arguments
        printer.write("[")
        for index, block in enumerate(blocks):
            printer.write("," * bool(index))
            printer.newline()
            print_destination(printer, block, groups[index])
        if blocks:
            printer.newline()
        printer.write("]")


class IndirectBranch(BranchLike, name="llvm.indirectbr", traits=[Pure]):
    """Goes to the block that an `llvm.blockaddress` stands for, among those listed."""

    address: Value = operand(Pointer)
    dests: Sequence[Block] = successors()
    arguments: Sequence[Sequence[Value]] = operand_groups(
        sizes="indbr_operand_segments", name="succOperands"
    )
    directives = {"Destinations": _Destinations()}
    syntax = """
        $address `:` type($address) `,` custom<Destinations>($dests, $arguments, type($arguments))
        attr-dict
    """

    def successor_operands(self) -> Sequence[Sequence[Value]]:
        return self.arguments

    @verifier(SIGNATURE)
    def _groups_match(self) -> None:
        _check_groups(self, self.arguments, self.dests)


class Unreachable(Op, name="llvm.unreachable", traits=[Terminator]):
    """A place that control never gets to."""

    syntax = "attr-dict"
