"""The custom forms of the llvm ops that are common and that no format fits. It is compiled."""

from __future__ import annotations

from enum import Enum
from typing import Any, Final, final

from passopt.asm.parser import Parser
from passopt.asm.printer import Printer
from passopt.asm.scopes import OperandName
from passopt.asm.syntax import Syntax
from passopt.dialects.llvm.types import is_compatible, type_at
from passopt.ir.attribute import Attribute, Type
from passopt.ir.attributes import UNIT, DenseArrayAttr, DictionaryAttr, IntegerAttr
from passopt.ir.core import Operation
from passopt.ir.diagnostics import advise
from passopt.ir.fields import sizes_in
from passopt.ir.locations import resolve
from passopt.ir.shaped import VectorType
from passopt.ir.state import OpState
from passopt.ir.types import FunctionType, i1, i32, i64
from passopt.support.integers import fits_int64, to_signed
from passopt.support.limits import Malformed

# Stands among the constant indices of a `getelementptr` for the next of the dynamic ones.
DYNAMIC_INDEX: Final = -(1 << 31)

_NO_ALIGNMENT: Final = IntegerAttr(0, i64)


def set_property(state: OpState, name: str, attribute: Attribute | None) -> None:
    state.set_property_at(state.definition.property_index[name], attribute)


def parse_attributes(parser: Parser, state: OpState, keyword: bool = False) -> None:
    """As the parser's `attribute_dictionary`, but a property of the wrong kind is dropped.

    mlir-opt does that for the ops whose syntax is not a format, and real files rely on it.
    """
    if not (parser.accept("attributes") if keyword else parser.at("{")):
        return
    definition = state.definition
    dictionary: DictionaryAttr = parser.parse("dictionary")
    for name, value in dictionary.to_dict().items():
        index = definition.property_index.get(name, -1)
        if index >= 0 and not definition.properties[index].kind.stores(value):
            where = resolve(state.origin, state.offset)
            advise(
                f"'{name}' of '{definition.name}' at {where} cannot be {value}, so it is dropped"
            )
            dictionary = dictionary.with_entry(name, None)
    state.add_attributes(dictionary)


def _parse_type(parser: Parser) -> Type:
    parser.expect(":")
    return parser.type()


@final
class ComparisonSyntax(Syntax):
    """`"slt" %a, %b : i32`"""

    def __init__(self, predicates: type[Enum]) -> None:
        self.by_name: dict[str, Attribute] = {
            member.name: IntegerAttr(member.value, i64) for member in predicates
        }
        self.texts: dict[Attribute | None, str] = {
            attribute: f' "{name}" ' for name, attribute in self.by_name.items()
        }

    def parse(self, parser: Parser, state: OpState) -> None:
        start = parser.position
        if not parser.at_string():
            parser.attribute()
            raise parser.syntax_error("invalid kind of attribute specified", start)
        name = parser.string()
        lhs = parser.operand()
        parser.expect(",")
        rhs = parser.operand()
        parse_attributes(parser, state)
        parser.expect(":")
        type_start = parser.position
        type_ = parser.type()
        state.add_operand(parser.resolve(lhs, type_))
        state.add_operand(parser.resolve(rhs, type_))
        if name not in self.by_name:
            problem = f"'{name}' is an incorrect value of the 'predicate' attribute"
            raise parser.syntax_error(problem, start)
        if not is_compatible(type_):
            raise parser.syntax_error("expected LLVM dialect-compatible type", type_start)
        state.set_property_at(0, self.by_name[name])
        state.result_types = [type_.with_element_type(i1) if isinstance(type_, VectorType) else i1]

    def print(self, printer: Printer, op: Any) -> None:
        comparison: Operation = op
        printer.write(self.texts[comparison.properties[0]])
        printer.values(comparison.operands)
        printer.attribute_dictionary(comparison, ("predicate",))
        printer.write(" : ")
        printer.attribute(comparison.operands[0].type)


@final
class MemberSyntax(Syntax):
    """`%container[0, 1] : type`, after `%value,` if the op inserts."""

    def __init__(self, inserts: bool) -> None:
        self.inserts = inserts
        self.texts: dict[Attribute | None, str] = {}

    def parse(self, parser: Parser, state: OpState) -> None:
        value = container = parser.operand()
        if self.inserts:
            parser.expect(",")
            container = parser.operand()
        position = self._parse_position(parser)
        state.set_property_at(0, DenseArrayAttr(i64, position))
        parser.attribute_dictionary(state)
        type_ = _parse_type(parser)
        try:
            member = type_at(type_, position)
        except Malformed as problem:
            raise parser.syntax_error(str(problem)) from None
        state.add_operand(parser.resolve(container, type_))
        if self.inserts:
            state.add_operand(parser.resolve(value, member))
        state.result_types = [type_ if self.inserts else member]

    def _parse_position(self, parser: Parser) -> tuple[int, ...]:
        indices: list[int] = []
        parser.expect("[")
        while parser.accept(",") if indices else not parser.at("]"):
            start = parser.position
            indices.append(parser.integer())
            if not fits_int64(indices[-1]):
                raise parser.syntax_error("integer value too large", start)
        parser.expect("]")
        return tuple(indices)

    def print(self, printer: Printer, op: Any) -> None:
        access: Operation = op
        printer.write(" ")
        if self.inserts:
            printer.value(access.operands[1])
            printer.write(", ")
        printer.value(access.operands[0])
        position = access.properties[0]
        text = self.texts.get(position)
        if text is None:
            text = self.texts[position] = str(list(sizes_in(access, 0)))
        printer.write(text)
        printer.attribute_dictionary(access, ("position",))
        printer.write(" : ")
        printer.attribute(access.operands[0].type)
        printer.write(" ")  # as mlir-opt does


