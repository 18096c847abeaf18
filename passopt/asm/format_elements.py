"""The elements of a compiled format. Each parses and prints one part of an op.

While an op is parsed, what has been read waits in *slots*, because operands cannot be resolved
until their types are known. Properties and attributes go straight to the op's state.
"""

from __future__ import annotations

from typing import Any, final

from passopt.asm.parser import Parser
from passopt.asm.printer import Printer
from passopt.asm.syntax import Directive
from passopt.ir import fields
from passopt.ir.attributes import UNIT
from passopt.ir.core import Block, Operation, Region, Value
from passopt.ir.definition import GROUPS, MANY, ONE, OPTIONAL, PropertyField
from passopt.ir.state import OpState
from passopt.ir.types import FunctionType


class Element:
    space = ""  # printed before it

    def starts(self, parser: Parser) -> bool:
        """Whether the element comes next, when it opens an optional group."""
        return True

    def is_present(self, op: Operation) -> bool:
        """Whether the op has something to print here, when this anchors an optional group."""
        return True

    def parse(self, parser: Parser, state: OpState, slots: list[Any]) -> None:
        pass

    def print(self, printer: Printer, op: Operation) -> None:
        pass


def parse_all(elements: list[Element], parser: Parser, state: OpState, slots: list[Any]) -> None:
    for element in elements:
        element.parse(parser, state, slots)


def print_all(elements: list[Element], printer: Printer, op: Operation) -> None:
    for element in elements:
        if element.space:
            printer.write(element.space)
        element.print(printer, op)


@final
class Literal(Element):
    """A token. It is printed as part of `space`."""

    def __init__(self, token: str) -> None:
        self.token = token

    def starts(self, parser: Parser) -> bool:
        return parser.at(self.token)

    def parse(self, parser: Parser, state: OpState, slots: list[Any]) -> None:
        parser.expect(self.token)


@final
class Whitespace(Element):
    def __init__(self, text: str) -> None:
        self.text = text

    def print(self, printer: Printer, op: Operation) -> None:
        if self.text == "\\n":
            printer.newline()


@final
class AttributeDictionary(Element):
    def __init__(self, keyword: bool) -> None:
        self.keyword = keyword
        self.elided: set[str] = set()

    def parse(self, parser: Parser, state: OpState, slots: list[Any]) -> None:
        parser.attribute_dictionary(state, self.keyword)

    def print(self, printer: Printer, op: Operation) -> None:
        printer.attribute_dictionary(op, self.elided, self.keyword)


class Variable(Element):
    """A field of the op, by its `index` among its kind; -1 stands for all of the kind."""

    def __init__(self, index: int, arity: int, slot: int) -> None:
        self.index = index
        self.arity = arity
        self.slot = slot

    def get(self, op: Operation) -> Any:
        raise NotImplementedError

    def store(self, state: OpState, slots: list[Any], value: Any) -> None:
        slots[self.slot] = value

    def stored(self, state: OpState, slots: list[Any]) -> Any:
        return slots[self.slot]

    def is_present(self, op: Operation) -> bool:
        return bool(self.get(op))

    def parse_one(self, parser: Parser, state: OpState) -> Any:
        raise NotImplementedError

    def print_one(self, printer: Printer, member: Any) -> None:
        raise NotImplementedError

    def parse(self, parser: Parser, state: OpState, slots: list[Any]) -> None:
        if self.arity == ONE:
            slots[self.slot] = self.parse_one(parser, state)
        elif self.arity == GROUPS:
            groups: list[Any] = []
            while (not groups or parser.accept(",")) and parser.accept("("):
                groups.append(self._parse_many(parser, state))
                parser.expect(")")
            slots[self.slot] = groups
        elif self.arity == MANY:
            slots[self.slot] = self._parse_many(parser, state)
        elif self.starts(parser):
            slots[self.slot] = self.parse_one(parser, state)

    def _parse_many(self, parser: Parser, state: OpState) -> list[Any]:
        members: list[Any] = []
        if self.starts(parser):
            members.append(self.parse_one(parser, state))
            while parser.accept(","):
                members.append(self.parse_one(parser, state))
        return members

    def print(self, printer: Printer, op: Operation) -> None:
        value = self.get(op)
        if self.arity == GROUPS:
            for position, group in enumerate(value):
                printer.write(", (" if position else "(")
                self._print_many(printer, group)
                printer.write(")")
        elif self.arity == MANY:
            self._print_many(printer, value)
        elif value is not None:
            self.print_one(printer, value)

    def _print_many(self, printer: Printer, members: Any) -> None:
        is_first = True
        for member in members:
            if not is_first:
                printer.write(", ")
            self.print_one(printer, member)
            is_first = False


@final
class Operands(Variable):
    def get(self, op: Operation) -> Any:
        return op.operands if self.index < 0 else fields.get_operand_field(self.index, op)

    def starts(self, parser: Parser) -> bool:
        return parser.at_operand()

    def parse_one(self, parser: Parser, state: OpState) -> Any:
        return parser.operand()

    def print_one(self, printer: Printer, member: Any) -> None:
        printer.value(member)


@final
class Results(Variable):
    """Stands only inside `type(...)`."""

    def get(self, op: Operation) -> Any:
        return op.results if self.index < 0 else fields.get_result_field(self.index, op)


@final
class Types(Variable):
    def __init__(self, values: Variable, slot: int) -> None:
        super().__init__(values.index, values.arity, slot)
        self.values = values

    def get(self, op: Operation) -> Any:
        return _types_of(self.values.get(op))

    def starts(self, parser: Parser) -> bool:
        return parser.can_start("type")

    def parse(self, parser: Parser, state: OpState, slots: list[Any]) -> None:
        if self.arity == MANY and slots[self.values.slot]:
            slots[self.slot] = parser.types()  # there were operands, so there must be types
        else:
            super().parse(parser, state, slots)

    def parse_one(self, parser: Parser, state: OpState) -> Any:
        return parser.type()

    def print_one(self, printer: Printer, member: Any) -> None:
        printer.attribute(member)

    def as_list(self, op: Operation) -> list[Any]:
        types = self.get(op)
        return types if isinstance(types, list) else [] if types is None else [types]


def _types_of(values: Any) -> Any:
    if isinstance(values, Value):
        return values.type
    return None if values is None else [_types_of(member) for member in values]


@final
class Regions(Variable):
    def get(self, op: Operation) -> Any:
        return fields.get_region_field(self.index, op)

    def is_present(self, op: Operation) -> bool:
        value = self.get(op)
        return bool(value.blocks if isinstance(value, Region) else value)

    def starts(self, parser: Parser) -> bool:
        return parser.at("{")

    def parse_one(self, parser: Parser, state: OpState) -> Any:
        region = parser.region(state)
        if not region.blocks and state.definition.regions[self.index].min_blocks:
            region.append(Block())
        return region

    def print_one(self, printer: Printer, member: Any) -> None:
        printer.region(member)


@final
class Successors(Variable):
    def get(self, op: Operation) -> Any:
        return fields.get_successor_field(self.index, op)

    def starts(self, parser: Parser) -> bool:
        return parser.at("^")

    def parse_one(self, parser: Parser, state: OpState) -> Any:
        return parser.successor()

    def print_one(self, printer: Printer, member: Any) -> None:
        printer.successor(member)