@final
class AddressSyntax(Syntax):
    """`inbounds %base[%i, 1] : (!llvm.ptr, i64) -> !llvm.ptr, element`"""

    def parse(self, parser: Parser, state: OpState) -> None:
        definition = state.definition
        if not parser.at_operand() and parser.peek_keyword() is not None:
            flags = definition.properties[definition.property_index["noWrapFlags"]].kind.syntax
            assert flags is not None
            set_property(state, "noWrapFlags", flags.parse(parser))
        operands = [parser.operand()]
        indices: list[int] = []
        parser.expect("[")
        while not indices or parser.accept(","):
            indices.append(self._parse_index(parser, operands))
        parser.expect("]")
        set_property(state, "rawConstantIndices", DenseArrayAttr(i32, tuple(indices)))
        parser.attribute_dictionary(state)
        parser.expect(":")
        type_: FunctionType = parser.parse_as(FunctionType)
        parser.expect(",")
        set_property(state, "elem_type", parser.type())
        state.operands = parser.resolve_all(operands, list(type_.inputs))
        state.result_types = list(type_.results)

    def _parse_index(self, parser: Parser, operands: list[OperandName]) -> int:
        if not parser.at_integer():
            operands.append(parser.operand())
            return DYNAMIC_INDEX
        start = parser.position
        number = parser.integer()
        if to_signed(number, 32) != number:
            raise parser.syntax_error("integer value too large", start)
        return number

    def print(self, printer: Printer, op: Any) -> None:
        address: Operation = op
        definition = address.definition
        index = definition.property_index["noWrapFlags"]
        field, flags = definition.properties[index], address.properties[index]
        printer.write(" ")
        if flags is not None and flags is not field.default and field.kind.syntax is not None:
            printer.write(field.kind.syntax.text(flags, printer.out) + " ")
        printer.value(address.operands[0])
        used, separator = 0, "["
        for number in sizes_in(address, definition.property_index["rawConstantIndices"]):
            printer.write(separator)
            separator = ", "
            if number == DYNAMIC_INDEX:
                used += 1
                printer.value(address.operands[used])
            else:
                printer.write(str(number))
        printer.write("[]" if separator == "[" else "]")
        printer.attribute_dictionary(address, definition.property_index)
        _print_types(printer, address)
        printer.write(", ")
        printer.attribute(_element_type(address))


def _element_type(op: Operation) -> Attribute:
    element = op.get_attribute("elem_type")
    assert element is not None
    return element


def _print_types(printer: Printer, op: Operation) -> None:
    printer.write(" : (")
    printer.types_of(op.operands)
    printer.write(") -> ")
    printer.attribute(op.results[0].type)


@final
class AllocaSyntax(Syntax):
    """`inalloca %count x element : (i64) -> !llvm.ptr`"""

    def parse(self, parser: Parser, state: OpState) -> None:
        if parser.accept("inalloca"):
            set_property(state, "inalloca", UNIT)
        count = parser.operand()
        parser.expect("x")
        set_property(state, "elem_type", parser.type())
        parser.attribute_dictionary(state)
        if state.property_at(state.definition.property_index["alignment"]) is _NO_ALIGNMENT:
            set_property(state, "alignment", None)
        parser.expect(":")
        start = parser.position
        type_ = parser.type()
        if not isinstance(type_, FunctionType) or len(type_.inputs) != 1 or len(type_.results) != 1:
            problem = "expected trailing function type with one argument and one result"
            raise parser.syntax_error(problem, start)
        state.add_operand(parser.resolve(count, type_.inputs[0]))
        state.result_types = [type_.results[0]]

    def print(self, printer: Printer, op: Any) -> None:
        alloca: Operation = op
        printer.write(" " if alloca.get_attribute("inalloca") is None else " inalloca ")
        printer.value(alloca.operands[0])
        printer.write(" x ")
        printer.attribute(_element_type(alloca))
        elided = ["elem_type", "inalloca"]
        if alloca.get_attribute("alignment") is _NO_ALIGNMENT:
            elided.append("alignment")
        printer.attribute_dictionary(alloca, elided)
        _print_types(printer, alloca)