@final
class Property(Variable):
    def __init__(self, index: int, field: PropertyField) -> None:
        super().__init__(index, ONE if field.required else OPTIONAL, -1)
        self.field = field
        self.bare = field.kind.syntax
        self.is_flag = False  # a unit property that the rest of its group stands for

    def get(self, op: Operation) -> Any:
        return fields.get_property_field(self.index, op)

    def store(self, state: OpState, slots: list[Any], value: Any) -> None:
        state.set(self.field.name, value)

    def stored(self, state: OpState, slots: list[Any]) -> Any:
        attribute = state.property_at(self.index)
        return None if attribute is None else self.field.kind.decode(attribute)

    def is_present(self, op: Operation) -> bool:
        attribute = op.properties[self.index]
        return attribute is not None and attribute is not self.field.default

    def starts(self, parser: Parser) -> bool:
        return parser.can_start("attribute") if self.bare is None else self.bare.starts(parser)

    def parse(self, parser: Parser, state: OpState, slots: list[Any]) -> None:
        if self.is_flag:
            state.set_property_at(self.index, UNIT)
        elif self.arity == ONE or self.starts(parser):
            start = parser.position
            attribute = parser.attribute() if self.bare is None else self.bare.parse(parser)
            if not self.field.kind.stores(attribute):
                raise parser.syntax_error("invalid kind of attribute specified", start)
            state.set_property_at(self.index, attribute)

    def print(self, printer: Printer, op: Operation) -> None:
        attribute = op.properties[self.index] or self.field.default
        if attribute is None or self.is_flag:
            return
        if self.bare is None:
            printer.attribute(attribute)
        else:
            printer.write(self.bare.text(attribute, printer.out))


@final
class FunctionalType(Element):
    def __init__(self, inputs: Types, results: Types) -> None:
        self.inputs = inputs
        self.results = results

    def parse(self, parser: Parser, state: OpState, slots: list[Any]) -> None:
        start = parser.position
        type_: FunctionType = parser.parse_as(FunctionType)
        for side, types in ((self.inputs, type_.inputs), (self.results, type_.results)):
            if side.arity == MANY:
                slots[side.slot] = list(types)
            elif len(types) == 1:
                slots[side.slot] = types[0]
            elif types or side.arity == ONE:
                raise parser.syntax_error(f"expected one type, but got {len(types)}", start)

    def print(self, printer: Printer, op: Operation) -> None:
        printer.functional_type(self.inputs.as_list(op), self.results.as_list(op))


@final
class Custom(Element):
    def __init__(self, directive: Directive, arguments: list[Variable], known: list[Variable]):
        self.directive = directive
        self.arguments = arguments
        self.known = known
        self.parsed = [argument for argument in arguments if argument not in known]

    def starts(self, parser: Parser) -> bool:
        return self.directive.starts(parser)

    def is_present(self, op: Operation) -> bool:
        return any(argument.is_present(op) for argument in self.parsed)

    def parse(self, parser: Parser, state: OpState, slots: list[Any]) -> None:
        known = [argument.stored(state, slots) for argument in self.known]
        values = self.directive.parse(parser, state, known)
        for position, argument in enumerate(self.parsed):
            argument.store(state, slots, values[position])

    def print(self, printer: Printer, op: Operation) -> None:
        self.directive.print(printer, [argument.get(op) for argument in self.arguments])


@final
class OptionalGroup(Element):
    def __init__(self, elements: list[Element], anchor: Element, otherwise: list[Element]) -> None:
        self.elements = elements
        self.first = next(each for each in elements if not isinstance(each, Whitespace))
        self.anchor = anchor
        self.otherwise = otherwise

    def parse(self, parser: Parser, state: OpState, slots: list[Any]) -> None:
        chosen = self.elements if self.first.starts(parser) else self.otherwise
        parse_all(chosen, parser, state, slots)

    def print(self, printer: Printer, op: Operation) -> None:
        print_all(self.elements if self.anchor.is_present(op) else self.otherwise, printer, op)


@final
class ClauseList(Element):
    """Optional groups that may come in any order, each at most once."""

    def __init__(self, clauses: list[OptionalGroup]) -> None:
        self.clauses = clauses

    def parse(self, parser: Parser, state: OpState, slots: list[Any]) -> None:
        seen: list[OptionalGroup] = []
        while clause := next((each for each in self.clauses if each.first.starts(parser)), None):
            if clause in seen:
                raise parser.syntax_error(
                    f"`{parser.peek_keyword()}` clause can appear at most once in the expansion of "
                    "the oilist directive"
                )
            seen.append(clause)
            clause.parse(parser, state, slots)

    def print(self, printer: Printer, op: Operation) -> None:
        for clause in self.clauses:
            clause.print(printer, op)
